// No decision is lost, none is settled silently, and nothing of a student's runs. Started by ./run.
import assert from "node:assert/strict";
import { copyFileSync, cpSync, rmSync } from "node:fs";
import { after, before, test } from "node:test";
import { gradeExample, judge, launch, read, startDesk, Tab, write } from "./desk-driver.mjs";

const MARKUP = '<img src=x onerror="top.ran=1"><b>';
const SCRIPT = "<script>top.ran = 1</script>";
const program = (output) => `#include <stdio.h>\nint main(void) { puts(${JSON.stringify(output)}); }\n`;
let browser;

before(async () => {
  write("small/cases/hello/exercise.toml", '[[rubric]]\nname = "style"\npoints = 3\n[[case]]\nname = "only"\nstdout = "hello"\n');
  for (const name of ["ada", "eva", "ugo"]) write(`small/class/${name}/hello.c`, `${program("hello")}int ${name};\n`);
  browser = await launch();
});
after(() => browser?.close());

function gradeSmall(out, download = "small/class", ...more) {
  judge("grade", download, "--course", "small", "--exercise", "hello", "--out", out, ...more);
  return out;
}

test("what was saved, what was typed and the place outlast kill -9 and a lost store", async (context) => {
  const desk = await startDesk(gradeSmall("killed"));
  const tab = await Tab.open(context, browser, desk);
  await tab.press("/", "a", "Enter", "n");
  await tab.page.waitForResponse((response) => /keep-place.*"search":"a"/.test(response.request().postData()));
  await tab.press("2");
  await tab.shows("#saved", /✓ Saved/);
  await desk.kill();
  await tab.press("c");
  await tab.type("Not lost\n");
  await tab.shows("#saved", /✗ Not saved/);
  await tab.shows("form", /The desk has stopped/);
  await tab.shoot("stopped");

  rmSync("killed/grades.sqlite");
  const again = await startDesk(gradeSmall("killed"));
  context.after(again.kill);
  await tab.visit(again);
  await tab.shows("h1", /^eva/);
  await tab.shows("#total", /^3 /);
  assert.equal(await tab.page.locator("#search").inputValue(), "a");
  assert.equal(await tab.page.locator("form textarea").inputValue(), "Not lost");
  await tab.press("z");
  await tab.shows("#total", /^1 /);
  await tab.choose("Redo");
  await tab.shows("#total", /^3 /);
});

test("two tabs, a second marker and overrides.csv conflict in the open", async (context) => {
  cpSync(gradeSmall("shared"), "theirs", { recursive: true });
  const desk = await startDesk("shared");
  const [first, second] = [await Tab.open(context, browser, desk), await Tab.open(context, browser, desk)];
  const colleague = await Tab.open(context, browser, await startDesk("theirs", { marker: "colleague" }));
  await first.press("1");
  await second.press("2");
  await second.shows(".matter", /Decisions in conflict.*tutor 1; tutor 2/);
  await first.page.locator("#notice p", { hasText: "changed in another tab" }).waitFor();

  await first.press("n", "3", "n", "3");
  await colleague.press("n", "0");
  copyFileSync("theirs/marking/colleague.jsonl", "shared/marking/colleague.jsonl");
  write("shared/overrides.csv", read("shared/overrides.csv").replace(/(ugo,hello\/style,3,)/, "$11"));
  await first.press("O");
  await first.shoot("conflicts");
  for (const side of [/tutor.* is given 2/, /colleague.* is given 0/, /overrides\.csv.* is given 1/]) {
    await first.choose(side);
    await first.press("Enter");
  }
  await first.press("P", "Enter");
  assert.match(read("shared/grades.csv"), /ada,3,3\s+eva,eva,1,1\s+ugo,ugo,2,2/);
});

test("points are confirmed after a new upload, and an upload is given to its student", async (context) => {
  cpSync("small/class", "again", { recursive: true });
  write("roster.csv", "id,name\nada,ada\neva,eva\nivo,ivo\n");
  const grade = () => gradeSmall("regraded", "again", "--roster", "roster.csv");
  const tab = await Tab.open(context, browser, await startDesk(grade()));
  await tab.press("3");
  write("again/ada/hello.c", program("bye"));
  grade();
  await tab.press("O");
  await tab.shoot("owner");
  await tab.choose("Confirm for the new upload");
  await tab.press("Enter");
  await tab.choose("Give the upload to a student", '[aria-label^="ugo"]');
  await tab.type("ivo\n");
  await tab.shows("dialog", /ivo.* 0 → 1/);
  await tab.press("Enter");
  await tab.shows("#screen", /Nothing is left to settle/);
  await tab.press("M");
  await tab.shows(".students", /^✓ ada 3 ○ eva 1 ○ ivo 1$/);
});

test("a decision is for the whole team unless that is unticked, and any can be undone", async (context) => {
  write("teams.csv", "id,name,team\nada,ada,red\nivo,ivo,red\neva,eva,\nugo,ugo,\n");
  const tab = await Tab.open(context, browser, await startDesk(gradeSmall("teams", "small/class", "--roster", "teams.csv")));
  const points = (name) => tab.page.locator(".students a", { hasText: name }).locator(".soft").innerText();
  await tab.press("2");
  assert.deepEqual([await points("ada"), await points("ivo")], ["3", "3"]);
  await tab.tabTo(tab.page.getByRole("checkbox"));
  await tab.press("Space");
  await tab.type("s9\tAppeal\n");
  await tab.shows("dialog", /must be from 0 to 4/);
  await tab.press("Shift+Tab", "4", "Enter");
  assert.deepEqual([await points("ada"), await points("ivo")], ["4", "3"]);
  await tab.find("ivo");
  await tab.type("s1\tCopied\n");
  await tab.shows("#notice", /Left as they are.*ada/);
  assert.deepEqual([await points("ada"), await points("ivo")], ["4", "1"]);
  await tab.press("H");
  await tab.choose(/^Undo: hello is given 4/);
  await tab.press("M");
  assert.deepEqual([await points("ada"), await points("ivo")], ["3", "1"]);
});

test("a student's name, output and files stay text", async (context) => {
  write(`markup/${MARKUP}/hello.c`, program(MARKUP));
  write(`markup/${MARKUP}/${MARKUP}.html`, SCRIPT);
  write(`markup/${MARKUP}/drawing.svg`, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${SCRIPT}</svg>`);
  write(`markup/${MARKUP}/fake.pdf`, SCRIPT);
  write("markup/ada/hello.c", program(MARKUP));
  const tab = await Tab.open(context, browser, await startDesk(gradeSmall("markup-out", "markup")));
  await tab.find("onerror");
  assert.equal(await tab.text("h1"), MARKUP);
  await tab.press("c");
  await tab.type(`${MARKUP}\n`);
  assert.equal(await tab.text("#file .remark .words"), MARKUP);
  await tab.press("F");
  await tab.choose("drawing.svg", ".uploads");
  await tab.page.locator(".picture img").evaluate((picture) => picture.decode());
  for (const key of "fffffOGCH") {
    await tab.press(key);
    assert.equal(await tab.page.locator("img:not(.picture img), iframe, body script").count(), 0);
  }
  assert.equal(await tab.page.evaluate(() => window.ran), undefined);
});

test("in Italian, anonymous and without colour, no screen names a student", async (context) => {
  const desk = await startDesk(gradeExample("anonymous"), { locale: "it", more: ["--anonymous"] });
  const tab = await Tab.open(context, browser, desk, { forcedColors: "active" });
  const names = new RegExp(`\\b(${read(`${process.env.EXAMPLE}/roster.csv`).match(/9000\d\d|[A-Z][a-z]+/g).join("|")})\\b`);
  await tab.press("d");
  await tab.shows("h1", /^Studente \d+$/);
  await tab.shows("#progress", /^1 su 25 corrette/);
  assert.deepEqual(new Set(await tab.page.locator(".sign").allInnerTexts()), new Set("✓○!–"));
  await tab.shoot("no-colour");
  for (const key of `${"n".repeat(13)}OGHP?`) {
    await tab.press(key);
    assert.equal((await tab.page.content()).match(names)?.[0], undefined);
  }
  await tab.shoot("keys");
});

test("the desk fits a small window", async (context) => {
  const options = { viewport: { width: 640, height: 800 }, colorScheme: "dark" };
  const tab = await Tab.open(context, browser, await startDesk(gradeExample("narrow")), options);
  for (const key of "OGHPMn") {
    await tab.press(key);
    assert.ok(await tab.page.locator("#screen").evaluate((screen) => screen.scrollWidth <= 640), key);
  }
  await tab.shoot("narrow");
});
