// Elements and words. Text goes into a page as text; only `rendered` takes HTML, and only the server's.

let words = {};

export function setWords(given) {
  words = given;
}

// A message of desk.ftl, without its prefix.
export function say(id, values = {}) {
  const text = words[id][values.count === 1 ? "one" : "other"];
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// h("p.soft", { title: "…" }, "text", child, [more]). Children that are false or empty are left out.
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(rest));
  return element;
}

// For the answers' fields whose names end in `Html`, which the server has escaped.
export function rendered(selector, html) {
  return h(selector, { innerHTML: html });
}

// Replaces an element's content. The focus goes back to the control with the same `data-name`.
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && element !== document.activeElement && document.activeElement;
  element.replaceChildren(...present(children));
  if (!focused || document.activeElement === focused) return;
  const named = focused.dataset.name && element.querySelector(`[data-name="${CSS.escape(focused.dataset.name)}"]`);
  (focused.isConnected ? focused : named || element.closest("[tabindex]"))?.focus({ preventScroll: true });
}

export const keyHint = (key) => key && h("kbd", { "aria-hidden": true }, key);

export function button(label, onclick, { key, kind = "plain", ...more } = {}) {
  const properties = { type: "button", onclick, "data-name": label, "aria-keyshortcuts": key, ...more };
  return h(`button.${kind}`, properties, label, keyHint(key));
}

// `options` are pairs of a value and its label.
export function select(label, options, value, onchange) {
  const choices = options.map(([own, text]) => h("option", { value: own, selected: own === value }, text));
  return h("select", { "aria-label": label, "data-name": label, onchange: (event) => onchange?.(event.target.value) }, choices);
}

// What a message has between backticks is code.
export const coded = (text) => text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? h("code", part) : part));

export const orDash = (points) => points ?? "–";

export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

export const pointsTag = (points) => points !== 0 && h(`span.tag.${points < 0 ? "bad" : "good"}`, signed(points));

export const outOf = (points, most) => [orDash(points), " ", h("span.soft", `/ ${most}`)];

export function sumTable(steps, selector = "table.steps") {
  const row = (step) => h("tr", h("th", { scope: "row" }, step.label), h("td.number", step.value));
  return h(selector, h("tbody", steps.map(row)));
}

// An edit has whole lines, with their line ends.
export function diff({ name, line, before, after }) {
  const side = (selector, sign, text) =>
    text.split(/(?<=\n)/).filter(Boolean).map((own, at) => h(selector, line && h("small", line + at), `${sign} ${own.trim()}`));
  return [name && h("p.path", name), h("pre", side("del.bad", "−", before), side("ins.good", "+", after))];
}

export const isTextField = (element) => element.matches("textarea, input[type=text], input[type=search]");
