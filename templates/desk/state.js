// The class as the server last told it, and the marker's place in it.
import { ask } from "./server.js";

export const desk = {
  start: null,
  course: null,
  // By key, in the class's order.
  rows: new Map(),
  // `status.revision` is that of the rows.
  status: null,
  // The revision that the screen was drawn from. A decision replaces nothing newer than that.
  seen: null,
  // Set by main.js: draws the screen again from fresh answers.
  redraw: null,
};

export const place = {
  screen: "mark",
  student: null,
  exercise: null,
  search: "",
  order: "class",
  filter: "all",
  // The students of one group, for the filter `group`.
  group: [],
  compared: [],
  // The kind of file that was last looked at, so that the next student's opens at the same.
  fileEnding: null,
};

export async function loadClass() {
  const { rows, status, ...course } = await ask("class");
  Object.assign(desk, { course, status, rows: new Map(rows.map((row) => [row.key, row])) });
  if (!exerciseNamed(place.exercise)) place.exercise = course.exercises[0].name;
}

// Asks for what a screen shows. The list follows if somebody else has decided meanwhile.
export async function askForScreen(what, fields) {
  const answer = await ask(what, fields);
  if (answer.status.revision === desk.status.revision) desk.status = answer.status;
  else await loadClass();
  desk.seen = answer.status.revision;
  return answer;
}

export const exerciseNamed = (name) => desk.course.exercises.find((exercise) => exercise.name === name);
export const exerciseIndex = (name = place.exercise) => desk.course.exercises.indexOf(exerciseNamed(name));
export const students = () => [...desk.rows.values()].filter((row) => row.isInClass);
export const nameOf = (key) => desk.rows.get(key)?.name ?? "?";
export const isLeft = (own) => own.hasUpload && !own.isMarked;
export const addressOf = (key, exercise) => `#mark/${key}/${encodeURIComponent(exercise ?? place.exercise)}`;

export function progress() {
  const all = students().flatMap((row) => row.exercises.filter((own) => own.hasUpload));
  const open = [...desk.rows.values()].reduce((sum, row) => sum + row.open, 0);
  return { all: all.length, left: all.filter(isLeft).length, open };
}

// The tab's own copy serves a reload, and the server's a restart.
export function restorePlace() {
  Object.assign(place, desk.start.place, JSON.parse(sessionStorage.getItem(desk.start.storageKey)));
}

let timer = null;

function sendPlace() {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  // A place that is not kept is no reason to disturb the marker.
  ask("keep-place", { place }, { keepalive: true }).catch(() => {});
}

export function keepPlace() {
  sessionStorage.setItem(desk.start.storageKey, JSON.stringify(place));
  timer ??= setTimeout(sendPlace, 250);
}

addEventListener("pagehide", sendPlace);

// What was typed into a form and not yet saved. The browser has it, so it outlasts the server.
const draftKey = (name) => `${desk.start.storageKey}:${JSON.stringify(name)}`;

export const drafts = {
  read: (name) => JSON.parse(localStorage.getItem(draftKey(name))),
  write: (name, values) => localStorage.setItem(draftKey(name), JSON.stringify(values)),
  remove: (name) => localStorage.removeItem(draftKey(name)),
  // The names that begin with these parts.
  under(name) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(draftKey(name).slice(0, -1)));
    return keys.map((key) => JSON.parse(key.slice(key.indexOf(":") + 1)));
  },
};
