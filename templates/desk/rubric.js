// The rubric. One criterion is current, and a key scores it and moves on to the next.
import { decide } from "./decide.js";
import { button, h, keyHint, orDash, say } from "./dom.js";
import { setPoints } from "./matters.js";
import { queued } from "./server.js";
import { exerciseNamed } from "./state.js";

// With more points than this, only none, half and all have buttons. The keys work all the same.
const MOST_BUTTONS = 6;

// After the last criterion it is past the end, so that a key too many changes nothing.
let current = 0;

const criteriaOf = (submission) => exerciseNamed(submission.exercise).rubric;
const itemOf = (submission, at) => `${submission.exercise}/${criteriaOf(submission)[at].name}`;

export function startRubric(submission) {
  current = Math.max(0, submission.rubric.indexOf(null));
}

export function stepCriterion(submission, step) {
  current = Math.max(0, Math.min(current + step, criteriaOf(submission).length - 1));
}

function score(submission, at, points) {
  const action = { do: "points", item: itemOf(submission, at), points, reason: submission.rubric[at]?.reason ?? "" };
  return decide({ students: submission.students(), action }, () => (current = at + 1));
}

export function scoreByKey(submission, key) {
  const choice = criteriaOf(submission)[current]?.choices.find((one) => one.key === key);
  return choice && score(submission, current, choice.points);
}

export function typePoints(submission, at = Math.min(current, criteriaOf(submission).length - 1)) {
  const criterion = criteriaOf(submission)[at];
  if (!criterion) return undefined;
  const onSaved = () => (current = at + 1);
  return setPoints(submission.students(), { item: itemOf(submission, at), title: criterion.name, outOf: criterion.outOf, given: submission.rubric[at], onSaved });
}

function criterionRow(submission, { name, description, outOf, choices }, at) {
  const given = submission.rubric[at];
  const distinct = choices.filter((one, own) => one.points !== choices[own - 1]?.points);
  const shown = Number(outOf) > MOST_BUTTONS ? choices.filter((one) => ["0", "h", "x"].includes(one.key)) : distinct;
  const choice = ({ key, points, label }) =>
    h(
      "button.choice",
      { type: "button", "aria-pressed": given?.points === points, "data-name": `${name} ${key}`, onclick: queued(() => score(submission, at, points)) },
      label,
      key !== label && at === current && keyHint(key),
    );
  const other = button("…", queued(() => typePoints(submission, at)), { kind: "choice", key: at === current ? "=" : undefined, ariaLabel: say("other-points"), title: say("other-points"), "data-name": `${name} =` });
  return h(
    "div.criterion",
    { role: "group", "aria-label": name, "aria-current": at === current || null },
    h("div.head", h("b", name), h("span.buttons", shown.map(choice), other), h("span.given", h("b", orDash(given?.label)), h("span.soft", ` / ${outOf}`))),
    description && h("p.soft", description),
    given?.reason && h("p.words", `“${given.reason}”`),
    given && !given.by && h("p.soft", say("from-overrides")),
  );
}

export function rubricSection(submission) {
  const rows = criteriaOf(submission).map((criterion, at) => criterionRow(submission, criterion, at));
  return rows.length > 0 && h("section.rubric", h("div.head", h("h2", say("rubric")), h("span.soft", say("rubric-keys"))), rows);
}
