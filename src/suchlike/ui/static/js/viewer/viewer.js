// The pages on the left. Only those near the screen exist, so that any number scroll alike.

import { $, empty, fill, h, quiet, svg, tool } from "../dom.js";
import { changed } from "../state.js";
import { pdfSurface } from "./pdf.js";
import { listen } from "./pointing.js";
import { turnsOf, upright, uprightSize } from "./turning.js";
import { webSurface } from "./web.js";

const GAP = 16,
  FOOT = 72,
  AHEAD = 500; // pixels: round a page, under the last, and drawn beyond the screen
const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4]; // times the width that fits
const scroller = $("scroller"),
  sheets = new Map();
const pageInput = h("input", {
  type: "number",
  min: 1,
  "aria-label": "Page",
  onchange: () => goTo(Number(pageInput.value)),
});
let doc,
  surface,
  view,
  turns,
  scale = 1,
  tops = [];

export function box(classes, [, x0, top, x1, bottom], properties) {
  return svg(`rect.${classes}`, {
    x: x0 - 1,
    y: top - 0.5,
    width: x1 - x0 + 2,
    height: bottom - top + 1,
    rx: 1.5,
    ...properties,
  });
}

const pageAt = (y) =>
  Math.max(
    tops.findLastIndex((top) => top - GAP <= y),
    0,
  ) + 1;
export const goTo = (page) => tops[page - 1] && (scroller.scrollTop = tops[page - 1] - GAP);

function pagesWithin(margin) {
  const first = pageAt(scroller.scrollTop - margin),
    last = pageAt(scroller.scrollTop + scroller.clientHeight + margin);
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

export const visiblePages = () => pagesWithin(0);

// Scrolls a box onto the screen, unless it is there.
export function reveal(place) {
  const [page, x0, top, x1, bottom] = upright(doc, place);
  const { scrollTop, scrollLeft, clientHeight, clientWidth, scrollWidth } = scroller;
  const y = tops[page - 1] + top * scale,
    x = (scrollWidth - uprightSize(doc, page)[0] * scale) / 2 + x0 * scale;
  if (y < scrollTop || y + (bottom - top) * scale > scrollTop + clientHeight - FOOT)
    scroller.scrollTop = y - clientHeight / 3;
  if (x < scrollLeft || x + (x1 - x0) * scale > scrollLeft + clientWidth) scroller.scrollLeft = x - clientWidth / 4;
}

function sheetOf(page) {
  const [content, marks, focus, pointer] = [surface.content(), svg("g"), svg("g.focus"), svg("g")];
  const overlay = svg("svg", { "aria-hidden": true }, marks, focus, pointer);
  const paper = h(".paper", {}, content, overlay),
    element = h(".sheet", { "data-page": page }, paper);
  const outline = (place) => fill(pointer, place && view.point && box("pointer", place));
  listen(element, page, doc, { outline, point: (pointed) => view.point?.(pointed) });
  $("sheets").append(element);
  return { element, paper, content, overlay, marks, focus };
}

function place(sheet, page) {
  const [width, height] = surface.sizes[page - 1];
  const sized = ([across, down]) => `width:${across * scale}px;height:${down * scale}px`;
  sheet.element.style.cssText = `top:${tops[page - 1]}px;${sized(uprightSize(doc, page))}`;
  sheet.paper.style.cssText = `rotate:${-90 * turnsOf(doc, page)}deg;${sized([width, height])}`;
  sheet.overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  if (sheet.scale !== scale) surface.scaled(sheet.content, page, (sheet.scale = scale));
}

// A view hands over a new `marks` function only when the marks have changed.
function decorate(sheet, page) {
  if (sheet.marked !== view.marks) fill(sheet.marks, (sheet.marked = view.marks)?.(page));
  fill(sheet.focus, view.focus?.(page));
}

function scrolled() {
  if (!surface) return;
  const near = pagesWithin(AHEAD);
  for (const [page, sheet] of sheets) if (!near.includes(page)) (sheet.element.remove(), sheets.delete(page));
  for (const page of new Set([...visiblePages(), ...near])) {
    if (!sheets.has(page)) decorate(sheets.set(page, sheetOf(page)).get(page), page);
    place(sheets.get(page), page);
  }
  if (document.activeElement !== pageInput) pageInput.value = pageAt(scroller.scrollTop + scroller.clientHeight / 3);
  sessionStorage[doc.key] = scroller.scrollTop / scroller.scrollHeight;
}

// The width that fits is that of most pages, so that one fold-out does not shrink the rest.
function layOut() {
  if (!surface || !scroller.clientWidth) return;
  const sizes = surface.sizes.map((_, at) => uprightSize(doc, at + 1));
  const widths = sizes.map(([width]) => width).sort((a, b) => a - b),
    share = Number(sessionStorage[doc.key] ?? 0);
  scale = (doc.zoom * (scroller.clientWidth - 2 * GAP)) / widths[widths.length >> 1];
  let y = GAP;
  tops = sizes.map(([, height]) => (y += height * scale + GAP) - height * scale - GAP);
  $("sheets").style.cssText = `height:${y + FOOT}px;width:${Math.floor(widths.at(-1) * scale + 2 * GAP)}px`;
  scroller.scrollTop = share * scroller.scrollHeight;
  if (doc.zoom === 1) scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
  scrolled();
}

function zoom(by) {
  doc.zoom = by ? (ZOOMS[ZOOMS.indexOf(doc.zoom) + by] ?? doc.zoom) : 1;
  layOut();
}

function surfaceOf(own, { sizes, markup }) {
  if (sizes) return pdfSurface(own, sizes);
  return webSurface(markup, () => {
    own.measured = {}; // a new identity, since the places of values may have moved
    layOut();
    changed();
  });
}

export function present(chosen, chosenView) {
  view = chosenView;
  if (chosen !== doc || !surface) {
    const { value, error } = (doc = chosen).outline;
    surface = value && (doc.surface ??= surfaceOf(doc, value));
    doc.zoom ??= 1;
    sheets.clear();
    fill($("sheets"), !surface && empty(error ? "No pages to show" : "Opening…")).style.cssText = "";
    const pager = surface?.sizes.length > 1 && h("label", {}, "Page ", pageInput, ` of ${surface.sizes.length}`);
    const tools = [
      tool("less", "Zoom out", () => zoom(-1)),
      quiet("Fit", () => zoom(0)),
      tool("add", "Zoom in", () => zoom(1)),
    ];
    fill($("zoom"), surface && [pager, tools]);
    layOut();
  }
  if (turns !== (turns = doc.reading?.value?.turns)) layOut();
  sheets.forEach(decorate);
}

scroller.addEventListener("scroll", scrolled, { passive: true });
new ResizeObserver(layOut).observe(scroller);
