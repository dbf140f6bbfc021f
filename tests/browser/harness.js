// The real programs on loopback, and Chromium as a visitor.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const PROGRAM = process.env.IRONWAKE ?? join(import.meta.dirname, "../../target/debug/ironwake-under-test");
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Programs that share a home, and a browser. `close` ends them all. */
export class World {
  home = mkdtempSync(join(tmpdir(), "ironwake-"));
  #env = { ...process.env, IRONWAKE_HOME: this.home, IRONWAKE_NEARBY: "off" };
  #programs = [];
  #browser;
  /** What went wrong in any page, a breach of the content policy included. */
  errors = [];

  start(...args) {
    const program = new Program(spawn(PROGRAM, args, { env: this.#env }));
    this.#programs.push(program);
    return program;
  }

  output(...args) {
    return execFileSync(PROGRAM, args, { env: this.#env, encoding: "utf8" });
  }

  async serve(port, ...flags) {
    const server = this.start("serve", "--listen", `127.0.0.1:${port}`, ...flags);
    [, server.port] = await server.says(/listening on 127\.0\.0\.1:(\d+)/);
    server.address = `127.0.0.1:${server.port}`;
    return server;
  }

  async tab(device) {
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    this.#browser ??= await chromium.launch({ executablePath });
    const context = await this.#browser.newContext({ ...device, ignoreHTTPSErrors: true });
    const page = await context.newPage();
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && this.errors.push(line.text()));
    return new Tab(page, device.hasTouch);
  }

  async visit(device, url, name) {
    const tab = await this.tab(device);
    await tab.page.goto(url);
    await tab.sees("other players call");
    await tab.type(name);
    return tab;
  }

  async close() {
    await this.#browser?.close();
    await Promise.all(this.#programs.map((program) => program.kill()));
    rmSync(this.home, { recursive: true });
  }
}

class Program {
  #unread = "";

  constructor(child) {
    this.child = child;
    this.exited = once(child, "close");
    child.stdin.on("error", () => {});
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.#unread += text;
        child.emit("output");
      });
    }
  }

  /** Reads up to the next match of `pattern`. */
  async says(pattern) {
    for (;;) {
      const found = this.#unread.match(pattern);
      if (found) {
        this.#unread = this.#unread.slice(found.index + found[0].length);
        return found;
      }
      await once(this.child, "output", { signal: AbortSignal.timeout(30000) }).catch(() => {
        throw new Error(`no ${pattern} in ${this.#unread}`);
      });
    }
  }

  write(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async kill() {
    this.child.kill("SIGKILL");
    await this.exited;
  }
}

class Tab {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
  }

  screen() {
    return this.page.locator("#text").textContent();
  }

  /** Waits until the page is connected and shows `text`, a string or a pattern. */
  async sees(text) {
    const shows = (text) => {
      const screen = document.getElementById("text").textContent;
      return document.getElementById("notice").hidden && (text.test?.(screen) ?? screen.includes(text));
    };
    await this.page.waitForFunction(shows, text).catch(async () => {
      throw new Error(`no ${text} in\n${await this.screen()}`);
    });
    return this.screen();
  }

  /** The column and row at which `text` first begins. */
  async find(text) {
    const lines = (await this.sees(text)).split("\n");
    const row = lines.findIndex((line) => line.includes(text));
    return [lines[row].indexOf(text), row];
  }

  /** Clicks or taps a cell, or the start of some text. */
  async press(where) {
    const [column, row] = typeof where === "string" ? await this.find(where) : where;
    const lines = (await this.screen()).split("\n").slice(0, -1);
    const { width, height } = await this.page.locator("#canvas").boundingBox();
    const [x, y] = [((column + 0.5) * width) / lines.at(-1).length, ((row + 0.5) * height) / lines.length];
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Presses a key, on a phone by its button. */
  async key(key, label) {
    await (this.hasTouch ? this.page.getByRole("button", { name: label, exact: true }).tap() : this.page.keyboard.press(key));
  }

  /** Enters a line, on a phone as its keyboard does: with no key events for the text. */
  async type(text) {
    await (this.hasTouch ? this.page.keyboard.insertText(text) : this.page.keyboard.type(text));
    await this.page.keyboard.press("Enter");
  }
}
