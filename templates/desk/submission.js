// The screen of one submission, and the ways to the next.
import { decide, showNotice, studentLinks } from "./decide.js";
import { button, fill, h, orDash, outOf, say } from "./dom.js";
import { arranged, drawList, listed, listPane } from "./list.js";
import { adjust, drawPanel, mend, panel, setExercisePoints, showCurrentCriterion, takeFix } from "./panel.js";
import { scoreByKey, startRubric, stepCriterion, typePoints } from "./rubric.js";
import { ask, enqueue, queued } from "./server.js";
import { commentOnLine, cursor, drawSource, nextFile, sourcePane, stepCursor } from "./source.js";
import { addressOf, askForScreen, desk, drafts, exerciseIndex, exerciseNamed, isLeft, place, students } from "./state.js";

const heading = h("div.heading");
let submission = null;
// Whether a decision is for this student alone, and not for their team.
let isAlone = false;

async function go(student, exercise = place.exercise) {
  const before = { student: place.student, exercise: place.exercise };
  Object.assign(place, { student, exercise });
  try {
    showNotice();
    await desk.redraw();
  } catch (error) {
    Object.assign(place, before);
    throw error;
  }
}

function step(by) {
  const keys = listed();
  const at = keys.indexOf(place.student);
  const next = at < 0 ? keys[0] : keys[at + by];
  return next ? go(next) : showNotice(say(by > 0 ? "last-in-list" : "first-in-list"));
}

// Round the list, and then through the other exercises.
function nextUnmarked() {
  const { exercises } = desk.course;
  const left = (keys, at) => keys.find((key) => isLeft(desk.rows.get(key).exercises[at]));
  const [keys, here] = [listed(), exerciseIndex()];
  const at = keys.indexOf(place.student);
  const same = left([...keys.slice(at + 1), ...keys.slice(0, Math.max(at, 0))], here);
  if (same) return go(same);
  for (let ahead = 1; ahead < exercises.length && place.filter !== "group"; ahead++) {
    const other = (here + ahead) % exercises.length;
    const found = left(arranged(other), other);
    if (found) return go(found, exercises[other].name);
  }
  const isNarrowed = place.search || !["all", "unmarked"].includes(place.filter);
  return showNotice(say(left([place.student], here) ? "only-this-left" : isNarrowed ? "none-left-in-list" : "none-left"));
}

function nextExercise(by) {
  const { exercises } = desk.course;
  return go(place.student, exercises.at((exerciseIndex() + by) % exercises.length).name);
}

async function done() {
  const own = desk.rows.get(submission.student).exercises[exerciseIndex()];
  if (isLeft(own) && submission.rubric.includes(null) && !submission.setByHand) return showNotice(say("rubric-first"));
  if (isLeft(own)) await decide({ students: submission.students(), action: { do: "done", exercise: submission.exercise } });
  return nextUnmarked();
}

function moveCriterion(by) {
  stepCriterion(submission, by);
  drawPanel(submission);
  showCurrentCriterion();
}

const scoringKeys = [..."0123456789hx"].map((key) => [
  key,
  async () => {
    await scoreByKey(submission, key);
    showCurrentCriterion();
  },
]);

const keys = {
  ...Object.fromEntries(scoringKeys),
  n: () => step(1),
  p: () => step(-1),
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  u: nextUnmarked,
  d: done,
  e: () => nextExercise(1),
  E: () => nextExercise(-1),
  f: () => nextFile(1),
  F: () => nextFile(-1),
  j: () => moveCriterion(1),
  k: () => moveCriterion(-1),
  "=": () => typePoints(submission),
  c: () => (cursor() ? commentOnLine() : adjust(submission)),
  a: () => adjust(submission),
  m: () => mend(submission),
  y: () => takeFix(submission),
  s: () => setExercisePoints(submission),
  "/": () => document.getElementById("search").select(),
  ArrowDown: () => stepCursor(1),
  ArrowUp: () => stepCursor(-1),
  PageDown: () => stepCursor(20),
  PageUp: () => stepCursor(-20),
  Home: () => stepCursor(-1e6),
  End: () => stepCursor(1e6),
};

function exerciseTabs(row) {
  const tab = ({ name, title, outOf: most }, at) => {
    const own = row.exercises[at];
    const sign = own.hasUpload && h("span", { role: "img", "aria-label": say(own.isMarked ? "state-marked" : "state-unmarked") }, own.isMarked ? "✓" : "○");
    const properties = { href: addressOf(row.key, name), "aria-current": name === place.exercise || null, "data-name": name };
    return h("a.exercise", properties, sign, h("span", title), h("b", outOf(own.points, most)));
  };
  return h("nav.exercises", { "aria-label": say("exercise") }, desk.course.exercises.map(tab));
}

function drawHeading() {
  const row = desk.rows.get(submission.student);
  const mates = submission.team.filter((key) => key !== row.key);
  const toggle = (event) => (isAlone = !event.target.checked);
  const team = mates.length > 0 && h("p.soft", h("label", h("input", { type: "checkbox", checked: !isAlone, onchange: toggle }), say("for-team")), " ", studentLinks(mates));
  const tool = (id, key, kind) => button(say(id), queued(keys[key]), { key, kind });
  const drafted = (id, key) => {
    const own = tool(id, key);
    if (drafts.read([id, row.key, submission.exercise])) own.prepend(h("span.tag.warn", say("draft")));
    return own;
  };
  fill(
    heading,
    h("div.who", h("h1", row.name, row.id && h("span.soft", ` ${row.id}`)), team),
    h("div.buttons.ways", tool("previous", "p"), tool("next", "n"), tool("next-unmarked", "u")),
    h("div.total", submission.isProvisional && h("span.tag.warn", say("provisional")), h("span.big", { id: "total" }, outOf(submission.total, desk.course.outOf))),
    exerciseTabs(row),
    h("div.buttons.deeds", drafted("adjust", "a"), drafted("mend", "m"), tool("set-points", "s"), tool("done", "d", "main")),
  );
  document.title = `${row.name} · ${exerciseNamed(place.exercise).title} · ${orDash(submission.points)}`;
}

function openFirstFound() {
  const [first] = listed();
  if (!first) return;
  document.getElementById("file").focus();
  enqueue(() => go(first));
}

let listedGroup = null;

async function draw(screen) {
  if (!desk.rows.has(place.student)) place.student = listed()[0] ?? students()[0]?.key;
  if (!place.student) return fill(screen, h("p.empty", say("nobody-found")));
  const fresh = await askForScreen("submission", { of: { student: place.student, exercise: place.exercise } });
  fresh.students = () => (isAlone ? [fresh.student] : [...new Set([fresh.student, ...fresh.team])]);
  const isOther = submission?.student !== fresh.student || submission.exercise !== fresh.exercise;
  if (submission?.student !== fresh.student) isAlone = false;
  await drawSource(fresh);
  submission = fresh;
  if (!heading.isConnected || listedGroup !== place.group) {
    listedGroup = place.group;
    fill(screen, h("div.marking", listPane(openFirstFound), heading, sourcePane, panel));
    stepCursor(0);
  }
  if (isOther) startRubric(submission);
  drawHeading();
  drawPanel(submission);
  drawList();
  if (isOther) panel.scrollTop = 0;
  if (document.activeElement.matches("body, #screen")) document.getElementById("file").focus({ preventScroll: true });
}

// Whether somebody else's decision, or a regrade, concerns what is on the screen.
async function hasChanged() {
  drawList();
  const fresh = await ask("submission", { of: { student: submission.student, exercise: submission.exercise } });
  const shown = ({ history, steps, totalSteps, comments, matters, sources }) => JSON.stringify([history, steps, totalSteps, comments, matters, sources]);
  return shown(fresh) !== shown(submission);
}

export const submissionScreen = { draw, keys, hasChanged };
