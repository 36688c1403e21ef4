"use strict";
const table = document.getElementById("table");
const search = document.getElementById("search");
const more = document.getElementById("more");
const body = table.tBodies[0];
const pageSize = Number(table.dataset.page);
const rows = [...body.rows];
const texts = new Map();
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
// Kept while the tab lives, so that the search and the order are there on return from a student's page.
const placeKey = `place ${location.pathname}`;
const place = JSON.parse(sessionStorage.getItem(placeKey)) ?? { search: "", column: null, sign: 1, limit: pageSize };
let found = rows;

function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function textOf(row) {
  if (!texts.has(row)) texts.set(row, fold([...row.cells].map((cell) => cell.textContent).join(" ")));
  return texts.get(row);
}

// Only the rows on show stay in the page, which keeps a class of thousands quick.
function show() {
  const wanted = fold(place.search).split(/\s+/).filter(Boolean);
  found = rows.filter((row) => wanted.every((word) => textOf(row).includes(word)));
  const shown = document.createDocumentFragment();
  body.replaceChildren();
  for (const row of found.slice(0, place.limit)) {
    row.hidden = false;
    shown.append(row);
  }
  body.append(shown);
  more.hidden = found.length <= place.limit;
  sessionStorage.setItem(placeKey, JSON.stringify(place));
  document.getElementById("found").textContent = `${found.length} / ${rows.length}`;
}

function sort() {
  const { column, sign } = place;
  if (column === null) return;
  const heading = table.tHead.rows[0].cells[column];
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keys = new Map(rows.map((row) => {
    const cell = row.cells[column];
    return [row, "order" in cell.dataset ? Number(cell.dataset.order) : cell.textContent];
  }));
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  rows.sort((a, b) => sign * compare(keys.get(a), keys.get(b)));
}

for (const button of table.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    const column = button.parentElement.cellIndex;
    place.sign = place.column === column ? -place.sign : 1;
    place.column = column;
    sort();
    show();
  });
}
search.addEventListener("input", () => {
  place.search = search.value;
  place.limit = pageSize;
  show();
});
more.addEventListener("click", () => {
  const next = place.limit;
  place.limit += 5 * pageSize;
  show();
  body.rows[next].querySelector("a").focus();
});
// Next and previous on a student's page go through the list that the link was in.
document.addEventListener("click", (event) => {
  const link = event.target.closest("main a");
  if (!link) return;
  const links = body.contains(link) ? found.map((row) => row.querySelector("a")) : link.closest("details").querySelectorAll("a");
  sessionStorage.setItem("route", JSON.stringify([...new Set([...links].map((one) => one.href))]));
});
search.value = place.search;
sort();
show();
// A student's page names itself in the link back.
const cameFrom = [...body.querySelectorAll("a")].find((link) => location.hash === `#from=${link.getAttribute("href")}`);
cameFrom?.focus();
