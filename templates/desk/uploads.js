// Uploads as they came: the list of their files, and any one of them.
import { button, h, rendered, say } from "./dom.js";
import { pdfFrame } from "./pdf.js";
import { ask, queued } from "./server.js";

// A PDF goes to the browser's own viewer and an image into an `img`; anything else is text, or a download.
export function fileContent({ kind, linesHtml, leftOut, address }, name) {
  const source = address && address + encodeURIComponent(name.split("/").at(-1));
  const download = source && h("a", { href: source, download: "" }, say("download"));
  if (kind === "pdf") return pdfFrame(source, name);
  if (kind === "image") return h("div.picture", h("img", { alt: name, src: source }));
  if (kind === "other") return h("p.empty", say("cannot-show"), " ", download);
  if (!linesHtml) return h("p.empty", say("empty-file"));
  return h("div", rendered("div.listing", linesHtml), leftOut > 0 && h("p.empty", say("lines-left-out", { count: leftOut }), " ", download));
}

// `of` is the submission, or null for an upload that is nobody's.
export const askForFile = (of, { digest, path }) => ask("file", { of, digest, path });

export function uploadTable(upload, { onOpen, onAssign, tools }) {
  const row = (file) =>
    h(
      "tr",
      h("th", { scope: "row" }, button(file.name, queued(() => onOpen(file)), { kind: "link" })),
      h("td.number.soft", file.size),
      onAssign && h("td", file.exercises.join(", ") || h("span.tag.warn", say("unmatched"))),
      onAssign && h("td.number", button(say("assign-file"), queued(() => onAssign(file)), { kind: "link", ariaLabel: `${say("assign-file")} ${file.name}` })),
    );
  return h(
    "div.upload",
    h("div.head", h("p", h("b", upload.label), upload.time && h("span.soft", ` · ${upload.time}`)), tools),
    upload.notes.map((note) => h("p.note.warn", note)),
    h("table", h("tbody", upload.files.map(row))),
  );
}
