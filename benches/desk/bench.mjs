// Started by ./run, in a scratch folder. Times are from a key to the end of the frame that shows its result.
import assert from "node:assert/strict";
import { once } from "node:events";
import { fsyncSync, openSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { judge, launch, read, startDesk, Tab, write } from "./desk-driver.mjs";

const STUDENTS = Number(process.argv[2]);
const ROUNDS = Math.min(100, STUDENTS - 1);
// Few enough to be graded in seconds. It also puts every student into a group of copies.
const DISTINCT_PROGRAMS = 300;
const CRITERIA = ["style", "report"];
const nameOf = (student) => `s${String(student).padStart(5, "0")}`;

// The programs are about 65 lines long. Every third fails a case.
function makeClass() {
  const rubric = CRITERIA.map((name) => `[[rubric]]\nname = "${name}"\npoints = 3\n`);
  const game = (name, moves, exit) => `[[case]]\nname = "${name}"\nfiles = { "moves.txt" = "${moves}" }\nexit = ${exit}\ncompare = "pattern"\nstdout = "..."\n`;
  const cases = [game("opening", "d3", 0), game("two-moves", "d3 c3", 0), game("illegal", "a1", 1)];
  write("cases/othello/exercise.toml", ['args = ["moves.txt"]', ...rubric, ...cases].join("\n"));
  const programs = ["wrong-answer/no-diagonals.c", "accepted/othello.c", "accepted/othello.c"].map((name) => read(`${process.env.REFERENCE}/othello/${name}`));
  for (let student = 0; student < STUDENTS; student++) {
    write(`class/${nameOf(student)}/othello.c`, `${programs[student % 3]}\nint student_${student % DISTINCT_PROGRAMS};\n`);
  }
  judge("grade", "class", "--exercise", "othello", "--out", "out");
}

// Another marker has scored one criterion for everybody, one decision at a time.
async function markEverybody() {
  const desk = await startDesk("out", { marker: "colleague" });
  const ask = async (request) => {
    const response = await fetch(`${desk.address}api`, { method: "POST", body: JSON.stringify(request) });
    const answer = await response.json();
    assert.ok(response.ok, answer.error);
    return answer;
  };
  try {
    const { rows, status } = await ask({ ask: "class" });
    const action = { do: "points", item: `othello/${CRITERIA[0]}`, points: 2 };
    for (const { key } of rows) await ask({ ask: "decide", proposal: { students: [key], action }, seen: status.revision });
  } finally {
    await desk.kill();
  }
}

async function timeKey(page, key) {
  await page.evaluate(() => {
    window.took = new Promise((done) => {
      let start;
      addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        if (document.body.ariaBusy !== "false") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
      });
      observer.observe(document.body, { attributeFilter: ["aria-busy"] });
    });
  });
  await page.keyboard.press(key);
  return page.evaluate(() => window.took);
}

// The least that a page can do to save: its server appends one line, and waits for the disk.
async function startBareServer() {
  const file = openSync("bare.jsonl", "a");
  const script = `onkeydown = async () => {
    document.body.ariaBusy = "true";
    document.body.textContent = await (await fetch("/", { method: "POST" })).text();
    document.body.ariaBusy = "false";
  }`;
  const server = createServer((request, response) => {
    if (request.method !== "POST") return response.setHeader("content-type", "text/html").end(`<body><script>${script}</script>`);
    writeSync(file, `${"x".repeat(250)}\n`);
    fsyncSync(file);
    return response.end(String(Math.random()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.unref();
}

// From the start of the navigation to the first paint.
async function timeStaticPage(page, student) {
  await page.goto(pathToFileURL(resolve(`out/students/${nameOf(student)}.html`)).href);
  const paint = await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  return paint.jsonValue();
}

async function measure(browser, desk) {
  const times = { next: [], static: [], save: [], bare: [] };
  const open = () => browser.newPage({ viewport: { width: 1440, height: 900 } });
  const [tab, staticPage, barePage] = [new Tab(await open()), await open(), await open()];
  await tab.visit(desk);
  await barePage.goto(`http://127.0.0.1:${(await startBareServer()).address().port}/`);
  for (let round = 1; round <= ROUNDS; round++) {
    times.save.push(await timeKey(tab.page, "3"));
    await tab.shows("#progress", new RegExp(`^${round} of ${STUDENTS} marked`));
    times.bare.push(await timeKey(barePage, "3"));
    times.next.push(await timeKey(tab.page, "n"));
    await tab.shows("h1", new RegExp(nameOf(round)));
    times.static.push(await timeStaticPage(staticPage, round));
  }
  return times;
}

function printTable(times) {
  const quantile = (name, share) => times[name].toSorted((a, b) => a - b)[Math.ceil(share * ROUNDS) - 1];
  const row = (label, name, peer) => {
    const ratio = (quantile(name, 0.5) / quantile(peer, 0.5)).toFixed(2);
    console.log(`| ${label} | ${[0.5, 0.95, 1].map((share) => quantile(name, share).toFixed(0)).join(" | ")} | ${ratio} |`);
  };
  console.log(`| ${STUDENTS} students, ${ROUNDS} rounds, in ms | Median | 95th percentile | Slowest | Ratio |\n|---|--:|--:|--:|--:|`);
  row("the report's static page of the next student", "static", "static");
  row("the desk: next student", "next", "static");
  row("a bare page that has one line appended and synced", "bare", "bare");
  row("the desk: save a rubric choice", "save", "bare");
}

makeClass();
await markEverybody();
const started = performance.now();
const desk = await startDesk("out");
const opening = performance.now() - started;
let browser;
try {
  browser = await launch();
  printTable(await measure(browser, desk));
  console.log(`\nThe desk started in ${(opening / 1000).toFixed(2)} s, with ${STUDENTS} earlier decisions.`);
} finally {
  await desk.kill();
  await browser?.close();
}
