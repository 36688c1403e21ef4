// Starts `judge mark`, and works its pages by the keyboard.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { JUDGE, EXAMPLE, SCREENSHOTS, CHROMIUM } = process.env;

export const judge = (...args) => execFileSync(JUDGE, [...args, "--locale", "en"], { encoding: "utf8" });

export function gradeExample(out, ...more) {
  const inputs = ["--gradebook", `${EXAMPLE}/worksheet.csv`, "--roster", `${EXAMPLE}/roster.csv`];
  judge("grade", `${EXAMPLE}/submissions`, "--course", EXAMPLE, "--assignment", "lab01", ...inputs, "--out", out, ...more);
  return out;
}

export const read = (path) => readFileSync(path, "utf8");

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function launch() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

// `kill` is `kill -9`.
export async function startDesk(out, { marker = "tutor", locale = "en", more = [] } = {}) {
  const args = ["mark", "--out", out, "--no-open", "--marker", marker, "--locale", locale, ...more];
  const child = spawn(JUDGE, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.equal(typeof line, "string", "the desk ended before it gave its address");
  const kill = () => {
    child.kill("SIGKILL");
    return ended;
  };
  return { address: line.match(/http:\S+/)[0], kill };
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  // Fails the test on any error in the page, and on any request to another server.
  static async open(test, browser, desk, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const tab = new Tab(await context.newPage());
    const problems = [];
    const { origin } = new URL(desk.address);
    tab.page.setDefaultTimeout(60_000);
    tab.page.on("pageerror", (error) => problems.push(error.message));
    tab.page.on("console", (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
    tab.page.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(origin) && problems.push(request.url()));
    test.after(async () => {
      await context.close();
      await desk.kill();
      assert.deepEqual(problems, []);
    });
    await tab.visit(desk);
    return tab;
  }

  async visit(desk) {
    await this.page.goto(desk.address);
    await this.settle();
  }

  settle() {
    return this.page.waitForFunction(() => document.body.ariaBusy === "false", null, { polling: 10 });
  }

  // With no wait between the keys, as a quick marker types.
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  type(text) {
    return this.press(...[...text].map((key) => (key === "\t" ? "Tab" : key)));
  }

  // Reaches a control with Tab alone.
  async tabTo(control) {
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 150, `Tab never reaches ${control}`);
      const isAhead = await control.evaluate((element) => element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_PRECEDING);
      await this.page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
    }
  }

  // Presses the first button of this name, in what `within` selects.
  async choose(name, within = "body") {
    await this.tabTo(this.page.locator(within).getByRole("button", { name }).first());
    await this.press("Enter");
  }

  // Opens a student through the search, and clears it again.
  async find(name) {
    await this.press("/");
    await this.type(name);
    await this.press("Enter", "/");
    await this.press("Delete", "Escape");
  }

  async text(selector) {
    return (await this.page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();
  }

  async shows(selector, pattern) {
    assert.match(await this.text(selector), pattern);
  }

  // The browser's own viewer, once it has laid out the PDF on the screen.
  async pdfViewer() {
    const frame = await (await this.page.locator("#file iframe").elementHandle()).contentFrame();
    const viewer = frame.childFrames()[0] ?? (await this.page.waitForEvent("frameattached", (one) => one.parentFrame() === frame));
    await viewer.locator("#pagelength", { hasText: /[1-9]/ }).waitFor();
    return viewer;
  }

  shoot(name) {
    return this.page.screenshot({ path: `${SCREENSHOTS}/desk-${name}.png` });
  }
}

// By name, the grade and the feedback comment of a Moodle worksheet.
export function gradebook(out) {
  const cells = (row) => [...row.matchAll(/(?:^|,)("(?:[^"]|"")*"|[^,]*)/g)].map(([, cell]) => cell.replace(/^"|"$/g, ""));
  const [, ...rows] = read(`${out}/gradebook.csv`).match(/(?:"[^"]*"|[^"\r\n])+/g).map(cells);
  return Object.fromEntries(rows.map((row) => [row[1], { grade: row[4], comment: row.at(-1) }]));
}
