// The open documents, and the user's work on each. The server keeps the work, so that it survives a reload.

import { call } from "./api.js";
import { complain } from "./overlays.js";

const HISTORY = 200; // steps that can be undone
const listeners = [];
let drawing = false,
  saving = Promise.resolve();

export const state = { docs: [], doc: null, mostBytes: Infinity };
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    listeners.forEach((listener) => listener());
  });
}

// A step is all that can be undone: the lesson, what was checked, the tolerance and the labels of tables.
const FIRST_STEP = { lesson: null, teacher: null, settled: [], maxCost: null, tables: {} };

export function adopt({ key, name, work }) {
  const doc = { key, name, work: work ?? { steps: [FIRST_STEP], at: 0, view: "records", draft: [] } };
  state.docs.push(doc);
  return doc;
}

export const stepOf = (doc) => doc.work.steps[doc.work.at];
// A document on which another's example is tried has that one as its teacher.
export const teacherOf = (doc) => state.docs.find((each) => each.key === stepOf(doc).teacher) ?? doc;
export const lessonOf = (doc) => stepOf(teacherOf(doc)).lesson;

export function store(doc) {
  const work = JSON.stringify(doc.work);
  saving = saving.then(() => state.docs.includes(doc) && call("PUT", `/${doc.key}/work`, work)).catch(complain);
}

export function keep(doc, changes) {
  Object.assign(doc.work, changes);
  store(doc);
  changed();
}

export function advance(doc, changes) {
  const steps = [...doc.work.steps.slice(0, doc.work.at + 1), { ...stepOf(doc), ...changes }].slice(-HISTORY);
  keep(doc, { steps, at: steps.length - 1 });
}

export const amend = (doc, changes) =>
  keep(doc, { steps: doc.work.steps.with(doc.work.at, { ...stepOf(doc), ...changes }) });
export const canTravel = (doc, by) => doc.work.at + by in doc.work.steps;
export const travel = (doc, by) => canTravel(doc, by) && keep(doc, { at: doc.work.at + by });
export const retract = (doc) => keep(doc, { steps: doc.work.steps.slice(0, doc.work.at), at: doc.work.at - 1 });
