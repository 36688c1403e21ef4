// Whole classes, marked from the download to the gradebook by the keyboard alone. Started by ./run.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gradebook, gradeExample, judge, launch, read, startDesk, Tab, write } from "./desk-driver.mjs";
import { makeOthelloClass } from "./othello-class.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

const down = (lines) => Array(lines).fill("ArrowDown");
const grades = (out) => Object.fromEntries(Object.entries(gradebook(out)).map(([name, { grade }]) => [name.split(" ")[0], grade && Number(grade)]));

async function publish(tab) {
  await tab.press("P", "Enter");
  await tab.shows("#screen", /✓ Published/);
}

test("the example class", async (job) => {
  gradeExample("lab01");
  const tab = await Tab.open(job, browser, await startDesk("lab01"));
  await tab.shows("#progress", /^0 of 25 marked/);

  await job.test("a file is assigned, lateness is waived, and an extension is granted", async () => {
    await tab.press("O");
    await tab.page.getByRole("button", { name: /Waive the lateness 22\.5 → 24/ }).first().waitFor();
    await tab.shoot("queue");
    await tab.choose("second.c is for leap");
    await tab.shows("dialog", /Pio Simulato.* 20 → 28\.5/);
    await tab.press("Enter");
    await tab.choose("Waive the lateness");
    await tab.type("Ill that week\n");
    await tab.choose("Grant an extension");
    await tab.page.getByLabel("New deadline").fill("2026-11-21T23:59");
    await tab.press("Enter");
    await tab.shows("dialog", /Elio Campione.* 24 → 25/);
    await tab.press("Enter");
    await tab.shows("#screen", /Nothing is left to settle/);
  });

  await job.test("a program that lacks a semicolon is mended and run again", async () => {
    await tab.press("M");
    await tab.find("mia");
    await tab.press("Home", ...down(8), "m", ";", "Tab");
    await tab.type("A semicolon was missing\n");
    await tab.shows("dialog", /scores 6 \/ 6.* 0 → 5 8\.5 → 25/);
    await tab.shoot("mend");
    await tab.press("Enter");
    await tab.shows("#total", /^25 /);
  });

  await job.test("a comment is given again, and changed once for both", async () => {
    await tab.find("dario");
    await tab.press("Home", ...down(10), "c");
    await tab.type("The division is made in integers, before the cast.\t1\n");
    await tab.shows(".exercise[aria-current]", / 1 \/ 6/);
    await tab.find("bruno");
    await tab.press("Home", ...down(10), "c");
    await tab.type("integers");
    await tab.shoot("comment");
    await tab.press("ArrowDown", "Enter");
    await tab.shows('.line[data-line="11"] + .remark', /made in integers.*−1/);
    await tab.press("C");
    await tab.shoot("comments");
    await tab.choose(/^Edit: The division/);
    await tab.type("\t0,5\n");
    await tab.shows("dialog", /Bruno Prova.* 10 → 11\.5.*Dario Fittizio.* 11\.5 → 13\.5/);
    await tab.press("Enter");
  });

  await job.test("those with the same failure get one adjustment, but for one who is left out", async () => {
    await tab.press("G");
    await tab.shoot("groups");
    await tab.shows(".same-failure details[open] summary", /leap · year-zero/);
    await tab.choose("Comment on all");
    await tab.type("The statement was unclear about year 0.\t+1\n");
    await tab.tabTo(tab.page.getByRole("checkbox", { name: "Gino Bozza" }));
    await tab.press("Space");
    await tab.shoot("group-preview");
    await tab.choose("Save", "dialog");
  });

  await job.test("copies are shown side by side", async () => {
    await tab.choose("Side by side");
    assert.equal(await tab.page.locator(".compared .listing").count(), 2);
    await tab.shoot("copies");
  });

  await job.test("one key a submission finishes the class, and the gradebook has every mark", async () => {
    await tab.press("M");
    await tab.find("bruno");
    await tab.press(...Array(26).fill("d"));
    await tab.shows("#progress", /^26 of 26 marked/);
    await tab.press("H");
    await tab.shoot("history");
    await publish(tab);
    await tab.shoot("publish");
    assert.deepEqual(grades("lab01"), {
      Ada: 30, Bruno: 11.5, Carla: 30, Dario: 15, Elio: 26.5, Flora: 13.5, Gino: 8.5,
      Ilde: 26.5, Lapo: 13.5, Mia: 26.5, Nino: 30, Olga: 16.5, Pio: 30, Rita: 0,
    });
    assert.match(gradebook("lab01")["Bruno Prova"].comment, /made in integers/);
    assert.match(read("lab01/feedback/900010.html"), /A semicolon was missing/);
    assert.match(judge("explain", "Elio", "--out", "lab01"), /tutor.*waived \(Ill that week\)/);
  });
});

test("an Othello class with PDF reports", async (job) => {
  makeOthelloClass("othello");
  judge("grade", "othello/download", "--exercise", "othello", "--gradebook", "othello/worksheet.csv", "--out", "othello/out");
  const tab = await Tab.open(job, browser, await startDesk("othello/out"));

  await job.test("one of two programs is chosen, and another is mended", async () => {
    await tab.press("O");
    await tab.choose("Judge second.c");
    await tab.press("Enter", "M");
    await tab.find("dario");
    await tab.press("End", "ArrowUp", "m", ";", "Tab");
    await tab.type("A semicolon was missing\t2\n\n");
    await tab.shows(".mend", /Less 2: A semicolon/);
  });

  await job.test("a line gets a comment, and a criterion a note", async () => {
    await tab.find("bruno");
    await tab.press("Home", ...down(17), "c");
    await tab.type("This skips the diagonals too. Only (0, 0) is no direction.\n1=1,5\tThe result is not a part of its own\n");
    await tab.shows(".rubric", /1 \/ 1.*1\.5 \/ 2.*not a part of its own/);
    await tab.shoot("submission");
    await tab.press("z", "z");
    await tab.shows(".exercise", / 2 \/ 40/);
  });

  await job.test("a copy under other names is flagged", async () => {
    await tab.find("ada");
    await tab.shows(".panel", /The same, but for names, comments and layout, as Elio Campione/);
    await tab.choose("Side by side");
    await tab.shows(".compared .differs", /char board.*char grid/);
    await tab.shoot("alike");
    await tab.press("M");
  });

  await job.test("a report is read beside the rubric, and the keys turn its pages", async () => {
    await tab.press("f");
    assert.equal(await (await tab.pdfViewer()).locator("#pagelength").innerText(), "2");
    await tab.shoot("report");
    await tab.press("PageDown", "PageDown");
    const number = await (await tab.pdfViewer()).locator("#pageSelector").elementHandle();
    await (await number.ownerFrame()).waitForFunction((field) => field.value === "2", number);
    await tab.shoot("report-turned");
    await tab.page.locator("#file").click();
    await tab.page.getByText("The PDF has the keys").waitFor();
    await tab.page.locator("h1").hover();
    await tab.page.locator("#file:focus").waitFor();
  });

  await job.test("each report is scored with one key a criterion, and the gradebook has every mark", async () => {
    for (const [name, keys] of Object.entries({ Ada: "xxxxxx", Bruno: "121310", Carla: "1h1h21", Dario: "110211", Elio: "000000", Flora: "121321" })) {
      await tab.shows("h1", new RegExp(name));
      const frame = await tab.page.locator("#file iframe").getAttribute("src");
      const served = await fetch(new URL(frame, tab.page.url()));
      assert.match(await served.text(), new RegExp(`^%PDF.*Othello, by ${name}`, "s"));
      await tab.press(...keys, "u");
    }
    await tab.shows("#notice", /Every submission is marked/);
    await publish(tab);
    // The cases give 30, 2, 30, 20.67 less 2, 30 and 22. With the rubric that is out of 40, and scaled to 30.
    assert.deepEqual(grades("othello/out"), { Ada: 30, Bruno: 7.5, Carla: 28, Dario: 18.5, Elio: 22.5, Flora: 24 });
  });
});

test("a fix that was found is accepted for one student, and then for the rest of the group", async (job) => {
  write("slips/cases/hello/exercise.toml", '[[case]]\nname = "only"\nstdout = "hello"\npoints = 4\n');
  for (const name of ["ada", "eva", "ugo"]) {
    write(`slips/class/${name}/hello.c`, `#include <stdio.h>\nint main(void) {\n    int ${name} = 0\n    puts("hello");\n    return ${name};\n}\n`);
  }
  judge("grade", "slips/class", "--course", "slips", "--exercise", "hello", "--out", "slips/out", "--locate");
  const tab = await Tab.open(job, browser, await startDesk("slips/out"));
  await tab.shows(".mend", /A fix was found.*\+ int ada = 0;/);
  await tab.shoot("fix");
  await tab.type("yA semicolon was missing\n");
  await tab.shows("#total", /^3 /);
  await tab.press("G");
  await tab.choose("Accept the fix for all");
  await tab.type("The same slip\t0.5\n");
  await tab.shows("dialog", /2 marks move.*eva 0 → 3\.5.*ugo 0 → 3\.5.*Left as they are.*ada/);
  await tab.shoot("group-fix");
  await tab.press("Enter");
  await publish(tab);
  assert.match(read("slips/out/grades.csv"), /ada,3,3\s+eva,eva,3\.5,3\.5\s+ugo,ugo,3\.5,3\.5/);
});
