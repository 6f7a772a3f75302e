// The view of a PDF as headings, paragraphs, lists and tables.

import { request, stem } from "./api.js";
import { button, empty, h, icon } from "./dom.js";
import { sealed } from "./sealed.js";
import { load, save } from "./tasks.js";
import { waiting } from "./waiting.js";

const FORMS = [
  ["HTML", "html", "html"],
  ["Markdown", "markdown", "md"],
  ["JSON", "json", "json"],
];

function pane(doc, markup) {
  const saver = ([label, form, suffix]) =>
    button([icon("save"), label], () => save(doc, "convert", { form }, `${stem(doc)}.${suffix}`, "views"));
  const frame = sealed(markup, "The converted document", "html { font-size: 14px } a { pointer-events: none }");
  frame.className = "converted";
  return h(".pane", {}, h(".bar", {}, h("h2.grow", {}, "In reading order"), FORMS.map(saver)), frame);
}

export function convertedView(doc) {
  if (doc.outline.value?.medium === "html") {
    return { pane: empty("This is a web page already", "Open a PDF to turn it into HTML, Markdown or JSON.") };
  }
  const convert = async (signal) => (await request(doc, "convert", { form: "html" }, signal)).text();
  const own = load(doc, "conversion", "Converting", convert, { lane: "views" });
  const hint = "The document’s headings, paragraphs, lists and tables are on the right.";
  return { hint, pane: waiting(doc, "conversion", "Converting…") ?? (own.pane ??= pane(doc, own.value)) };
}
