// Sending a decision, and saying truly whether it is on disk.
import { button, fill, h, say } from "./dom.js";
import { ask, queued, showProblem } from "./server.js";
import { addressOf, desk, loadClass, nameOf } from "./state.js";

export const saveSign = h("span", { id: "saved", role: "status" });

function showSave(state, tone) {
  saveSign.dataset.state = state;
  fill(saveSign, h(`span.tag.${tone}`, say(state)));
}

export function showNotice(...content) {
  const box = document.getElementById("notice");
  fill(box, content.length > 0 && h("p.note.advice", content, button("×", () => fill(box), { kind: "link", ariaLabel: say("close") })));
}

// The first student is the one whose marks are on the screen, unless the proposal says that nobody's are.
export const withShown = (proposal) => ({ shown: proposal.students?.[0], ...proposal });

export const sparedNote = ({ spared }) => spared.length > 0 && h("span", say("spared"), " ", studentLinks(spared));

// `onSaved` runs once the server has answered, which it does only when the decision is on disk.
export async function decide(proposal, onSaved) {
  showSave("saving", "none");
  let answer;
  try {
    answer = await ask("decide", { proposal: withShown(proposal), seen: desk.seen });
  } catch (error) {
    showSave("not-saved", "bad");
    throw error;
  }
  showSave("saved", "good");
  showProblem(null);
  onSaved?.();
  if (answer.before === desk.status.revision) {
    for (const row of answer.rows) desk.rows.set(row.key, row);
    desk.status = answer.status;
  } else {
    await loadClass();
  }
  await desk.redraw();
  if (answer.spared.length > 0) showNotice(sparedNote(answer));
  return answer;
}

export const undo = (decision) => decide({ action: { do: "undo", decision } });

export function studentLinks(keys, exercise, count = keys.length) {
  const shown = keys.slice(0, 12);
  const links = shown.map((key, at) => [at > 0 && ", ", h("a", { href: addressOf(key, exercise) }, nameOf(key))]);
  return [links, count > shown.length && ` ${say("and-more", { count: count - shown.length })}`];
}

// Says what was undone, since it may be on another screen.
export async function undoLast() {
  const { last } = desk.status;
  if (!last) return showNotice(say("nothing-to-undo"));
  const { decision } = await undo(last.by.decision);
  const about = last.count > 0 && [" — ", studentLinks(last.students, null, last.count)];
  showNotice(h("span", say("undone-notice", { what: last.what }), about), button(say("redo"), queued(() => undo(decision))));
}
