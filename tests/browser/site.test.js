// The leaderboards, hostile names, and HTTPS.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, World } from "./harness.js";

const HOSTILE = "<img src=x>&\"'";

test("hostile names stay text in chat and on the boards, and the form registers a bot", async (t) => {
  const here = new World();
  t.after(() => here.close());
  const { address } = await here.serve(0, "--arena", "magellan,ticks=10");
  const tab = await here.visit(DESKTOP, `http://${address}/`, "<b>ada</b>");
  await tab.sees("</b>  you");
  await tab.page.keyboard.press("t");
  await tab.type("<script>alert(1)</script>");
  await tab.sees("<b>ada</b>: <script>alert(1)</script>");
  assert.equal(await tab.page.locator("b, body script:not(:last-child)").count(), 0);

  await here.start("bot", address, "easy", "--quick", "magellan", "--games", "1", "--name", HOSTILE).exited;
  await tab.page.goto(`http://${address}/rank`);
  assert.equal(await tab.page.getByRole("cell", { name: HOSTILE }).count(), 2);
  assert.equal(await tab.page.locator("img").count(), 0);
  const json = await (await fetch(`http://${address}/rank.json`)).json();
  assert.deepEqual(json.points.map(({ period, rows }) => [period, rows[0].name]), [["today", HOSTILE], ["all_time", HOSTILE]]);
  assert.deepEqual(JSON.parse(here.output("leaderboard", address, "--json")), json);
  assert.ok(here.output("leaderboard", address).includes(HOSTILE));

  await tab.page.getByLabel("Its name").fill("Nemo");
  await tab.page.getByRole("button", { name: "Register" }).click();
  const token = await tab.page.locator("code").textContent();
  const bot = execFileSync("python3", ["-c", FIRST_MESSAGE, `ws://${address}/echo`, token], { encoding: "utf8" });
  assert.equal(bot.trim(), "4", "a contest bot is first sent the map");
  assert.deepEqual(here.errors, []);
});

const FIRST_MESSAGE = `import sys, websocket
print(websocket.create_connection(sys.argv[1], header={"Authorization": sys.argv[2]}).recv()[0])`;

test("with a certificate the port answers HTTPS, and sends browsers there", async (t) => {
  const here = new World();
  t.after(() => here.close());
  const [certificate, key] = ["certificate.pem", "key.pem"].map((name) => join(here.home, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const server = await here.serve(0, "--certificate", certificate, "--key", key);
  await server.says(/In a browser: https:/);
  const tab = await here.visit(DESKTOP, `http://${server.address}/`, "ada");
  await tab.sees("ada  you");
  assert.equal(tab.page.url(), `https://${server.address}/`);
  assert.deepEqual(here.errors, []);
});
