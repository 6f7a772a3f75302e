// The view of a document's tables, whose attribute rows and columns can be corrected.

import { query, stem } from "./api.js";
import { button, checkbox, counted, empty, h, icon, primary, quiet, tool } from "./dom.js";
import { complain, menu } from "./overlays.js";
import { advance, changed, keep, state, stepOf } from "./state.js";
import { load, save } from "./tasks.js";
import { box, reveal, visiblePages } from "./viewer/viewer.js";
import { waiting } from "./waiting.js";

const FIRST_ROWS = 200; // more are drawn on request
const kindOf = (doc, table) => stepOf(doc).tables[table.index]?.kind ?? table.kind;
const toggled = (lines, line) =>
  lines.includes(line) ? lines.filter((each) => each !== line) : [...lines, line].sort((a, b) => a - b);

// The chosen table with the user's labels. Until it comes, the one before stays.
function fetched(doc, index) {
  const details = { index, labels: stepOf(doc).tables[index] },
    wanted = JSON.stringify(details);
  if (doc.wantedTable !== wanted) {
    doc.wantedTable = wanted;
    query(doc, "table", details).then((table) => {
      if (doc.wantedTable !== wanted) return;
      const unseen = !table.boxes.some(([page]) => visiblePages().includes(page));
      if (doc === state.doc && doc.table?.index !== index && table.boxes.length && (unseen || doc.table))
        reveal(table.boxes[0]);
      doc.table = table;
      changed();
    }, complain);
  }
  return doc.table;
}

function label(doc, { index, kind, attribute_rows, attribute_cols }, changes) {
  advance(doc, { tables: { ...stepOf(doc).tables, [index]: { kind, attribute_rows, attribute_cols, ...changes } } });
}

function grid(doc, table) {
  const [height, width] = table.shape,
    count = doc.wholeTable === table.index ? height : Math.min(height, FIRST_ROWS);
  const toggle = (lines, noun, line) =>
    h(
      "th",
      {},
      quiet(`${line + 1}`, () => label(doc, table, { kind: "data", [lines]: toggled(table[lines], line) }), {
        "aria-label": `${noun} ${line + 1} holds labels`,
        "aria-pressed": table[lines].includes(line),
      }),
    );
  const rows = Array.from({ length: count }, (_, row) => h("tr", {}, toggle("attribute_rows", "Row", row)));
  const free = Array(width).fill(0); // for each column, the first row that no cell so far covers
  const cells = table.cells
    .map((cell, at) => ({ ...cell, role: table.roles[at] }))
    .sort((a, b) => a.row - b.row || a.col - b.col);
  cells.forEach(({ row, col, rowspan, colspan, text, role, box: place }) => {
    if (row >= count) return;
    free.slice(0, col).forEach((first, hole) => first <= row && (rows[row].append(h("td")), (free[hole] = row + 1)));
    free.fill(row + rowspan, col, col + colspan);
    rows[row].append(h("td", { rowspan, colspan, class: role, onclick: () => place && reveal(place) }, text));
  });
  const head = h(
    "tr",
    {},
    h("th"),
    free.map((_, col) => toggle("attribute_cols", "Column", col)),
  );
  const more =
    count < height && quiet(`Show all ${counted(height, "row")}`, () => ((doc.wholeTable = table.index), changed()));
  const { scrollTop = 0, scrollLeft = 0 } = document.querySelector(`.table[data-index="${table.index}"]`) ?? {};
  const element = h(".table", { "data-index": table.index }, h("table", {}, head, rows), more);
  queueMicrotask(() => element.scrollTo(scrollLeft, scrollTop));
  return element;
}

function exports(doc, table, listed, place) {
  const labels = stepOf(doc).tables,
    checked = Object.keys(labels).map(Number);
  const data = listed.filter((each) => kindOf(doc, each) === "data").map((each) => each.index);
  const saver = (form, indexes, name) => () =>
    save(doc, "exporttables", { form, indexes, labels }, `${stem(doc)}-${name}`, "views");
  menu(place, [
    ["This table as CSV", saver("csv", [table.index], `${table.index}.csv`)],
    data.length > 0 && [`${counted(data.length, "table")} as an Excel workbook`, saver("xlsx", data, "tables.xlsx")],
    checked.length
      ? [`${counted(checked.length, "checked table")} as training data`, saver("training", checked, "training.jsonl")]
      : h("p.faint", {}, "Correct or confirm a table to export it as training data."),
  ]);
}

function chooser(doc, listed, chosen) {
  const at = listed.indexOf(chosen),
    go = (to) => keep(doc, { table: listed[to].index });
  const name = ({ shape, page, caption }, place) =>
    [`Table ${place + 1} of ${listed.length}`, page && `page ${page}`, shape.join(" × "), caption]
      .filter(Boolean)
      .join(" · ");
  const options = listed.map((each, place) => h("option", { selected: each === chosen }, name(each, place)));
  return [
    h("select.grow", { "aria-label": "Table", onchange: (event) => go(event.target.selectedIndex) }, options),
    tool("left", "Previous table", () => go(at - 1), { disabled: at === 0 }),
    tool("right", "Next table", () => go(at + 1), { disabled: at === listed.length - 1 }),
  ];
}

// At first, the table that is in sight.
function nearest(doc, listed) {
  const found = listed.findLast((each) => each.page && each.page <= visiblePages()[0]) ?? listed[0];
  const first = listed.find((each) => each.page === found.page);
  doc.work.table = first.index;
  return first;
}

export function tablesView(doc) {
  const all = load(doc, "tables", "Finding tables", (signal) => query(doc, "tables", {}, signal), {
    lane: "views",
  }).value;
  if (!all) return { pane: waiting(doc, "tables", "Finding tables…") };
  const listed = all.filter((each) => doc.work.layout || each.kind === "data" || stepOf(doc).tables[each.index]);
  const layout =
    all.some((each) => each.kind !== "data") &&
    checkbox("List layout tables too", doc.work.layout, (on) => keep(doc, { layout: on }));
  if (!listed.length) {
    const back = primary("Mark a record instead", () => keep(doc, { view: "records" }));
    return { pane: empty("No tables of data", "Lists, cards and other repeated things are records.", back, layout) };
  }
  const chosen = listed.find((each) => each.index === doc.work.table) ?? nearest(doc, listed);
  const table = fetched(doc, chosen.index);
  if (!table) return { pane: empty("Reading the table…") };
  const checked = table.index in stepOf(doc).tables,
    lines = { attribute_rows: [], attribute_cols: [] };
  const exporter = primary([icon("save"), "Export"], (event) =>
    exports(doc, table, listed, event.currentTarget.getBoundingClientRect()),
  );
  const verdicts = [
    button([checked && icon("check"), checked ? "Checked" : "This is right"], () => label(doc, table), {
      "aria-pressed": checked,
    }),
    checkbox("Only layout, not data", table.kind !== "data", (on) =>
      label(doc, table, { kind: on ? "layout" : "data", ...lines }),
    ),
  ];
  return {
    hint: "Shaded cells are labels. Click a row’s or column’s number to change that.",
    pane: h(
      ".pane",
      {},
      h(".bar", {}, chooser(doc, listed, chosen), exporter),
      h(".bar", { style: "gap:16px;padding-top:0" }, verdicts, layout),
      grid(doc, table),
    ),
    focus: (page) => table.boxes.filter((each) => each[0] === page).map((each) => box("ring.strong", each)),
  };
}
