// What is left to check: doubted records first, then unclaimed text, then near misses.

import { lessonOf, stepOf } from "../state.js";
import { sameRow } from "./lesson.js";
import { shown } from "./matching.js";

export const identity = ({ record, miss }) => JSON.stringify(record ? record.values.toSorted() : [miss.box, miss.text]);
const isOpen = (doc, question) => !stepOf(doc).settled.includes(identity(question));

export const isExample = (doc, record) => lessonOf(doc).like.some((row) => sameRow(row, record.values));
export const isDoubted = (doc, record) =>
  record.doubts.length > 0 && isOpen(doc, { record }) && !isExample(doc, record);

export function openMisses(doc) {
  const wasRejected = (miss) =>
    lessonOf(doc).unlike.some(
      (row) => row.filter((value) => value && miss.text.includes(value)).join("").length > miss.text.length / 2,
    );
  return (doc.result?.misses ?? []).filter((miss) => isOpen(doc, { miss }) && !wasRejected(miss));
}

export function questionsOf(doc) {
  const misses = openMisses(doc).toSorted((one, other) => other.unclaimed - one.unclaimed);
  return [
    ...shown(doc)
      .filter((record) => isDoubted(doc, record))
      .map((record) => ({ record })),
    ...misses.map((miss) => ({ miss })),
  ];
}
