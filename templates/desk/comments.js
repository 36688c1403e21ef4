// Comments: giving one, new or from the list, and changing one for everybody who has it.
import { button, fill, h, pointsTag, say } from "./dom.js";
import { decisionForm, number, openDialog, openForm } from "./form.js";

const MOST_SUGGESTED = 6;

function commentFields({ text = "", points = 0 } = {}) {
  const signs = [["-", say("deduct")], ["+", say("add")]];
  return [
    { name: "text", label: say("comment"), kind: "words", value: text, isRequired: true },
    { name: "points", label: say("points"), kind: "number", value: points ? String(Math.abs(points)) : "", placeholder: "0" },
    { name: "sign", label: say("effect"), kind: "select", options: signs, value: points > 0 ? "+" : "-" },
  ];
}

// The list of effects follows a sign that is typed.
addEventListener("input", ({ target }) => {
  const sign = target.name === "points" && target.form.elements.sign;
  if (sign && /^\s*[-+−]/.test(target.value)) sign.value = target.value.includes("+") ? "+" : "-";
});

// A sign that is typed counts before the one that is selected.
function pointsOf({ points, sign }) {
  if (!points.trim()) return 0;
  const isSigned = /^[-+−]/.test(points.trim());
  return (isSigned || sign === "+" ? number(points) : -number(points)) || 0;
}

// `saved` are the exercise's comments. One of them is given again where its text and points are in the form.
export function commentForm({ students, exercise, place, saved, draft, onClose }) {
  const suggestions = h("ul.suggestions", { "aria-label": say("saved-comments") });
  const propose = (values) => {
    const [text, points] = [values.text.trim(), pointsOf(values)];
    const same = saved.find((one) => one.text === text && one.points === points);
    return { students, action: { do: "comment", exercise, comment: same?.id ?? "", text, points, place } };
  };
  const preview = students.length > 1 && !place ? say("preview") : undefined;
  const form = decisionForm({ draft, fields: commentFields(), propose, preview, below: suggestions, onClose });
  const { text } = form.elements;

  const choose = (comment) => {
    for (const { name, value } of commentFields(comment)) form.elements[name].value = value;
    text.focus();
    form.elements.points.dispatchEvent(new Event("input", { bubbles: true }));
    form.requestSubmit();
  };
  const suggest = () => {
    const words = text.value.toLowerCase().split(/\s+/);
    const fitting = saved.filter((one) => words.every((word) => one.text.toLowerCase().includes(word)));
    const item = (one) => h("li", h("button", { type: "button", onclick: () => choose(one) }, h("span", one.text), pointsTag(one.points)));
    fill(suggestions, fitting.length > 0 && h("li.soft", say("reuse-comment")), fitting.slice(0, MOST_SUGGESTED).map(item));
  };
  form.addEventListener("keydown", (event) => {
    const stops = [text, ...suggestions.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isWriting = event.target === text && text.selectionEnd < text.value.length;
    const next = stops.includes(event.target) && !isWriting && stops[stops.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  text.addEventListener("input", suggest);
  suggest();
  return form;
}

export function openCommentDialog(title, options) {
  openDialog(title, (onClose) => commentForm({ ...options, onClose })).querySelector("textarea").focus();
}

export function editComment(comment) {
  return openForm(say("edit-comment"), {
    draft: ["edit-comment", comment.id],
    above: h("p.soft", say("edit-comment-lead")),
    fields: commentFields(comment),
    preview: say("preview"),
    propose: (values) => ({ action: { do: "edit-comment", comment: comment.id, text: values.text.trim(), points: pointsOf(values) } }),
  });
}

export function commentCard(comment, { where, onEdit, onRemove }) {
  const named = (label, onclick) => button(label, onclick, { kind: "link", ariaLabel: `${label}: ${comment.text}` });
  const tools = h("span.tools", where, h("span.soft", comment.by.marker), named(say("edit"), onEdit), named(say("remove"), onRemove));
  return h("div.remark", h("span.words", comment.text), pointsTag(comment.points), tools);
}
