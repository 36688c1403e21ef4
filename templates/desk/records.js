// The list of comments, the history, and publishing.
import { editComment } from "./comments.js";
import { studentLinks, undo } from "./decide.js";
import { button, coded, fill, h, pointsTag, say } from "./dom.js";
import { ask, queued } from "./server.js";
import { askForScreen, desk, progress, students } from "./state.js";

const page = (id, ...content) => h("div.page.narrow", h("h1", say(`screen-${id}`)), content);

async function drawComments(screen) {
  const { comments } = await askForScreen("comments");
  const row = (comment) => {
    const edit = button(say("edit"), queued(() => editComment(comment)), { "data-name": comment.id, ariaLabel: `${say("edit")}: ${comment.text}` });
    const cells = [pointsTag(comment.points), h("span.soft", say("uses", { count: comment.uses })), edit];
    return h("tr", h("th.words", { scope: "row" }, comment.text), cells.map((cell) => h("td.number", cell)));
  };
  const section = ({ name, title }) => {
    const own = comments.filter((comment) => comment.exercise === name);
    return own.length > 0 && h("section", h("h2", title), h("table.saved", h("tbody", own.map(row))));
  };
  fill(screen, page("comments", h("p.soft", say(comments.length > 0 ? "edit-comment-lead" : "no-comments")), desk.course.exercises.map(section)));
}

export function historyItem({ by, what, state, students: keys, count }, namesStudents) {
  const names = namesStudents && count > 0 && [studentLinks(keys, null, count), " · "];
  const text = h("div", h("span.what", what), h("p.soft", names, `${by.marker} · ${by.time}`));
  const tool = state === "in-force" ? button(say("undo"), queued(() => undo(by.decision)), { "data-name": by.decision, ariaLabel: `${say("undo")}: ${what}` }) : h("span.tag.none", say(`decision-${state}`));
  return h(`li.${state}`, text, tool);
}

let mostDecisions = 100;

async function drawHistory(screen) {
  const { history } = await askForScreen("history", { most: mostDecisions });
  const showMore = queued(() => {
    mostDecisions *= 3;
    return desk.redraw();
  });
  const list = h("section", h("ul.history", history.map((entry) => historyItem(entry, true))), history.length === mostDecisions && button(say("show-more"), showMore));
  fill(screen, page("history", h("p.soft", say(history.length > 0 ? "history-lead" : "no-history")), history.length > 0 && list));
}

let published = null;

async function drawPublishing(screen) {
  const { status } = await askForScreen("status");
  const { left, open } = progress();
  const provisional = students().filter((row) => row.isProvisional || row.total === null).length;
  const figure = (id, value, href) => h("div", h("dt", href && value > 0 ? h("a", { href }, say(id)) : say(id)), h("dd.big", value));
  const outcome = h("div", { role: "status" });
  const publish = queued(async () => {
    fill(outcome, h("p.soft", say("working")));
    published = await ask("publish").finally(() => fill(outcome));
    await desk.redraw();
  });
  if (published && !status.hasUnpublished) {
    const files = h("ul.inline", published.files.map((name) => h("li", h("code", name))));
    const done = h("p.note.good", say("published", { count: published.changed }));
    fill(outcome, done, h("p", say("published-in"), " ", h("code", desk.start.folder)), files, published.notes.map((note) => h("p.note.advice", coded(note))));
  }
  const figures = h(
    "dl.figures",
    figure("final-marks", students().length - provisional),
    figure("provisional-marks", provisional, "#open"),
    figure("unmarked-submissions", left, "#mark"),
    figure("open-matters", open, "#open"),
  );
  const buttons = h("div.buttons", button(say("publish"), publish, { kind: "main" }), h("span.soft", say(status.hasUnpublished ? "has-unpublished" : "all-published")));
  const warning = provisional > 0 && h("p.note.warn", `! ${say("kept-out", { count: provisional })}`);
  fill(screen, page("publish", h("p.soft", coded(say("publish-lead"))), h("section", figures, warning, buttons, outcome)));
  if (document.activeElement.matches("body, #screen")) buttons.firstChild.focus();
}

export const commentsScreen = { draw: drawComments };
export const historyScreen = { draw: drawHistory };
export const publishScreen = { draw: drawPublishing };
