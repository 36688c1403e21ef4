// Started by ./run, in a scratch folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { JUDGE, EXAMPLE, SCREENSHOTS, CHROMIUM } = process.env;
const MARKUP = '<img src=x onerror="document.title=1"><b>';
let browser;

function grade(download, out, ...more) {
  const args = ["grade", download, "--out", resolve(out), "--locale", "en", ...more];
  execFileSync(JUDGE, args, { cwd: EXAMPLE });
}

// Fails the test on any error in the page, and on any request for more than a local file.
async function open(context, path, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true, ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || problems.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(pathToFileURL(path).href);
  return page;
}

const names = (page) => page.locator("#table tbody th:visible").allTextContents();
const shoot = (page, name, fullPage = true) => page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage });

before(async () => {
  grade("submissions", "example", "--assignment", "lab01", "--gradebook", "worksheet.csv", "--roster", "roster.csv");
  // A few distinct programs make a large class quick to judge.
  for (let student = 0; student < 3000; student++) {
    const folder = `large/${student === 0 ? MARKUP : `student${student}`}`;
    const output = student === 0 ? MARKUP : ["yes", "no", "maybe"][student % 3];
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/leap.c`, `#include <stdio.h>\nint main(void) { puts(${JSON.stringify(output)}); }\n`);
  }
  grade(resolve("large"), "large-out", "--exercise", "leap");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  browser = await chromium.launch({ executablePath: CHROMIUM, args });
});

after(() => browser?.close());

test("the report shows the marks, the failures and what needs a look", async (context) => {
  const page = await open(context, "example/report.html");
  await shoot(page, "report", false);
  await shoot(page, "report-whole");
  const bins = await page.locator(".bins b").allTextContents();
  assert.equal(bins.reduce((sum, count) => sum + Number(count), 0), 14);
  const groups = (await page.locator("#failures .count").allTextContents()).map(Number);
  assert.deepEqual(groups, groups.toSorted((a, b) => b - a));
  assert.match(await page.locator("#failures details", { hasText: "fraction" }).textContent(), /Bruno.*Flora.*Lapo.*Olga/);
  const attention = await page.locator("#attention").textContent();
  for (const flag of [/Flora Modello, Lapo Segnaposto/, /Gino Bozza.*fails every case/, /second\.c was not graded/, /Mia Ipotesi.*does not compile/]) {
    assert.match(attention, flag);
  }
  assert.match(await page.locator("#record").textContent(), /Rita Assente/);
});

test("the keyboard alone searches, sorts and opens a student", async (context) => {
  const page = await open(context, "example/report.html");
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 100, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#search");
  await page.keyboard.type("COMPILE-error");
  assert.deepEqual(await names(page), ["Mia Ipotesi"]);
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await tabTo("th.number button");
  await page.keyboard.press("Enter");
  const totals = (await page.locator("#table td.number b").allTextContents()).map(Number);
  assert.deepEqual(totals, totals.toSorted((a, b) => a - b));
  await page.keyboard.press("Space");
  assert.equal(await page.locator("th.number").getAttribute("aria-sort"), "descending");
  await tabTo("#table tbody a");
  await page.keyboard.press("Enter");
  await page.waitForURL(/students\/900001\.html$/);
  assert.equal(await page.locator("summary code").first().textContent(), "average.c");
});

test("one key leads to the next student, and the search and the order are kept", async (context) => {
  const page = await open(context, "example/report.html");
  await page.getByLabel("Search").fill("wrong-answer");
  await page.locator("th.number button").click();
  const listed = await names(page);
  await page.locator("#table tbody a").first().click();
  for (const [key, at] of [["j", 1], ["j", 2], ["k", 1]]) {
    await page.waitForLoadState();
    await page.keyboard.press(key);
    await page.locator("h1", { hasText: listed[at] }).waitFor();
  }
  await page.getByRole("link", { name: "Class report" }).click();
  await page.locator("#table a:focus", { hasText: listed[1] }).waitFor();
  assert.deepEqual(await names(page), listed);
});

test("a group's link lands on its exercise, and the next is of that group", async (context) => {
  const page = await open(context, "example/report.html");
  const group = page.locator("#failures details[open]");
  const [, second] = await group.locator("a").allTextContents();
  const [exercise] = (await group.locator("summary b").textContent()).split(" · ");
  await group.locator("a").first().click();
  await page.waitForLoadState();
  await page.keyboard.press("j");
  await page.locator("h1", { hasText: second }).waitFor();
  assert.equal(await page.locator(":target").getAttribute("id"), `exercise-${exercise}`);
});

test("one click leads to a student's diff and source", async (context) => {
  const page = await open(context, "example/report.html");
  await page.locator("#table").getByRole("link", { name: "Bruno Prova" }).click();
  assert.match(await page.locator("del").first().innerText(), /− 1\.50/);
  assert.match(await page.locator("ins").first().innerText(), /\+ 1\.00/);
  assert.ok(await page.locator(".line", { hasText: "(double)(total / n)" }).isVisible());
  await shoot(page, "student");
});

test("verdicts are told apart without colour", async (context) => {
  const page = await open(context, "example/report.html", { forcedColors: "active" });
  const tags = new Set(await page.locator("#table .tag").allInnerTexts());
  for (const tag of ["✓ accepted", "✗ wrong-answer", "✗ compile-error", "– missing"]) assert.ok(tags.has(tag), tag);
  await shoot(page, "no-colour");
});

test("the pages fit a phone", async (context) => {
  for (const [name, path] of [["phone-report", "example/report.html"], ["phone-feedback", "example/feedback/900005.html"]]) {
    const page = await open(context, path, { viewport: { width: 380, height: 800 }, colorScheme: "dark" });
    await shoot(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  }
});

test("without scripts every student is still listed", async (context) => {
  const page = await open(context, "large-out/report.html", { javaScriptEnabled: false });
  assert.ok(await page.locator("#table tbody tr").nth(2999).isVisible());
});

test("a large class is shown a page at a time, and searched whole", async (context) => {
  const page = await open(context, "large-out/report.html");
  const loaded = await page.evaluate(() => performance.getEntriesByType("navigation")[0].loadEventEnd);
  context.diagnostic(`3,000 students load in ${Math.round(loaded)} ms`);
  assert.equal((await names(page)).length, 200);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await names(page)).length, 1200);
  await page.getByLabel("Search").fill("student2999");
  assert.deepEqual(await names(page), ["student2999"]);
});

test("markup in a name, an output or a source stays text", async (context) => {
  const page = await open(context, "large-out/report.html");
  assert.equal(await page.locator("img").count(), 0);
  await page.locator("#table").getByRole("link", { name: MARKUP }).click();
  assert.equal(await page.locator("h1").innerText(), MARKUP);
  assert.ok((await page.locator("ins").first().innerText()).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
});
