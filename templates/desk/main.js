// Starts the desk, and goes from screen to screen.
import { saveSign, showNotice, undoLast } from "./decide.js";
import { button, coded, fill, h, say, setWords } from "./dom.js";
import { comparisonScreen, groupsScreen } from "./groups.js";
import { listen, showHelp } from "./keyboard.js";
import { queueScreen } from "./queue.js";
import { commentsScreen, historyScreen, publishScreen } from "./records.js";
import { ask, enqueue, isBusy, queued, showProblem } from "./server.js";
import { addressOf, desk, exerciseNamed, keepPlace, loadClass, place, progress, restorePlace } from "./state.js";
import { submissionScreen } from "./submission.js";

const WATCH_MILLISECONDS = 3000;

const SCREENS = {
  mark: submissionScreen,
  open: queueScreen,
  groups: groupsScreen,
  comments: commentsScreen,
  history: historyScreen,
  publish: publishScreen,
  compare: comparisonScreen,
};
const TAB_KEYS = { mark: "M", open: "O", groups: "G", comments: "C", history: "H", publish: "P" };

const screen = document.getElementById("screen");
let shown = null;

function drawTop() {
  const { all, left, open } = progress();
  const badges = {
    open: open > 0 && h("span.count.warn", open),
    publish: desk.status.hasUnpublished && h("span.dot", { role: "img", "aria-label": say("has-unpublished"), title: say("has-unpublished") }, "●"),
  };
  const current = place.screen === "compare" ? "groups" : place.screen;
  const tab = ([name, key]) => {
    const properties = { href: `#${name}`, "aria-current": name === current ? "page" : null, "aria-keyshortcuts": `Shift+${key}`, "data-name": name };
    return h("a.tab", properties, say(`screen-${name}`), badges[name]);
  };
  const filled = h("i");
  filled.style.width = `${all > 0 ? (100 * (all - left)) / all : 0}%`;
  const { marker, isAnonymous } = desk.start;
  fill(
    document.getElementById("top"),
    h("p.title", { title: desk.course.course }, h("b", desk.course.heading), h("span.soft", ` · ${marker}`), isAnonymous && h("span.soft", ` · ${say("anonymous")}`)),
    h("nav.tabs", Object.entries(TAB_KEYS).map(tab)),
    saveSign,
    h("p.progress", h("span.bar", filled), h("span", { id: "progress" }, say("progress", { marked: all - left, all }))),
    h("div.buttons", button(say("undo"), queued(undoLast), { key: "z", title: desk.status.last?.what }), button(say("keys"), showHelp, { key: "?" })),
  );
}

desk.redraw = async () => {
  const isOther = shown !== place.screen;
  if (isOther) showNotice();
  await SCREENS[place.screen].draw(screen);
  shown = place.screen;
  if (isOther) screen.scrollTop = 0;
  if (shown !== "mark") document.title = `${screen.querySelector("h1").textContent} · ${desk.course.heading}`;
  if (document.activeElement === document.body) screen.focus();
  const address = shown === "mark" ? addressOf(place.student) : `#${shown}`;
  if (location.hash !== address) history[isOther && location.hash ? "pushState" : "replaceState"](null, "", address);
  showProblem(null);
  drawTop();
  keepPlace();
};

function follow(address) {
  const [name, student, exercise] = address.slice(1).split("/").map(decodeURIComponent);
  if (Object.hasOwn(SCREENS, name)) place.screen = name;
  if (desk.rows.has(student)) place.student = student;
  if (exerciseNamed(exercise)) place.exercise = exercise;
  showNotice();
  return desk.redraw();
}

async function reload() {
  await loadClass();
  await follow("");
}

// Others' decisions reach the list and the counts at once. The screen itself is only said to be out of
// date: a decision made on it then becomes a conflict, where it would else replace one that nobody had read.
async function watch() {
  try {
    if (!document.hidden && !isBusy() && (await ask("status")).status.revision !== desk.status.revision) {
      enqueue(async () => {
        await loadClass();
        drawTop();
        const hasChanged = SCREENS[shown].hasChanged?.() ?? desk.seen !== desk.status.revision;
        if (await hasChanged) showNotice(say("changed-elsewhere"), button(say("reload"), queued(reload), { key: "r" }));
      });
    }
  } catch (error) {
    showProblem(error);
  }
  setTimeout(watch, WATCH_MILLISECONDS);
}

enqueue(async () => {
  desk.start = await ask("start");
  setWords(desk.start.words);
  document.documentElement.lang = desk.start.language;
  restorePlace();
  await loadClass();
  await follow(location.hash);
  if (desk.course.notes.length > 0) showNotice(h("span", coded(desk.course.notes.join(" "))));
  const tabs = Object.entries(TAB_KEYS).map(([name, key]) => [key, () => follow(`#${name}`)]);
  const everywhere = { ...Object.fromEntries(tabs), z: undoLast, r: reload, "?": showHelp };
  listen(() => ({ ...everywhere, ...SCREENS[shown].keys }));
  addEventListener("hashchange", ({ newURL }) => enqueue(() => follow(new URL(newURL).hash)));
  setTimeout(watch, WATCH_MILLISECONDS);
});
