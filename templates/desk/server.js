// Talking to the server, one job at a time.
import { coded, fill, h, say } from "./dom.js";

export async function ask(what, fields = {}, options = {}) {
  let response;
  let text;
  try {
    response = await fetch("api", { method: "POST", body: JSON.stringify({ ask: what, ...fields }), ...options });
    text = await response.text();
  } catch {
    throw new Error(say("unreachable"));
  }
  // A desk that was started again has another token.
  if (response.status === 403) throw new Error(say("unreachable"));
  if (response.status === 413) throw new Error(say("too-large"));
  const answer = JSON.parse(text);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const errorNote = (error) => h("p.note.bad", "✗ ", coded(error.message));

export function showProblem(error) {
  const box = document.getElementById("problem");
  const note = error && errorNote(error);
  if (box.textContent !== (note?.textContent ?? "")) fill(box, note);
}

const jobs = [];
let isWorking = false;
let goesFirst = false;

export const isBusy = () => isWorking;

// After a failure the jobs that wait are dropped: they were meant for a screen that never came.
async function work() {
  try {
    while (jobs.length > 0) await jobs.shift()();
  } catch (error) {
    jobs.length = 0;
    if (!error.isShown) showProblem(error);
  }
  isWorking = false;
  document.body.ariaBusy = "false";
}

// Each job sees the screen that the one before it left, however fast the keys come.
export function enqueue(job) {
  jobs[goesFirst ? "unshift" : "push"](job);
  if (isWorking) return;
  isWorking = true;
  document.body.ariaBusy = "true";
  queueMicrotask(work);
}

// A job that `act` starts goes before those that wait.
export function ahead(act) {
  goesFirst = true;
  try {
    act();
  } finally {
    goesFirst = false;
  }
}

export const queued = (job) => () => enqueue(job);
