// The side of a submission's screen: what is open, the rubric, the mend, the comments, the results and the sum.
import { commentCard, openCommentDialog } from "./comments.js";
import { decide, studentLinks } from "./decide.js";
import { button, coded, diff, fill, h, rendered, say, sumTable } from "./dom.js";
import { mendOutcome } from "./form.js";
import { groupTools, isCopy } from "./groups.js";
import { exercisePoints, extend, matterCard, setPoints, totalPoints } from "./matters.js";
import { acceptFix, editCopy } from "./mend.js";
import { historyItem } from "./records.js";
import { rubricSection } from "./rubric.js";
import { queued } from "./server.js";
import { commentTools, cursor, savedComments, showPlace } from "./source.js";
import { exerciseNamed } from "./state.js";

export const panel = h("div.panel", { tabIndex: -1 });

export function adjust(submission) {
  const { student, exercise, students } = submission;
  const options = { students: students(), exercise, saved: savedComments(submission), draft: ["adjust", student, exercise] };
  openCommentDialog(say("adjust-title"), options);
}

export const mend = (submission) => editCopy(submission, submission.students(), cursor());

export const takeFix = ({ fix, mend: made, students, exercise }) => fix && !made && acceptFix(students(), exercise, fix);

export const setExercisePoints = ({ students, exercise, setByHand }) => setPoints(students(), exercisePoints(exerciseNamed(exercise), setByHand));

function mendSection(submission) {
  const { mend: made, fix, exercise, students } = submission;
  if (made) {
    const remove = queued(() => decide({ students: students(), action: { do: "remove-mend", exercise } }));
    const tools = h("span.buttons", button(say("edit"), queued(() => mend(submission)), { key: "m" }), button(say("remove"), remove));
    const cost = h("p.words", say("mend-cost", { deduction: made.deduction, reason: made.reason }));
    return h("section.mend", h("div.head", h("h2", say("mended")), tools), mendOutcome(made), cost);
  }
  if (!fix) return null;
  const accept = button(say("accept-fix"), queued(() => takeFix(submission)), { key: "y" });
  return h("section.mend", h("div.head", h("h2", say("fix-found")), accept), fix.edits.map(diff), h("p.soft", say("fix-gains", { count: fix.casesGained })));
}

function commentsSection(submission) {
  const card = (comment) => {
    const { place } = comment;
    const name = place && submission.sources.find((file) => file.path === place.file)?.name.split("/").at(-1);
    const where = name && button(`${name}:${place.line}`, queued(() => showPlace(place)), { kind: "link" });
    return commentCard(comment, { where, ...commentTools(submission, comment) });
  };
  return submission.comments.length > 0 && h("section.comments", h("h2", say("screen-comments")), submission.comments.map(card));
}

// Kept from one drawing to the next, so that a case that was unfolded stays so.
let results = { html: null, element: null };

function resultsSection({ verdictHtml, resultsHtml, flags }) {
  if (results.html !== resultsHtml) results = { html: resultsHtml, element: rendered("div", resultsHtml) };
  return h("section.results", h("div.head", h("h2", say("results")), rendered("span", verdictHtml)), flags.map((flag) => h("p.soft", coded(flag))), results.element);
}

// Those who share this student's failure, fix or program.
function groupsSection({ groups, student }) {
  const line = (group) => {
    const others = group.students.filter((key) => key !== student);
    const names = others.length <= 3 ? studentLinks(others, group.exercise) : say("students", { count: others.length });
    const tools = groupTools({ ...group, students: [student, ...others] }, "link");
    return h(`div.related${isCopy(group) ? ".copy" : ""}`, h("p", h("span", say(`related-${group.kind}`)), " ", names), h("div.buttons", tools));
  };
  return groups.length > 0 && h("section.groups", { "aria-label": say("screen-groups") }, groups.map(line));
}

function sumSection(submission) {
  const { steps, totalSteps, attempts, deadline, deadlineTime, students, totalSetByHand } = submission;
  return h(
    "section.sums",
    h("h2", say("sum")),
    sumTable(steps),
    h("h3", say("total")),
    sumTable(totalSteps, "table.steps.sum"),
    [...attempts, deadline].map((text) => text && h("p.soft", text)),
    h(
      "div.buttons",
      deadlineTime && button(say("extend"), queued(() => extend(students(), deadlineTime))),
      button(say("set-total"), queued(() => setPoints(students(), totalPoints(totalSetByHand)))),
    ),
  );
}

export function drawPanel(submission) {
  const { matters, history } = submission;
  fill(
    panel,
    matters.filter((matter) => matter.kind !== "rubric").map((matter) => matterCard(matter, false)),
    rubricSection(submission),
    mendSection(submission),
    commentsSection(submission),
    groupsSection(submission),
    resultsSection(submission),
    sumSection(submission),
    history.length > 0 && h("section", h("h2", say("screen-history")), h("ul.history", history.map((entry) => historyItem(entry, false)))),
  );
}

export function showCurrentCriterion() {
  panel.querySelector(".criterion[aria-current]")?.scrollIntoView({ block: "nearest" });
}
