// The record or near miss that the user is looking at. It is kept as a place in a list, so it outlasts a correction.

import { changed } from "../state.js";
import { reveal } from "../viewer/viewer.js";
import { boxesOf } from "./marks.js";
import { shown } from "./matching.js";
import { questionsOf } from "./questions.js";

export function chosenOf(doc) {
  if (doc.reviewing == null) {
    const record = shown(doc)[doc.chosen?.row];
    return record ? { record, field: Math.min(doc.chosen.field, record.values.length - 1) } : {};
  }
  const questions = questionsOf(doc),
    at = Math.min(doc.reviewing, questions.length - 1);
  return at < 0 ? {} : { ...questions[at], at, of: questions.length, field: doc.chosen?.field };
}

export function choose(doc, record, field) {
  const staying = doc.reviewing != null && chosenOf(doc).record === record;
  Object.assign(doc, { chosen: { row: shown(doc).indexOf(record), field }, reviewing: staying ? doc.reviewing : null });
  changed();
}

export function review(doc, at) {
  Object.assign(doc, { chosen: null, reviewing: at });
  changed();
}

// Brings a new choice into sight on the pages. Without a field, the last value stands for the record: context comes first.
export function revealChosen(doc, { record, field, miss }) {
  const own =
    record &&
    [...record.places.keys()]
      .map((at) => boxesOf(doc, record, at)[0])
      .filter(Boolean)
      .at(-1);
  const place = miss ? doc.surface.boxes(miss.place)[0] : record && (boxesOf(doc, record, field)[0] ?? own);
  if (place && doc.revealed !== `${place}`) reveal(place);
  doc.revealed = `${place}`;
}
