// The frame of the page, and which view fills it.

import { convertedView } from "./converted.js";
import "./divider.js";
import { acceptDrops, choose, close, outlineOf, pick, restore } from "./documents.js";
import { $, empty, fill, h, icon, primary, quiet, refill, tool } from "./dom.js";
import { exportRecords } from "./records/exporting.js";
import { shown } from "./records/matching.js";
import { recordsView } from "./records/view.js";
import { canTravel, keep, onChange, state, travel } from "./state.js";
import { tablesView } from "./tables.js";
import { present } from "./viewer/viewer.js";

// A view gives its `pane`, and may give a `hint`, what to `draw` on a page, and what a `point` or a `press` does.
const VIEWS = { records: ["Records", recordsView], tables: ["Tables", tablesView], text: ["Document", convertedView] };
let view = {};

function switchTheme() {
  const dark = (localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  document.documentElement.dataset.theme = localStorage.theme = dark ? "light" : "dark";
}

function tab(doc) {
  const name = h("span.cut", {}, doc.name.split(/[\\/]/).at(-1));
  const chooser = quiet(name, () => choose(doc), { "aria-current": doc === state.doc, title: doc.name });
  return h(
    ".tab",
    {},
    chooser,
    tool("close", `Close ${doc.name}`, () => close(doc)),
  );
}

function drawHeader(doc) {
  refill($("documents"), state.docs.map(tab), doc && quiet([icon("add"), "Open"], () => pick()));
  const step = (name, label, by) => doc && tool(name, label, () => travel(doc, by), { disabled: !canTravel(doc, by) });
  const exportable = doc?.work.view === "records" && shown(doc).length > 0;
  refill(
    $("tools"),
    step("undo", "Undo", -1),
    step("redo", "Redo", 1),
    tool("theme", "Switch between light and dark", switchTheme),
    exportable && primary([icon("save"), "Export"], () => exportRecords(doc)),
  );
}

function draw() {
  const { doc } = state;
  $("welcome").hidden = Boolean(doc);
  $("workspace").hidden = !doc;
  document.title = doc ? `${doc.name} – suchlike` : "suchlike";
  if (doc) {
    const link = ([name, [label]]) =>
      quiet(label, () => keep(doc, { view: name }), { "aria-current": name === doc.work.view });
    refill($("views"), Object.entries(VIEWS).map(link));
    outlineOf(doc);
    view = VIEWS[doc.work.view][1](doc);
    if ($("view").firstChild !== view.pane) refill($("view"), view.pane);
    $("hint").classList.toggle("urgent", Boolean(view.urgent));
    refill($("hint"), view.hint);
    present(doc, view);
  }
  drawHeader(doc);
}

function press(event) {
  if (!state.doc || event.altKey || event.target.matches("input:is([type=text], [type=number]), select")) return;
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (name !== "z" && name !== "y") return;
    travel(state.doc, name === "y" || event.shiftKey ? 1 : -1);
  } else if ((name === "Enter" && event.target.matches("button")) || !view.press?.(name, event)) return;
  event.preventDefault();
}

function welcome() {
  const lead = h("p.faint", {}, "Show one record, and get all the rest. Your files never leave this computer.");
  const steps = ["Drag over one record", "Check what is doubtful", "Export a spreadsheet"];
  return [
    h("", {}, h("h2", {}, "From a document to a spreadsheet"), lead),
    h(
      ".drop",
      {},
      primary("Choose a PDF or web page", () => pick()),
      h("p.faint", {}, "or drop files anywhere here"),
    ),
    h(
      "ol",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
  ];
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
fill($("welcome"), welcome());
onChange(draw);
acceptDrops();
addEventListener("keydown", press);
addEventListener("hashchange", () => location.reload());
restore().catch(
  (error) => (fill($("welcome"), empty("This page cannot reach your documents", error.message)).hidden = false),
);
