// What is open about a student, and the forms that settle it.
import { studentLinks } from "./decide.js";
import { button, coded, h, orDash, say } from "./dom.js";
import { number, openForm } from "./form.js";
import { ask, queued } from "./server.js";
import { desk, loadClass, nameOf } from "./state.js";

const reasonField = (value, isRequired = true) => ({ name: "reason", label: say("reason"), kind: "words", value, isRequired });

export function takeOffer(students, { label, action }) {
  const needsReason = ["waive-lateness", "accept"].includes(action.do) && !action.reason;
  return openForm(label, {
    draft: needsReason ? ["offer", students[0], action.do, action.exercise] : undefined,
    fields: needsReason ? [reasonField("", action.do === "waive-lateness")] : [],
    preview: say("preview"),
    isReady: true,
    propose: ({ reason }) => ({ students, action: needsReason ? { ...action, reason } : action }),
  });
}

// `item` is a criterion, an exercise or the total, as overrides.csv names it.
export function setPoints(students, { item, title, outOf, given, onSaved }) {
  const isRubric = item.includes("/");
  return openForm(title, {
    onSaved,
    draft: ["points", students[0], item],
    above: h("p.soft", say(isRubric ? "criterion-lead" : "set-points-lead")),
    fields: [{ name: "points", label: say("points-of", { most: outOf }), kind: "number", value: given?.label }, reasonField(given?.reason, false)],
    propose: ({ points, reason }) => ({ students, action: { do: "points", item, points: points.trim() ? number(points) : null, reason } }),
  });
}

export function extend(students, deadline) {
  return openForm(say("extend"), {
    fields: [{ name: "until", label: say("new-deadline", { zone: desk.course.zone }), kind: "time", value: deadline?.slice(0, 16).replace(" ", "T") }],
    preview: say("preview"),
    propose: ({ until }) => {
      if (!until) throw new Error(say("no-time"));
      return { students, action: { do: "extend", until } };
    },
  });
}

export function assignUpload(from) {
  const label = (row) => (row.id ? `${row.name} (${row.id})` : row.name);
  const rows = [...desk.rows.values()];
  return openForm(say("assign-upload"), {
    fields: [{ name: "student", label: say("receiver"), list: "receivers" }],
    below: h("datalist", { id: "receivers" }, rows.map((row) => h("option", { value: label(row) }))),
    preview: say("preview"),
    propose: ({ student }) => {
      const typed = student.trim().toLowerCase();
      const exact = rows.filter((row) => label(row).toLowerCase() === typed);
      const found = exact.length > 0 ? exact : rows.filter((row) => label(row).toLowerCase().includes(typed));
      if (found.length !== 1) throw new Error(say("choose-receiver", { count: found.length }));
      return { students: [found[0].key], action: { do: "assign-upload", from } };
    },
  });
}

export function assignFile(students, upload, file) {
  const options = [...desk.course.exercises.map((exercise) => [exercise.name, exercise.title]), ["", say("no-exercise")]];
  return openForm(say("assign-file-title", { file: file.name }), {
    fields: [{ name: "exercise", label: say("exercise"), kind: "select", options, value: file.exercises[0] ?? options[0][0] }],
    preview: say("preview"),
    propose: ({ exercise }) => ({ students, action: { do: "assign-file", upload: upload.digest, file: file.path, exercise: exercise || null } }),
  });
}

export const exercisePoints = ({ name, title, outOf }, given) => ({ item: name, title: say("set-points-title", { title }), outOf, given });

export const totalPoints = (given) => exercisePoints({ name: "total", title: say("total"), outOf: desk.course.outOf }, given);

async function runPending() {
  await ask("run");
  await loadClass();
  await desk.redraw();
}

// The button works without it, and its preview then tells the same.
async function addTotal(element, student, action) {
  const { total } = await ask("would-give", { proposal: { students: [student], action: { ...action, reason: "…" } } }).catch(() => ({}));
  if (total) element.append(h("b", `${orDash(desk.rows.get(student).total)} → ${total}`));
}

function tools(matter) {
  const { kind, student } = matter;
  const team = [...new Set([student, ...matter.team])];
  const exercise = desk.course.exercises.find((one) => one.name === matter.exercise);
  const offer = (one) => {
    const own = button(one.label, queued(() => takeOffer(one.action.do === "assign-upload" ? [student] : team, one)));
    if (one.action.do === "waive-lateness") addTotal(own, student, one.action);
    return own;
  };
  const isEmptyHanded = matter.offers.some((one) => one.action.do === "accept") && !desk.rows.get(student).exercises.some((own) => own.hasUpload);
  const canSetPoints = matter.holdsMark && !["conflict", "changed-upload", "not-run"].includes(kind);
  return [
    matter.offers.map(offer),
    kind === "not-run" && button(say("run-cases"), queued(runPending)),
    kind === "owner" && !isEmptyHanded && button(say("assign-upload"), queued(() => assignUpload(matter.owner))),
    ["deadline", "late"].includes(kind) && button(say("extend"), queued(() => extend(team, matter.deadlineTime))),
    canSetPoints && button(say("set-points"), queued(() => setPoints(team, exercise ? exercisePoints(exercise) : totalPoints()))),
  ];
}

// In the queue a matter starts with its student, and on the student's screen with its kind.
export function matterCard(matter, isInQueue) {
  const { kind } = matter;
  const title = isInQueue ? studentLinks([matter.student], matter.exercise) : say(`kind-${kind}`);
  return h(
    `div.matter${isInQueue ? "" : ".note.warn"}`,
    { role: "group", "aria-label": `${nameOf(matter.student)}: ${say(`kind-${kind}`)}` },
    h("p", h("b", !isInQueue && "! ", title), isInQueue && matter.exercise && h("span.soft", ` · ${matter.exercise}`), " ", matter.holdsMark && h("span.tag.warn", say("holds-mark"))),
    h("p", coded(matter.text), kind === "late" && matter.deadlineTime && h("span.soft", ` ${say("deadline-was", { time: matter.deadlineTime })}`)),
    h("div.buttons", tools(matter)),
  );
}
