// Keeps a document's result in step with its lesson: first for the pages in sight, then for all.

import { query } from "../api.js";
import { complain, toast } from "../overlays.js";
import { advance, amend, changed, keep, lessonOf, retract, state, stepOf, teacherOf } from "../state.js";
import { task } from "../tasks.js";
import { visiblePages } from "../viewer/viewer.js";
import { completed, forServer } from "./lesson.js";

const SHORT = 3; // pages, all of which are matched as quickly as a first look

export function taught(doc) {
  const teacher = teacherOf(doc);
  return { lesson: forServer(lessonOf(doc)), others: teacher === doc ? [] : [teacher.key] };
}

// A lesson that cannot be learned is taken back.
export function teach(doc, lesson, more) {
  if (!lesson.like.length) return toast("That would leave no example. Correct its values instead, or start over.");
  toast();
  doc.untried = lesson;
  advance(doc, { lesson, teacher: null, ...more });
}

export const maxCostOf = (doc) => doc.sliding ?? stepOf(teacherOf(doc)).maxCost;

// The records within the tolerance.
export function shown(doc) {
  const { result } = doc,
    limit = maxCostOf(doc) ?? Infinity;
  if (!result || !lessonOf(doc)) return [];
  if (result.limit !== limit)
    Object.assign(result, { limit, shown: result.records.filter((each) => each.cost <= limit) });
  return result.shown;
}

function publish(doc, fields, { records, doubts }, whole) {
  records.forEach((record, index) => (record.index = index));
  doc.result = { fields, records, doubts, whole, misses: null };
  changed();
}

// One answer may change many records, most of them out of sight.
function sayChange(more) {
  if (Math.abs(more) > 1)
    toast(`That ${more > 0 ? "added" : "removed"} ${Math.abs(more)} records that are alike. Undo takes it back.`);
}

async function match(doc, lesson, signal) {
  const details = taught(doc);
  if (doc === state.doc && doc.outline.value.sizes?.length > SHORT) {
    const first = await query(doc, "match", { ...details, pages: visiblePages() }, signal);
    first.doubts = [];
    first.records.forEach((record) => (record.doubts = [])); // a page or two is too little to judge by
    if (first.records.length && !doc.result?.whole) publish(doc, lesson.fields, first, false);
    else if (first.records.length) ((doc.glimpse = first.records), changed());
  }
  const found = await query(doc, "match", details, signal),
    fuller = completed(lesson, found.records);
  if (fuller) return amend(teacherOf(doc), { lesson: fuller });
  if (doc.untried && doc.result?.whole) sayChange(found.records.length - doc.result.records.length);
  doc.glimpse = doc.untried = null;
  if (doc.work.draft.length) keep(doc, { draft: [] }); // only now, so that a slip in it can be mended
  publish(doc, lesson.fields, found, true);
  doc.result.misses = await query(doc, "misses", details, signal);
}

export function follow(doc) {
  const lesson = lessonOf(doc);
  if (doc.matching?.lesson === lesson) return;
  doc.matching?.controller.abort();
  const own = (doc.matching = { lesson, controller: new AbortController() });
  doc.glimpse = null;
  if (!lesson) return (doc.result = doc.chosen = doc.reviewing = null);
  if (doc.result) doc.result.stale = true;
  task(doc, "Finding records", (signal) => match(doc, lesson, signal), own)
    .catch((error) => {
      if (doc.matching !== own) return;
      if (error.name === "AbortError" || doc.untried !== lesson) return (own.error = error);
      complain(error);
      retract(doc);
    })
    .then(changed);
}
