// The students beside a submission, searched, filtered and ordered. Only the rows in sight are drawn.
import { fill, h, orDash, say, select } from "./dom.js";
import { addressOf, desk, exerciseIndex, isLeft, keepPlace, place, students } from "./state.js";

const ROW_PIXELS = 32;
const SPARE_ROWS = 10;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });
const lowest = (points) => Number(points ?? -1);

const FILTERS = {
  all: () => true,
  unmarked: (row, at) => isLeft(row.exercises[at]),
  open: (row) => row.open > 0,
  failing: (row, at) => row.exercises[at].hasUpload && row.exercises[at].verdict !== "accepted",
  group: (row, at, group) => group.has(row.key),
};

const ORDERS = {
  class: () => 0,
  name: (a, b) => collator.compare(a.name, b.name),
  lowest: (a, b, at) => lowest(a.exercises[at].points) - lowest(b.exercises[at].points),
  highest: (a, b, at) => lowest(b.exercises[at].points) - lowest(a.exercises[at].points),
};

// The keys that the search and the filter leave, in order, for the exercise at this place.
export function arranged(at) {
  const words = plain(place.search).split(/\s+/).filter(Boolean);
  const group = new Set(place.group);
  const fits = (row) => {
    const text = plain([row.name, row.id, row.team, row.exercises[at].verdict].join(" "));
    return words.every((word) => text.includes(word));
  };
  const rows = students().filter((row) => FILTERS[place.filter](row, at, group) && (words.length === 0 || fits(row)));
  return rows.sort((a, b) => ORDERS[place.order](a, b, at)).map((row) => row.key);
}

let keys = [];
let arrangedFor = null;

// Marking a student moves nobody, or "next" would skip some: only another search, order or class does.
export function listed() {
  const wanted = JSON.stringify([place.search, place.filter, place.order, place.exercise, place.group, students().length]);
  if (wanted !== arrangedFor || !keys.every((key) => desk.rows.has(key))) keys = arranged(exerciseIndex());
  arrangedFor = wanted;
  return keys;
}

const rowsBox = h("ul");
const scroller = h("div.students", { tabIndex: -1, onscroll: drawRows }, rowsBox);
const count = h("p.soft", { role: "status" });

function row(key, at, exercise) {
  const { name, open, exercises } = desk.rows.get(key);
  const own = exercises[exercise];
  const [sign, state] = open > 0 ? ["!", "open"] : !own.hasUpload ? ["–", "absent"] : own.isMarked ? ["✓", "marked"] : ["○", "unmarked"];
  const isCurrent = key === place.student;
  const link = h(
    "a",
    { href: addressOf(key), tabIndex: isCurrent ? 0 : -1, "aria-current": isCurrent || null, "data-name": key, title: name },
    h(`span.sign.${state}`, { role: "img", "aria-label": say(`state-${state}`), title: say(`state-${state}`) }, sign),
    h("span.name", name),
    h("span.soft", orDash(own.points)),
  );
  const item = h("li", link);
  item.style.top = `${at * ROW_PIXELS}px`;
  return item;
}

function drawRows() {
  const first = Math.max(0, Math.floor(scroller.scrollTop / ROW_PIXELS) - SPARE_ROWS);
  const shown = keys.slice(first, first + Math.ceil(innerHeight / ROW_PIXELS) + 2 * SPARE_ROWS);
  const exercise = exerciseIndex();
  fill(rowsBox, shown.map((key, at) => row(key, first + at, exercise)));
}

export function drawList() {
  const top = listed().indexOf(place.student) * ROW_PIXELS;
  rowsBox.style.height = `${keys.length * ROW_PIXELS}px`;
  const isInSight = top >= scroller.scrollTop && top + ROW_PIXELS <= scroller.scrollTop + scroller.clientHeight;
  if (!isInSight) scroller.scrollTop = top - scroller.clientHeight / 2;
  const at = exerciseIndex();
  const left = keys.filter((key) => isLeft(desk.rows.get(key).exercises[at])).length;
  count.textContent = keys.length > 0 ? `${say("students", { count: keys.length })} · ${say("left", { count: left })}` : say("nobody-found");
  drawRows();
}

// `onEnter` is called when Enter is pressed in the search.
export function listPane(onEnter) {
  const change = (name) => (value) => {
    place[name] = value;
    keepPlace();
    drawList();
  };
  const onkeydown = (event) => {
    if (event.key === "Enter") onEnter();
    if (event.key !== "Escape") return;
    event.preventDefault();
    document.getElementById("file").focus();
  };
  const label = say("search");
  const search = h("input", { id: "search", type: "search", value: place.search, placeholder: `${label}  /`, "aria-label": label, autocomplete: "off", onkeydown });
  search.addEventListener("input", () => change("search")(search.value));
  const filters = Object.keys(FILTERS).filter((name) => name !== "group" || place.group.length > 0);
  const choices = [
    select(say("filter"), filters.map((name) => [name, say(`filter-${name}`)]), place.filter, change("filter")),
    select(say("order"), Object.keys(ORDERS).map((name) => [name, say(`order-${name}`)]), place.order, change("order")),
  ];
  return h("nav.list", { "aria-label": say("screen-mark") }, h("div.find", search, choices, count), scroller);
}
