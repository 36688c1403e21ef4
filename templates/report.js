"use strict";
const table = document.getElementById("table");
const search = document.getElementById("search");
const more = document.getElementById("more");
const body = table.tBodies[0];
const pageSize = Number(table.dataset.page);
const rows = [...body.rows];
const texts = new Map();
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
let limit = pageSize;

function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function textOf(row) {
  if (!texts.has(row)) texts.set(row, fold([...row.cells].map((cell) => cell.textContent).join(" ")));
  return texts.get(row);
}

// Only the rows on show stay in the page, which keeps a class of thousands quick.
function show() {
  const wanted = fold(search.value).split(/\s+/).filter(Boolean);
  const found = rows.filter((row) => wanted.every((word) => textOf(row).includes(word)));
  const shown = document.createDocumentFragment();
  body.replaceChildren();
  for (const row of found.slice(0, limit)) {
    row.hidden = false;
    shown.append(row);
  }
  body.append(shown);
  more.hidden = found.length <= limit;
  document.getElementById("found").textContent = `${found.length} / ${rows.length}`;
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keys = new Map(rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [row, "order" in cell.dataset ? Number(cell.dataset.order) : cell.textContent];
  }));
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  rows.sort((a, b) => sign * compare(keys.get(a), keys.get(b)));
  show();
}

for (const button of table.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
search.addEventListener("input", () => {
  limit = pageSize;
  show();
});
more.addEventListener("click", () => {
  const next = limit;
  limit += 5 * pageSize;
  show();
  body.rows[next].querySelector("a").focus();
});
show();
