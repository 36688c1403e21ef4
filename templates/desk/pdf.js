// A PDF in the browser's own viewer. That takes every key once it has the focus, and no page can scroll it.
import { h, say } from "./dom.js";

const pageAddress = (address, page) => `${address}#page=${page}&navpanes=0&view=FitH`;

export function pdfFrame(address, title, page = 1) {
  return h("iframe", { title, src: pageAddress(address, page), "data-page": page });
}

// For the desk's keys the frame is made as tall as a sheet, and `box` scrolls. Past its edge the page turns.
export function scrollPdf(box, pixels) {
  const frame = box.querySelector("iframe");
  frame.classList.add("sheet");
  const isAtEdge = pixels > 0 ? box.scrollTop + box.clientHeight >= box.scrollHeight - 1 : box.scrollTop < 1;
  const page = Number(frame.dataset.page) + Math.sign(pixels);
  if (!isAtEdge || page < 1) return box.scrollBy(0, pixels);
  const turned = pdfFrame(frame.src.split("#")[0], frame.title, page);
  turned.classList.add("sheet");
  frame.replaceWith(turned);
  return box.scrollTo(0, pixels > 0 ? 0 : box.scrollHeight);
}

// Says when the viewer has the keys. They go back to `box` as soon as the pointer leaves it.
export function pdfFocusHint(box) {
  const hint = h("span.tag.warn", { hidden: true, role: "status" });
  const hasKeys = () => box.contains(document.activeElement) && document.activeElement.matches("iframe");
  const update = () => Object.assign(hint, { hidden: !hasKeys(), textContent: say("pdf-has-keys") });
  addEventListener("blur", () => setTimeout(() => box.isConnected && update()));
  addEventListener("focusin", () => (hint.hidden = true));
  addEventListener("pointermove", () => hasKeys() && box.focus({ preventScroll: true }));
  return hint;
}
