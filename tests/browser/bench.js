// What the page costs a visitor, and a visitor the server. It fails if a bound is missed.
// IRONWAKE names the program to measure, which should be a release build. It needs Linux.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, World } from "./harness.js";

const [LOADS, VISITORS, IDLE_SECONDS] = [11, 100, 25];

function report(what, value, most) {
  console.log(`${what}: ${Math.round(value)}; at most ${most}`);
  if (!(value <= most)) process.exitCode = 1;
}

/** Opens `count` sockets from one page, each with a window of 120x36, and leaves them in the lobby. */
function enter(count) {
  window.heard ??= [];
  const visitor = (resolve) => {
    const socket = new WebSocket(`ws://${location.host}/play`);
    const say = (message) => socket.send(JSON.stringify(message));
    socket.onmessage = ({ data }) => {
      for (const { type } of JSON.parse(data)) {
        window.heard.push(type);
        if (type === "lasting") say({ token: null, path: "/", size: [120, 36], touch: false });
        if (type === "token") [{ paste: crypto.randomUUID().slice(0, 12) }, { key: "Enter" }].forEach(say);
        if (type === "ping") say("pong");
        if (type === "room") resolve();
      }
    };
  };
  return Promise.all(Array.from({ length: count }, () => new Promise(visitor)));
}

const world = new World();
try {
  const server = await world.serve(0);
  const url = `http://${server.address}/`;
  report("The page, in bytes", (await (await fetch(url)).arrayBuffer()).byteLength, 50000);

  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const { page } = await world.tab(DESKTOP);
    await page.addInitScript(() => {
      const isDrawn = () => document.getElementById("text")?.textContent;
      new MutationObserver(() => isDrawn() && (window.drawnAt ??= performance.now()))
        .observe(document, { childList: true, subtree: true });
    });
    await page.goto(url);
    times.push(await (await page.waitForFunction(() => window.drawnAt)).jsonValue());
    await page.context().close();
  }
  report("From the link to the first screen, median in ms", times.sort((a, b) => a - b)[LOADS >> 1], 300);

  const resident = () => Number(readFileSync(`/proc/${server.child.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
  const { page } = await world.tab(DESKTOP);
  await page.goto(url);
  const before = resident();
  await page.evaluate(enter, VISITORS);
  await sleep(2000);
  report("A visitor in the lobby, in KiB", (resident() - before) / VISITORS, 1024);

  await page.evaluate(() => (window.heard.length = 0));
  await sleep(1000 * IDLE_SECONDS);
  const heard = await page.evaluate(() => window.heard);
  console.log(`Keep-alives for each idle visitor in ${IDLE_SECONDS} s: ${heard.length / VISITORS}`);
  report("Other messages", heard.filter((type) => type !== "ping").length, 0);
} finally {
  await world.close();
}
