// A form that ends in one decision. It keeps what is typed until that is saved, and can show whose marks move first.
import { decide, sparedNote, withShown } from "./decide.js";
import { button, diff, fill, h, orDash, rendered, say, select } from "./dom.js";
import { ask, enqueue, errorNote } from "./server.js";
import { desk, drafts, exerciseIndex, exerciseNamed, nameOf } from "./state.js";

// Words that move no mark: a preview needs none, and outlasts a change to them.
const WORDS = ["reason", "text"];

// Takes a decimal comma too.
export function number(typed) {
  const plain = typed.trim().replace(",", ".").replace("−", "-");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain)) throw new Error(say("not-a-number", { typed }));
  return Number(plain);
}

function control({ name, label, kind = "text", options, value = "", list, placeholder }) {
  if (kind === "select") return Object.assign(select(label, options, value), { name });
  if (kind === "words") return h("textarea", { name, value, placeholder, rows: 2 });
  const type = kind === "time" ? "datetime-local" : "text";
  const inputMode = kind === "number" ? "decimal" : undefined;
  return h("input", { name, type, value, list, placeholder, inputMode, autocomplete: "off" });
}

function movesTable({ moves }, { students = [], action }, excluded) {
  const name = action.exercise ?? action.item?.split("/")[0];
  const at = exerciseIndex(name ?? "");
  const pointsBefore = (move) => desk.rows.get(move.student)?.exercises[at]?.points;
  const hasMoved = (move) => !excluded.has(move.student) && (move.before !== move.after || pointsBefore(move) !== move.exercises[at]);
  const count = h("th", { scope: "col" });
  const recount = () => (count.textContent = say("marks-move", { count: moves.filter(hasMoved).length }));
  recount();
  const row = (move) => {
    const toggle = (event) => {
      excluded[event.target.checked ? "delete" : "add"](move.student);
      recount();
    };
    const canExclude = students.length > 1 && students.includes(move.student);
    const box = canExclude && h("input", { type: "checkbox", checked: !excluded.has(move.student), onchange: toggle });
    const step = (before, after) => h("td.number", before === after ? h("span.soft", orDash(after)) : [`${orDash(before)} → `, h("b", orDash(after))]);
    return h(
      "tr",
      h("th", { scope: "row" }, h("label", box, nameOf(move.student)), move.isProvisional && h("span.tag.warn", say("provisional"))),
      at >= 0 && step(pointsBefore(move), move.exercises[at]),
      step(move.before, move.after),
    );
  };
  const heading = (text, most) => h("th.number", { scope: "col" }, `${text} / ${most}`);
  const head = h("tr", count, at >= 0 && heading(name, exerciseNamed(name).outOf), heading(say("total"), desk.course.outOf));
  return h("div.moves", h("table", h("thead", head), h("tbody", moves.map(row))));
}

export function mendOutcome(mend) {
  if (!mend.score) return [mend.edits.map(diff), h("p.soft", say("mend-not-run"))];
  const summary = h("summary", rendered("span", mend.verdictHtml), " ", say("mend-score", { score: mend.score }));
  return [mend.edits.map(diff), h("details", summary, rendered("div", mend.resultsHtml))];
}

// - `draft` names what is typed, for the next time that this form is opened;
// - `propose(values)` gives the proposal, or throws what is wrong;
// - `preview` is the label of a first step that saves nothing, if there is one;
// - `extra` has state beside the fields, which is kept with them; `above` and `below` are shown around them.
export function decisionForm({ draft, fields = [], propose, preview, save = say("save"), extra = {}, above, below, onSaved, onClose }) {
  const kept = draft && drafts.read(draft);
  Object.assign(extra, kept?.extra);
  const controls = fields.map((field) => control({ ...field, value: kept?.values[field.name] ?? field.value }));
  const values = () => Object.fromEntries(controls.map((one) => [one.name, one.value]));
  const excluded = new Set();
  const problem = h("div", { role: "alert" });
  const outcome = h("div.outcome", { role: "status" });
  const submit = h("button.main", { type: "submit" }, preview ?? save);
  let isPreviewed = false;

  const close = () => {
    if (draft) drafts.remove(draft);
    onClose();
  };
  async function showPreview() {
    const typed = values();
    for (const name of WORDS) typed[name] ||= "…";
    const proposal = withShown(propose(typed));
    fill(outcome, h("p.soft", say("working")));
    const answer = await ask("preview", { proposal }).finally(() => fill(outcome));
    fill(outcome, answer.mend && answer.moves.length === 1 && mendOutcome(answer.mend), movesTable(answer, proposal, excluded), answer.spared.length > 0 && h("p.note.advice", sparedNote(answer)));
    isPreviewed = true;
    submit.textContent = save;
    submit.scrollIntoView({ block: "nearest" });
  }
  async function send() {
    const missing = fields.findIndex((field, at) => field.isRequired && !controls[at].value.trim());
    if (missing >= 0) {
      controls[missing].focus();
      throw new Error(say("field-is-empty", { field: fields[missing].label }));
    }
    const proposal = withShown(propose(values()));
    const students = proposal.students?.filter((key) => !excluded.has(key));
    await decide({ ...proposal, students }, () => {
      close();
      onSaved?.();
    });
  }
  async function advance() {
    // A second Enter may have been waiting behind the one that saved.
    if (!form.isConnected) return;
    fill(problem);
    try {
      await (preview && !isPreviewed ? showPreview() : send());
    } catch (error) {
      fill(problem, errorNote(error));
      error.isShown = form.isConnected;
      throw error;
    }
  }
  function oninput({ target }) {
    if (target.type === "checkbox") return;
    if (preview && !WORDS.includes(target.name)) {
      isPreviewed = false;
      submit.textContent = preview;
      fill(outcome);
    }
    if (draft) drafts.write(draft, { values: values(), extra });
  }
  function onkeydown(event) {
    const isField = controls.includes(event.target);
    if (event.key === "Enter" && !event.isComposing && (event.ctrlKey || event.metaKey || (isField && !event.shiftKey))) form.requestSubmit();
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
  }
  function onsubmit(event) {
    event.preventDefault();
    enqueue(advance);
  }

  const labelled = fields.map((field, at) => h(`label.field.${field.kind ?? "text"}-field`, h("span", field.label), controls[at]));
  const buttons = h("div.buttons", submit, button(say(draft ? "discard" : "cancel"), close), kept && h("span.soft", say("draft-restored")));
  const form = h("form", { oninput, onkeydown, onsubmit }, above, h("div.fields", labelled), below, outcome, problem, buttons);
  return Object.assign(form, { advance });
}

export function openDialog(title, content, selector = "dialog") {
  const opener = document.activeElement;
  const close = () => {
    dialog.close();
    dialog.remove();
    (opener.isConnected ? opener : document.getElementById("screen")).focus({ preventScroll: true });
  };
  const dialog = h(selector, { "aria-label": title, oncancel: close }, h("h2", title), content(close));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// With `isReady`, nothing has to be typed before the preview, which is then shown at once.
export async function openForm(title, { isReady, isWide, ...options }) {
  const content = (onClose) => decisionForm({ ...options, onClose });
  const form = openDialog(title, content, isWide ? "dialog.wide" : "dialog").querySelector("form");
  const first = form.querySelector("textarea, input, select:not(.aside)") ?? form.querySelector("[type=submit]");
  first.focus();
  if (first.matches("input")) first.select();
  if (isReady) await form.advance();
}
