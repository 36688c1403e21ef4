// The middle of a submission's screen: its files, the line that the cursor is on, and the comments between the lines.
import { commentCard, commentForm, editComment } from "./comments.js";
import { decide } from "./decide.js";
import { button, fill, h, say } from "./dom.js";
import { assignFile, assignUpload } from "./matters.js";
import { pdfFocusHint, scrollPdf } from "./pdf.js";
import { ask, enqueue, queued } from "./server.js";
import { drafts, keepPlace, place } from "./state.js";
import { askForFile, fileContent, uploadTable } from "./uploads.js";

const MOST_TABS = 6;
const WHOLE_UPLOAD = { version: "whole", name: "" };

const tabs = h("div.tabs");
const tools = h("div.buttons");
const body = h("div.file", { id: "file", tabIndex: 0, role: "region", onclick });
export const sourcePane = h("div.source", h("div.toolbar", tabs, pdfFocusHint(body), tools), body);

let submission = null;
let file = null;
let line = 1;

const versionOf = (one) => one.version ?? one.digest + one.path;
const endingOf = (one) => one.name.split(".").at(-1).toLowerCase();
const lineAt = (number) => body.querySelector(`.line[data-line="${number}"]`);
// Comments on lines are about the files that were read for this exercise.
const takesComments = () => Boolean(file?.role && lineAt(1));

export const cursor = () => (takesComments() ? { file: file.path, line } : null);
export const savedComments = (of) => of.savedComments.filter((one) => one.exercise === of.exercise);

// The exercise's sources, then what else was uploaded for it, or for none.
function files() {
  const { sources, uploads, exercise } = submission;
  const isSource = (one) => one.exercises.includes(exercise) && sources.some((source) => `/${one.name}`.endsWith(`/${source.name}`));
  const others = uploads.toReversed().flatMap((upload) => upload.files).filter((one) => (one.exercises.length === 0 || one.exercises.includes(exercise)) && !isSource(one));
  return [...sources, ...new Map(others.map((one) => [versionOf(one), one])).values()];
}

function drawBar() {
  const shown = files().slice(0, MOST_TABS);
  if (file !== WHOLE_UPLOAD && !shown.some((one) => versionOf(one) === versionOf(file))) shown.push(file);
  const tab = (one, label) => {
    const remark = one.role ? one.role !== "judged" && say(`role-${one.role}`) : one.exercises?.length === 0 && say("unmatched");
    const own = button(label, queued(() => chooseFile(one)), { kind: "tab", title: one.name, "aria-current": versionOf(one) === versionOf(file) || null });
    if (remark) own.append(h("span.soft", ` · ${remark}`));
    return own;
  };
  fill(tabs, shown.map((one) => tab(one, one.name.split("/").at(-1))), tab(WHOLE_UPLOAD, say("whole-upload")));
  fill(tools, takesComments() && button(say("comment-on-line"), queued(commentOnLine), { key: "c" }));
}

function wholeUpload() {
  const { uploads, sources, students, owner } = submission;
  const give = button(say("assign-upload"), queued(() => assignUpload(owner)));
  const table = (upload) => uploadTable(upload, { onOpen: showFile, onAssign: (one) => assignFile(students(), upload, one) });
  const read = sources.length > MOST_TABS && h("ul.inline", sources.map((one) => h("li", button(one.name, queued(() => showFile(one))))));
  return uploads.length + sources.length > 0 ? h("div.uploads", read, uploads.map(table), give) : h("p.empty", say("no-upload"));
}

async function showFile(wanted) {
  const of = { student: submission.student, exercise: submission.exercise };
  const content = wanted !== WHOLE_UPLOAD && (await (wanted.role ? ask("source", { of, path: wanted.path }) : askForFile(of, wanted)));
  file = wanted;
  fill(body, content ? fileContent(content, file.name) : wholeUpload());
  body.ariaLabel = file.name || say("whole-upload");
  body.classList.toggle("commentable", takesComments());
  body.scrollTop = 0;
  drawBar();
  if (!takesComments()) return;
  drawComments();
  for (const name of drafts.under(["comment", of.student, of.exercise, file.path])) openCommentForm(name.at(-1));
  const edits = [...(submission.mend?.edits ?? []), ...(submission.fix?.edits ?? [])];
  moveCursor(edits.find((edit) => edit.path === file.path)?.line ?? 1);
}

async function chooseFile(wanted) {
  await showFile(wanted);
  if (wanted !== WHOLE_UPLOAD) place.fileEnding = wanted.role === "judged" ? null : endingOf(wanted);
  keepPlace();
}

export function nextFile(step) {
  const all = [...files(), WHOLE_UPLOAD];
  const at = all.findIndex((one) => versionOf(one) === versionOf(file));
  return chooseFile(all.at((at + step) % all.length));
}

export async function showPlace(where) {
  const wanted = submission.sources.find((one) => one.path === where.file);
  if (!wanted) return;
  await showFile(wanted);
  moveCursor(where.line);
  body.focus();
}

// After a decision the file stays as it is, scrolled and all, unless it is gone.
export async function drawSource(fresh) {
  const isSame = body.isConnected && submission?.student === fresh.student && submission.exercise === fresh.exercise;
  const wasEmpty = isSame && files().length === 0;
  submission = fresh;
  const known = [...files(), ...fresh.uploads.flatMap((upload) => upload.files)];
  if (isSame && file === WHOLE_UPLOAD && !wasEmpty) return showFile(file);
  if (isSame && known.some((one) => versionOf(one) === versionOf(file))) {
    drawBar();
    return drawComments();
  }
  return showFile(files().find((one) => endingOf(one) === place.fileEnding) ?? files()[0] ?? WHOLE_UPLOAD);
}

export function commentTools({ students, exercise }, comment) {
  const action = { do: "remove-comment", exercise, comment: comment.id, place: comment.givenPlace };
  return { onEdit: queued(() => editComment(comment)), onRemove: queued(() => decide({ students: students(), action })) };
}

function drawComments() {
  if (!takesComments()) return;
  if (document.activeElement.closest(".listing > .remark")) body.focus({ preventScroll: true });
  for (const old of body.querySelectorAll(".remark")) old.remove();
  for (const old of body.querySelectorAll(".mended")) old.classList.remove("mended");
  for (const comment of submission.comments.toReversed()) {
    if (comment.place?.file === file.path) lineAt(comment.place.line)?.after(commentCard(comment, commentTools(submission, comment)));
  }
  for (const edit of (submission.mend ?? submission.fix)?.edits ?? []) {
    if (edit.path === file.path) lineAt(edit.line)?.classList.add("mended");
  }
}

function moveCursor(wanted) {
  line = Math.max(1, Math.min(wanted, body.querySelectorAll(".line").length));
  body.querySelector(".cursor")?.classList.remove("cursor");
  lineAt(line).classList.add("cursor");
  lineAt(line).scrollIntoView({ block: "nearest" });
}

export function stepCursor(lines) {
  if (takesComments()) moveCursor(line + lines);
  else if (lines !== 0 && body.querySelector("iframe")) scrollPdf(body, Math.sign(lines) * Math.min(Math.abs(lines) * 80, body.clientHeight - 40));
  else body.scrollBy(0, lines * 40);
}

function onclick({ target }) {
  const clicked = target.closest(".line");
  if (!clicked || !takesComments()) return;
  moveCursor(Number(clicked.dataset.line));
  // Only a line's number is not inside its `code`.
  if (target === clicked) enqueue(commentOnLine);
}

function openCommentForm(number) {
  const { student, exercise, students } = submission;
  const onClose = () => {
    form.remove();
    body.focus({ preventScroll: true });
  };
  const where = { file: file.path, line: number };
  const draft = ["comment", student, exercise, file.path, number];
  const form = commentForm({ students: students(), exercise, place: where, saved: savedComments(submission), draft, onClose });
  form.dataset.line = number;
  form.ariaLabel = say("comment-at", { line: number });
  lineAt(number)?.after(form);
  return form;
}

export function commentOnLine() {
  if (!takesComments()) return;
  const form = body.querySelector(`form[data-line="${line}"]`) ?? openCommentForm(line);
  form.elements.text.focus();
  form.scrollIntoView({ block: "nearest" });
}
