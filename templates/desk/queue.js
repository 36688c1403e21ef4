// All that is open, each with the controls that settle it.
import { button, coded, fill, h, say } from "./dom.js";
import { openDialog } from "./form.js";
import { assignUpload, matterCard } from "./matters.js";
import { queued } from "./server.js";
import { askForScreen, desk, progress } from "./state.js";
import { askForFile, fileContent, uploadTable } from "./uploads.js";

let most = 20;

async function lookAt(file) {
  const content = fileContent(await askForFile(null, file), file.name);
  openDialog(file.name, (close) => [h("div.file", content), h("div.buttons", button(say("close"), close))], "dialog.wide");
}

async function draw(screen) {
  const { kinds, strays, strayCount, copyCount, flags } = await askForScreen("queue", { most });
  const showMore = queued(() => {
    most *= 3;
    return desk.redraw();
  });
  const section = (title, count, ...content) =>
    count > 0 && h("section", h("h2", h("span.count.warn", count), " ", title), content, count > most && button(say("show-more"), showMore));
  const stray = (upload) => uploadTable(upload, { onOpen: lookAt, tools: button(say("assign-upload"), queued(() => assignUpload(upload.from))) });
  const notes = [...desk.course.notes, ...flags];
  const { left } = progress();
  fill(
    screen,
    h(
      "div.page.narrow",
      h("h1", say("screen-open")),
      h("p.soft", say(kinds.length + strayCount > 0 ? "open-lead" : "nothing-open")),
      left > 0 && h("p", h("a", { href: "#mark" }, say("left-to-mark", { count: left }))),
      kinds.map(({ kind, count, matters }) => section(say(`kind-${kind}`), count, matters.map((matter) => matterCard(matter, true)))),
      section(say("strays"), strayCount, desk.start.isAnonymous && h("p.soft", coded(say("strays-hidden"))), strays.map(stray)),
      copyCount > 0 && h("section", h("h2", say("copies")), h("p", h("a", { href: "#groups" }, say("copies-found", { count: copyCount })), " ", say("copies-lead"))),
      notes.length > 0 && h("section", h("h2", say("about-class")), h("ul", notes.map((note) => h("li", coded(note))))),
    ),
  );
}

export const queueScreen = { draw };
