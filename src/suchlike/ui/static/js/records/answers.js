// The user's answers about a record or a near miss.

import { query } from "../api.js";
import { dot, h, primary } from "../dom.js";
import { ask, complain, dialog, toast } from "../overlays.js";
import { advance, lessonOf, stepOf, teacherOf } from "../state.js";
import { task } from "../tasks.js";
import { accepted, corrected, rejected } from "./lesson.js";
import { taught, teach } from "./matching.js";
import { identity } from "./questions.js";

// Answers are about what is on the screen, so that must be the present lesson's result.
export function canTeach(doc) {
  if (teacherOf(doc) !== doc) toast(`The example is in ${teacherOf(doc).name}. Change it there, or mark one here.`);
  else if (doc.result.stale) toast("The records are still being found. Try again in a moment.");
  else return true;
}

const settled = (doc, question) => ({ settled: [...stepOf(doc).settled, identity(question)] });

// Asks for the values of a record that could not be read at a place.
function typeRecord(doc, text) {
  const { fields } = lessonOf(doc),
    inputs = fields.map((name) => h("input", { type: "text", "aria-label": name }));
  const onsubmit = (event) => {
    event.preventDefault();
    asking.close();
    const row = inputs.map((input) => input.value.trim().replace(/\s+/g, " ") || null);
    if (row.some(Boolean)) teach(doc, accepted(lessonOf(doc), row));
  };
  const lines = fields.map((name, at) => h(".drafted-field", {}, dot(at), h("span.cut", {}, name), inputs[at]));
  const lead = h(
    "p.faint",
    {},
    "It is too unlike the others to read. Type its values as printed, and leave empty what it lacks.",
  );
  const form = h("form.stack", { onsubmit }, lines, h("", {}, primary("Add this record", null, { type: "submit" })));
  const asking = dialog("What does this record say?", lead, text && h("pre", {}, text), form);
}

export async function acceptAt(doc, mark, miss) {
  if (!canTeach(doc)) return;
  const lesson = lessonOf(doc);
  const found = await task(doc, "Reading it", (signal) => query(doc, "accept", { ...taught(doc), mark }, signal)).catch(
    complain,
  );
  if (!found || lesson !== lessonOf(doc)) return;
  const row = lesson.fields.map((name) => (Object.hasOwn(found, name) ? found[name] : null));
  if (row.filter(Boolean).length < Math.min(2, row.length)) return typeRecord(doc, miss?.text);
  teach(doc, accepted(lesson, row), miss && settled(doc, { miss }));
  toast(
    `Added as an example: ${row
      .filter(Boolean)
      .join(" · ")
      .replace(/(.{90}).+/u, "$1…")}`,
  );
}

export function yes(doc, { record, miss }) {
  if (miss) acceptAt(doc, { box: miss.box }, miss);
  else if (record) advance(doc, settled(doc, { record }));
}

export function no(doc, { record, miss }) {
  if (miss) advance(doc, settled(doc, { miss }));
  else if (record && canTeach(doc)) teach(doc, rejected(lessonOf(doc), record.values));
}

export function setValue(doc, record, field, value) {
  if (value !== record.values[field])
    teach(doc, corrected(lessonOf(doc), record.values, record.values.with(field, value)));
}

export function correct(doc, { record, field = 0 }) {
  if (!record || !canTeach(doc)) return;
  const cell = document.querySelector(".grid [aria-selected=true]") ?? document.querySelector(".grid");
  const note = "Type it as it is printed, or leave it empty. Similar records will follow.";
  const submit = (value) => setValue(doc, record, field, value || null);
  ask(cell.getBoundingClientRect(), `Correct ${doc.result.fields[field]}`, record.values[field] ?? "", submit, {
    note,
  });
}
