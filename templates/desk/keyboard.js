// Keys. They wait their turn behind whatever the desk is doing, so that none is lost or lands on the wrong student.
import { button, h, isTextField, say } from "./dom.js";
import { openDialog } from "./form.js";
import { ahead, enqueue, isBusy } from "./server.js";

const HELP = {
  "keys-moving": [["n →", "next"], ["p ←", "previous"], ["u", "next-unmarked"], ["d", "help-done"], ["e", "help-exercise"], ["f", "help-file"], ["↑ ↓", "help-line"], ["/", "search"]],
  "keys-marking": [["0–9", "help-digit"], ["h x", "help-half"], ["=", "other-points"], ["j k", "help-criterion"], ["c", "comment-on-line"], ["a", "adjust-title"], ["m", "mend"], ["y", "accept-fix"], ["s", "set-points"], ["z", "help-undo"]],
  "keys-screens": [["M", "screen-mark"], ["O", "screen-open"], ["G", "screen-groups"], ["C", "screen-comments"], ["H", "screen-history"], ["P", "screen-publish"], ["r", "reload"]],
  "keys-forms": [["Enter", "help-enter"], ["Shift+Enter", "help-new-line"], ["Ctrl+Enter", "help-run"], ["↓", "help-reuse"], ["Esc", "help-escape"]],
};

export function showHelp() {
  const row = ([keys, id]) => h("tr", h("th", { scope: "row" }, keys.split(" ").map((key) => h("kbd", key))), h("td", say(id)));
  const tables = Object.entries(HELP).map(([id, rows]) => h("div", h("h3", say(id)), h("table", h("tbody", rows.map(row)))));
  openDialog(say("keys"), (close) => [h("div.help", tables), h("div.buttons", button(say("close"), close))], "dialog.wide");
}

const SCROLLING = ["ArrowDown", "ArrowUp", "PageDown", "PageUp", "Home", "End"];

// In a field or a form a key is no command, and the panel and the list scroll by their own keys.
function takesKey(element, key) {
  const isControl = element.matches("input:not([type=checkbox]), select, textarea") || element.closest("form, dialog");
  return Boolean(isControl || (SCROLLING.includes(key) && element.closest(".panel, .list")));
}

const WAITING = ["Enter", "Tab", "Escape", "Backspace", "Delete", "ArrowDown", "ArrowUp"];

function moveFocus(from, step) {
  const all = (from.closest("dialog") ?? document).querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex]");
  const stops = [...all].filter((one) => one === from || (one.tabIndex >= 0 && one.checkVisibility()));
  const next = stops[stops.indexOf(from) + step];
  next?.focus();
  if (next?.matches("input[type=text]")) next.select();
}

function edit(field, key) {
  const { selectionStart: start, selectionEnd: end } = field;
  if (key === "Backspace") field.setRangeText("", Math.max(0, Math.min(start, end - 1)), end, "end");
  else if (key === "Delete") field.setRangeText("", start, Math.max(end, start + 1), "end");
  else if (key.length === 1 || (key === "Enter" && field.matches("textarea"))) field.setRangeText(key === "Enter" ? "\n" : key, start, end, "end");
  else return;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A key that had to wait may by now be meant for a form that an earlier one opened. The browser does
// nothing for a key that a script sends, so that is done here.
function replay({ key, shiftKey }) {
  const focused = document.activeElement;
  if (!focused.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }))) return;
  if (key === "Tab") moveFocus(focused, shiftKey ? -1 : 1);
  else if (key === "Escape") focused.closest("dialog")?.dispatchEvent(new Event("cancel"));
  else if (isTextField(focused)) edit(focused, key);
  else if (["Enter", " "].includes(key) && focused.matches("button, a, summary, [type=checkbox]")) focused.click();
}

// `commands()` gives the current screen's, by key.
export function listen(commands) {
  const onkeydown = (event) => {
    const { key, target } = event;
    // AltGr, which some keyboards need for signs, counts as Ctrl and Alt.
    if (!event.isTrusted || event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return;
    const isCommand = (element) => Object.hasOwn(commands(), key) && !takesKey(element, key);
    const mustWait = isBusy() && (key.length === 1 || WAITING.includes(key));
    if (!mustWait && !isCommand(target)) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down moves on, but scores, saves and undoes nothing more, and stops when it is let go.
    if (event.repeat && (isBusy() || !/^([npjk]|Arrow.*|Page.*)$/.test(key))) return;
    enqueue(() => (isCommand(document.activeElement) ? commands()[key]() : ahead(() => replay(event))));
  };
  addEventListener("keydown", onkeydown, { capture: true });
}
