// Mend and rerun: the fix that was found, or an edited copy of the program.
import { diff, h, say, select } from "./dom.js";
import { number, openForm } from "./form.js";
import { ask } from "./server.js";

function mendOptions(students, exercise, earlier, edited) {
  return {
    fields: [
      { name: "reason", label: say("mend-reason"), kind: "words", value: earlier?.reason, isRequired: true },
      { name: "deduction", label: say("deduction"), kind: "number", value: String(earlier?.deduction ?? 1) },
    ],
    preview: say("run-cases"),
    propose: ({ reason, deduction }) => ({
      students,
      action: { do: "mend", exercise, reason, deduction: Math.abs(number(deduction)) },
      edited: edited?.(),
    }),
  };
}

// Each student gets the fix that was found for their own program. An earlier mend is never replaced.
export function acceptFix(students, exercise, example) {
  const options = mendOptions(students, exercise);
  return openForm(say("accept-fix"), {
    ...options,
    propose: (values) => ({ ...options.propose(values), shown: null }),
    draft: ["fix", students[0], exercise],
    above: [h("p.soft", say("mend-lead")), students.length > 1 && example?.edits.map(diff)],
    isReady: students.length === 1,
  });
}

// Edits are numbered by the lines of the upload, so the last is made first.
function withEdits(text, edits) {
  const split = (whole) => whole.split(/(?<=\n)/).filter(Boolean);
  const lines = split(text);
  for (const { line, before, after } of edits.toSorted((a, b) => b.line - a.line)) lines.splice(line - 1, split(before).length, after);
  return lines.join("");
}

// Opens at `cursor`, and with the edits of an earlier mend.
export async function editCopy(submission, students, cursor) {
  const { student, exercise, mend } = submission;
  const sources = submission.sources.filter((file) => file.role !== "late");
  if (sources.length === 0) throw new Error(say("nothing-to-mend"));
  const own = {};
  const starting = {};
  for (const { path } of sources) {
    own[path] = (await ask("source-text", { of: { student, exercise }, path })).text;
    starting[path] = withEdits(own[path], mend?.edits.filter((edit) => edit.path === path) ?? []);
  }
  // What is typed is kept by the file's version, so that it is never laid over another upload.
  const extra = {};
  const textOf = (file) => extra[file.version] ?? starting[file.path];
  const edited = () => {
    const changed = sources.filter((file) => textOf(file) !== own[file.path]);
    if (changed.length === 0) throw new Error(say("nothing-edited"));
    return Object.fromEntries(changed.map((file) => [file.path, textOf(file)]));
  };

  let current = sources.find((file) => file.path === cursor?.file) ?? sources[0];
  const numbers = h("pre", { "aria-hidden": true });
  const area = h("textarea", { name: "program", spellcheck: false, wrap: "off", "aria-label": say("mend-copy") });
  const renumber = () => {
    numbers.textContent = `${area.value.split("\n").map((_, at) => at + 1).join("\n")}\n\n`;
    numbers.scrollTop = area.scrollTop;
  };
  const show = (file) => {
    current = file;
    area.value = textOf(file);
    renumber();
  };
  area.addEventListener("scroll", renumber);
  area.addEventListener("input", () => {
    extra[current.version] = area.value;
    renumber();
  });
  const chooser = select(say("file"), sources.map((file) => [file.path, file.name]), current.path, (path) => show(sources.find((file) => file.path === path)));
  chooser.classList.add("aside");

  await openForm(say("mend"), {
    ...mendOptions(students, exercise, mend, edited),
    draft: ["mend", student, exercise],
    extra,
    isWide: true,
    above: [h("div.head", h("p.soft", say("mend-lead")), chooser), h("div.editor", numbers, area)],
  });
  show(current);
  const line = current.path === cursor?.file ? cursor.line : 1;
  const end = area.value.split("\n").slice(0, line).join("\n").length;
  area.setSelectionRange(end, end);
  area.scrollTop = (line - 5) * parseFloat(getComputedStyle(area).lineHeight);
}
