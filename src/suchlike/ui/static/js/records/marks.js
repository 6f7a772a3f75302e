// What is drawn on the pages: every value in its field's colour, the near misses, and the chosen record.

import { colour, svg } from "../dom.js";
import { stepOf } from "../state.js";
import { box } from "../viewer/viewer.js";
import { shown } from "./matching.js";
import { isDoubted, openMisses } from "./questions.js";

export const boxesOf = (doc, record, field) => (record.places[field] ?? []).flatMap(doc.surface.boxes);

// By page: each `box`, with its `record` and `field` or its `miss`. Context is there once, for its first record.
function gather(doc) {
  const pages = new Map();
  const put = (mark) => {
    const marks = pages.get(mark.box[0]) ?? pages.set(mark.box[0], new Map()).get(mark.box[0]);
    if (marks.has(`${mark.box}`)) marks.get(`${mark.box}`).shared = true;
    else marks.set(`${mark.box}`, mark);
  };
  for (const record of doc.glimpse ?? shown(doc)) {
    record.places.forEach((_, field) =>
      boxesOf(doc, record, field).forEach((place) => put({ box: place, record, field })),
    );
  }
  for (const miss of openMisses(doc)) doc.surface.boxes(miss.place).forEach((place) => put({ box: place, miss }));
  const on = (page) => [...(pages.get(page)?.values() ?? [])];
  const shape = ({ box: place, record, field, miss, shared }) =>
    miss
      ? box(miss.unclaimed ? "miss.unclaimed" : "miss", place)
      : box(!shared && isDoubted(doc, record) ? "value.doubted" : "value", place, { style: colour(field) });
  return { on, draw: (page) => on(page).map(shape) };
}

export function marksOf(doc) {
  const causes = [shown(doc), doc.glimpse, doc.result?.misses, stepOf(doc).settled, doc.measured];
  if (!doc.marks?.causes.every((cause, at) => cause === causes[at])) doc.marks = { causes, ...gather(doc) };
  return doc.marks;
}

// The match as a graph: a node for each value, and an edge to the next in reading order.
function graph(boxes) {
  const nodes = boxes
    .map(([, x, top, , bottom]) => [x - 3, (top + bottom) / 2])
    .sort((a, b) => Math.round((a[1] - b[1]) / 4) || a[0] - b[0]);
  const path = (classes, d) => svg(`path.${classes}`, { d, fill: "none" });
  const arc = ([x, y], at) =>
    at ? `Q${(x + nodes[at - 1][0]) / 2},${(y + nodes[at - 1][1]) / 2 - 16} ${x},${y}` : `M${x},${y}`;
  return [path("edge", nodes.map(arc).join("")), path("node", nodes.map((node) => `M${node}h0`).join(""))];
}

export function focusOn(doc, page, { record, field, miss }) {
  const here = (boxes) => boxes.filter((each) => each[0] === page);
  if (miss) return here(doc.surface.boxes(miss.place)).map((each) => box("ring.strong", each));
  const fields = record?.places.map((_, at) => here(boxesOf(doc, record, at))) ?? [];
  const rings = fields.map((boxes, at) => boxes.map((each) => box(at === field ? "ring.strong" : "ring", each)));
  return [rings, doc.explaining && graph(fields.flatMap((boxes) => boxes.slice(0, 1)))];
}
