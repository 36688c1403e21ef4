// Those with the same failure or the same fix, treated at once; and copies, side by side.
import { openCommentDialog } from "./comments.js";
import { studentLinks } from "./decide.js";
import { button, coded, diff, fill, h, rendered, say, select } from "./dom.js";
import { acceptFix } from "./mend.js";
import { ask, enqueue, queued } from "./server.js";
import { addressOf, askForScreen, desk, exerciseNamed, nameOf, place } from "./state.js";
import { fileContent } from "./uploads.js";

export const isCopy = (group) => ["identical", "alike"].includes(group.kind);

function open(changes) {
  Object.assign(place, changes);
  return desk.redraw();
}

async function commentOnAll({ students, exercise }) {
  const saved = (await ask("comments")).comments.filter((one) => one.exercise === exercise);
  openCommentDialog(say("group-comment-title", { count: students.length }), { students, exercise, saved, draft: ["group", exercise, students[0], students.length] });
}

export function groupTools(group, kind) {
  const { students, exercise } = group;
  const tool = (id, job) => button(say(id), queued(job), { kind, "data-name": `${id} ${exercise} ${group.kind} ${students[0]}` });
  return [
    isCopy(group) && tool("side-by-side", () => open({ screen: "compare", exercise, compared: students })),
    group.kind === "fix" && tool("accept-fix-for-all", () => acceptFix(students, exercise, group.fix)),
    tool("group-comment", () => commentOnAll(group)),
    tool("go-through", () => open({ screen: "mark", exercise, student: students[0], group: students, filter: "group", search: "" })),
  ];
}

const unfolded = new Map();

function groupItem(group, at) {
  const { kind, students, exercise } = group;
  const id = `${kind} ${exercise} ${students[0]}`;
  const title = h("b", [exercise, group.case].filter(Boolean).join(" · "));
  const gist = kind === "failure" ? rendered("span", group.verdictHtml ?? "") : h("span.soft", group.slips ?? say(`group-${kind}`));
  return h(
    "details",
    { open: unfolded.get(id) ?? at === 0, ontoggle: (event) => unfolded.set(id, event.target.open) },
    h("summary", h(`span.count.${isCopy(group) ? "warn" : kind === "fix" ? "good" : "bad"}`, students.length), title, gist),
    h("p", studentLinks(students, exercise)),
    group.fix?.edits.map(diff),
    group.exampleHtml && rendered("div", group.exampleHtml),
    h("div.buttons", groupTools(group)),
  );
}

let most = 30;

async function drawGroups(screen) {
  const { groups, counts } = await askForScreen("groups", { most });
  const showMore = queued(() => {
    most *= 3;
    return desk.redraw();
  });
  const section = (id, kinds) => {
    const own = groups.filter((group) => kinds.includes(group.kind));
    const hasMore = kinds.some((kind) => counts[kind] > most);
    return h(`section.${id}`, h("h2", say(id)), h("p.lead.soft", coded(say(own.length > 0 ? `${id}-lead` : `${id}-none`))), own.map(groupItem), hasMore && button(say("show-more"), showMore));
  };
  const others = h("div", section("same-fix", ["fix"]), section("copies", ["identical", "alike"]));
  fill(screen, h("div.page", h("h1", say("screen-groups")), h("div.pair", section("same-failure", ["failure"]), others)));
}

async function column(side) {
  const of = { student: place.compared[side], exercise: place.exercise };
  const { sources } = await askForScreen("submission", { of });
  const listings = [];
  for (const { path, name } of sources.filter((file) => file.role !== "late")) {
    listings.push(h("p.path", name), fileContent(await ask("source", { of, path }), name));
  }
  const choose = (key) => {
    const keys = [...place.compared];
    keys[keys.indexOf(key)] = keys[side];
    keys[side] = key;
    enqueue(() => open({ compared: keys }));
  };
  const names = select(say(side ? "right-student" : "left-student"), place.compared.map((key) => [key, nameOf(key)]), of.student, choose);
  return h("section", h("div.head", names, h("a", { href: addressOf(of.student) }, say("open-submission"))), listings);
}

async function drawComparison(screen) {
  place.compared = place.compared.filter((key) => desk.rows.has(key));
  if (place.compared.length < 2) return open({ screen: "groups" });
  const columns = [await column(0), await column(1)];
  const lines = columns.map((one) => [...one.querySelectorAll(".line")]);
  const bare = (line) => line.textContent.replace(/\s/g, "");
  lines.forEach((own, side) => {
    const theirs = new Set(["", ...lines[1 - side].map(bare)]);
    for (const line of own) line.classList.toggle("differs", !theirs.has(bare(line)));
  });
  const title = h("h1", `${say("copies")} · ${exerciseNamed(place.exercise).title}`);
  return fill(screen, h("div.page.compared", title, h("p.soft", say("compare-lead")), h("div.pair", columns)));
}

export const groupsScreen = { draw: drawGroups };
export const comparisonScreen = { draw: drawComparison };
