// Whole matches in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, World } from "./harness.js";

const CELLS = [..."ABCDEFGHIJ"].flatMap((row, y) => [...Array(10).keys()].map((x) => ({ name: row + (x + 1), x, y })));

function world(t) {
  const world = new World();
  t.after(async () => {
    await world.close();
    assert.deepEqual(world.errors, []);
  });
  return world;
}

/** Where a cell of the enemy's waters is, going by the labels of the first board. */
async function locate(tab, { x, y }) {
  const lines = (await tab.screen()).split("\n");
  const top = lines.findIndex((line) => / 1 +2 +3 /.test(line));
  const row = lines.findIndex((line, index) => index > top && new RegExp(`^│ +${"ABCDEFGHIJ"[y]}`).test(line));
  return [lines[top].indexOf(` ${x + 1}`) + 1, row];
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`Battleship on a ${name} outlasts a reload and a killed server`, async (t) => {
    const here = world(t);
    const server = await here.serve(0);
    const host = here.start("host", "battleship", "--server", server.address, "--plain", "--name", "ada");
    const [, link] = await host.says(/In a browser: (\S+)\n/);
    host.write(["random", ...CELLS.map((cell) => cell.name)].join("\n"));

    const tab = await here.visit(device, link, "grace");
    await tab.sees("Place your ships");
    // With animations, a whole match takes two minutes.
    await tab.key("Escape", "menu");
    await tab.press("Settings");
    await tab.press("Animations");
    await tab.sees(/Animations +‹ off/);
    await tab.press("Done");
    await tab.sees("Place your ships");
    await tab.key("Enter", "accept");
    for (const [shots, cell] of CELLS.entries()) {
      if (shots === 5) await tab.page.reload();
      if (shots === 10) {
        await server.kill();
        await tab.page.getByText("Reconnecting").waitFor();
        await here.serve(server.port);
      }
      if (/You (win|lose)/.test(await tab.sees(/Fire at|You win|You lose/))) break;
      assert.match(await tab.page.title(), /^Your move/);
      const place = await locate(tab, cell);
      if (tab.hasTouch && !(await tab.screen()).includes(`Fire at ${cell.name} `)) {
        await tab.press(place);
        await tab.sees(`Fire at ${cell.name} `);
      }
      await tab.press(place);
      await tab.page.getByRole("log").getByText(`You fire at ${cell.name}:`).waitFor({ state: "attached" });
      await tab.page.getByRole("log").getByText(/^ada fires/).last().waitFor({ state: "attached" });
    }
    const [, verdict] = (await tab.sees(/You (win|lose)/)).match(/You (win|lose)/);
    await host.says(verdict === "win" ? /You lose/ : /You win/);
  });
}

test("a Mothership round is played by mouse against a casual host", async (t) => {
  const here = world(t);
  const host = here.start("host", "mothership", "--listen", "127.0.0.1:0", "--plain", "--name", "ada");
  const [, link] = await host.says(/In a browser: (\S+)\n/);
  assert.equal((await fetch(new URL("/rank", link))).status, 404);
  const tab = await here.visit(DESKTOP, link, "grace");
  await tab.sees("round 1");
  await tab.press("build");
  await tab.press("Jet  ");
  await tab.sees("+ Jet");
  await tab.press("ready");
  host.write("done");
  await tab.sees("round 2");
  await host.says(/grace built a Jet/);
});

test("a phone is asked to turn for a wide game, and then plays it", async (t) => {
  const here = world(t);
  const host = here.start("host", "mothership", "--listen", "127.0.0.1:0", "--plain", "--name", "ada");
  const tab = await here.visit(PHONE, (await host.says(/In a browser: (\S+)\n/))[1], "grace");
  await tab.sees("Turn your phone");
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.sees("Your fleet");
  await tab.key(" ", "ready");
  host.write("done");
  await tab.sees("round 2");
});

test("the invite is copied and pasted, and a linking code makes a second browser the same player", async (t) => {
  const here = world(t);
  const url = `http://${(await here.serve(0)).address}/`;
  const first = await here.visit(DESKTOP, url, "ada");
  await first.press("Your devices");
  await first.press("Add a device");
  const [code] = (await first.sees("It works once")).match(/link-[\w-]+/i);
  const second = await here.visit(DESKTOP, url, code);
  await second.sees("ada  you");

  await second.press("Create a room");
  await second.page.keyboard.press("Enter");
  await second.sees("for a browser");
  await second.page.keyboard.press("l");
  await second.sees("Paste this");
  await second.page.keyboard.press("Enter");
  await second.page.keyboard.press("t");
  await second.page.keyboard.press("Control+v");
  await second.sees(`› ${second.page.url()}`);
});
