// The records as a grid. Only the rows in sight exist.

import { dot, fill, h, quiet, refill } from "../dom.js";
import { correct } from "./answers.js";
import { choose, chosenOf } from "./choosing.js";
import { fieldMenu, moveField } from "./fields.js";
import { shown } from "./matching.js";
import { isDoubted, isExample } from "./questions.js";

const ROW = 30,
  HEAD = 36,
  NUMBER = 48,
  NARROWEST = 56,
  WIDEST = 220; // pixels
const MOST = 0.8; // the share of a column's values that are never cut short
const SPARE = 10,
  SAMPLE = 200; // rows: drawn beyond the screen, and measured for the columns' widths
const head = h(".head", { role: "row" }),
  body = h(".rows", { role: "rowgroup" });
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
export const grid = h(
  ".grid",
  { role: "grid", tabindex: 0, "aria-label": "Records", onscroll: () => drawRows() },
  head,
  body,
);
let doc, headed, chosen, revealed, dragged;

// For each column: the width that most of its values need, and that which all of them and its name would like.
function widths({ fields, records }) {
  const measure = (text, weight) => ((ruler.font = `${weight} 13px system-ui`), ruler.measureText(text ?? "").width);
  return fields.map((name, at) => {
    const values = records
      .slice(0, SAMPLE)
      .map((each) => each.values[at])
      .filter(Boolean);
    const needs = values.map((value) => measure(value, 400) + 17).sort((a, b) => a - b),
      title = measure(name, 600) + 30;
    const most = Math.max(needs[Math.floor(needs.length * MOST)] ?? 0, Math.min(title, WIDEST / 2), NARROWEST);
    return { least: Math.ceil(Math.min(most, WIDEST)), liked: Math.max(needs.at(-1) ?? 0, title) };
  });
}

function header(name, at) {
  const open = (event) => fieldMenu(doc, at, event.currentTarget.getBoundingClientRect());
  const dragging = { draggable: "true", ondragstart: () => (dragged = at), ondragend: () => (dragged = null) };
  const dropping = {
    ondragover: (event) => dragged != null && event.preventDefault(),
    ondrop: () => dragged != null && moveField(doc, dragged, at),
  };
  return h(
    "",
    { role: "columnheader", ...dropping },
    quiet([dot(at), h("span.cut", {}, name)], open, {
      title: `${name}: rename, move, split, join or drop`,
      "aria-haspopup": true,
      ...dragging,
    }),
  );
}

function row(record, at) {
  const doubted = isDoubted(doc, record),
    example = isExample(doc, record),
    own = record === chosen.record;
  const cell = (value, field) => {
    const selected = own && field === chosen.field;
    return h(
      ".cut",
      { role: "gridcell", title: value, "aria-selected": selected, id: selected && "chosen-cell", "data-field": field },
      value,
    );
  };
  const number = h(
    "",
    { role: "rowheader", title: doubted ? "Doubtful" : example && "An example" },
    `${doubted ? "? " : example ? "★ " : ""}${at + 1}`,
  );
  const classes = `${doubted ? "doubted" : ""} ${own ? "chosen" : ""}`;
  return h("", { role: "row", class: classes, "aria-rowindex": at + 2 }, number, record.values.map(cell));
}

function drawRows() {
  const records = shown(doc),
    first = Math.max(Math.min(Math.floor(grid.scrollTop / ROW), records.length) - SPARE, 0);
  body.style.cssText = `height:${records.length * ROW}px;padding-top:${first * ROW}px`;
  fill(
    body,
    records.slice(first, first + Math.ceil(innerHeight / ROW) + 2 * SPARE).map((record, at) => row(record, first + at)),
  );
}

function revealRow() {
  const at = shown(doc).indexOf(chosen.record),
    { scrollTop, clientHeight } = grid;
  if (revealed === (revealed = `${at} ${chosen.field}`) || at < 0) return;
  grid.scrollTop = Math.min(Math.max(scrollTop, (at + 1) * ROW + HEAD - clientHeight + 2), at * ROW);
  drawRows();
  grid.querySelector("#chosen-cell")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function drawGrid(present) {
  if (doc !== present) grid.scrollTo(0, 0);
  ((doc = present), (chosen = chosenOf(doc)));
  if (headed !== doc.result) {
    const columns = widths((headed = doc.result)),
      total = columns.reduce((sum, each) => sum + each.least, NUMBER);
    grid.style.cssText = `--width:${total}px;--columns:${NUMBER}px ${columns.map((each) => `minmax(${each.least}px,${each.liked}fr)`).join(" ")}`;
    refill(head, h("", { role: "columnheader", "aria-label": "Number" }), doc.result.fields.map(header));
  }
  grid.classList.toggle("stale", Boolean(doc.result.stale));
  grid.setAttribute("aria-busy", Boolean(doc.result.stale || !doc.result.misses));
  grid.setAttribute("aria-rowcount", shown(doc).length + 1);
  grid.setAttribute("aria-activedescendant", chosen.record ? "chosen-cell" : "");
  drawRows();
  queueMicrotask(revealRow); // once the card under it has its height
}

export function moveInGrid(down, right) {
  const records = shown(doc),
    { record, field = 0 } = chosen;
  const next = record ? (records[records.indexOf(record) + down] ?? record) : records[0];
  if (next) choose(doc, next, field + right in next.values ? field + right : field);
}

// Rows are drawn anew on each click, so the browser sees no double click on any one of them.
body.addEventListener("mousedown", (event) => {
  const line = event.target.closest("[role=row]");
  if (!line) return;
  event.preventDefault();
  grid.focus();
  choose(doc, shown(doc)[line.ariaRowIndex - 2], Number(event.target.dataset.field ?? 0));
});
body.addEventListener("mouseup", (event) => event.detail === 2 && setTimeout(() => correct(doc, chosen)));
