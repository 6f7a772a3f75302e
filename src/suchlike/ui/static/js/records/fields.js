// The menu of a field: rename, reorder, split, join and drop.

import { query } from "../api.js";
import { h, quiet } from "../dom.js";
import { ask, complain, dialog, toast } from "../overlays.js";
import { lessonOf } from "../state.js";
import { canTeach } from "./answers.js";
import { dropped, joined, moved, renamed, split, widened } from "./lesson.js";
import { shown, teach } from "./matching.js";
import { isExample } from "./questions.js";

const WORDS = /[^\s/:–-]+[/:–-]*|[/:–-]+/g;

function rename(doc, at, name) {
  const lesson = lessonOf(doc);
  if (!name || name === lesson.fields[at]) return;
  if (lesson.fields.includes(name)) toast(`Another field is called ${name}. Choose a different name.`);
  else teach(doc, renamed(lesson, at, name));
}

function askSplit(doc, at) {
  const lesson = lessonOf(doc),
    wordsOf = (row) => [...(row[at] ?? "").matchAll(WORDS)];
  const example = lesson.like.find((row) => wordsOf(row).length > 1);
  if (!example) return toast(`The example’s ${lesson.fields[at]} is a single word, so it cannot be split.`);
  const cut =
    ({ index }) =>
    () => {
      asking.close();
      teach(
        doc,
        split(lesson, at, example, [example[at].slice(0, index).replace(/[\s,;/:–-]+$/, ""), example[at].slice(index)]),
      );
    };
  const words = wordsOf(example).map((word, place) => [
    place > 0 && quiet("│", cut(word), { "aria-label": `Split before ${word[0]}`, title: "Split here" }),
    h("span", {}, word[0]),
  ]);
  const asking = dialog(
    `Split ${lesson.fields[at]}`,
    h("p.faint", {}, "Click where the second field begins."),
    h(".row.words", {}, words),
  );
}

async function join(doc, at) {
  const lesson = lessonOf(doc);
  const pairs = [...lesson.like, ...lesson.unlike]
    .map((row) => row.slice(at, at + 2))
    .filter((pair) => pair.every(Boolean));
  const texts = await query(doc, "join", { pairs });
  teach(
    doc,
    joined(lesson, at, (one, other) => texts[pairs.findIndex((pair) => pair[0] === one && pair[1] === other)]),
  );
}

// On a web page, a value may be a link.
function linkItem(doc, at) {
  const record = shown(doc).find((each) => isExample(doc, each) && each.places[at].length),
    lesson = lessonOf(doc);
  const address = record && doc.surface.link?.(record.places[at][0])?.trim();
  return (
    address && ["Add its link as a field", () => teach(doc, widened(lesson, at + 1, "link", record.values, address))]
  );
}

export const moveField = (doc, from, to) => from !== to && canTeach(doc) && teach(doc, moved(lessonOf(doc), from, to));

export function fieldMenu(doc, at, place) {
  if (!canTeach(doc)) return;
  const { fields } = lessonOf(doc),
    last = at === fields.length - 1;
  const more = [
    at > 0 && ["Move left", () => moveField(doc, at, at - 1)],
    !last && ["Move right", () => moveField(doc, at, at + 1)],
    ["Split in two…", () => askSplit(doc, at)],
    !last && [`Join with ${fields[at + 1]}`, () => join(doc, at).catch(complain)],
    linkItem(doc, at),
    fields.length > 1 && ["Drop this field", () => teach(doc, dropped(lessonOf(doc), at))],
  ];
  ask(place, "Field name", fields[at], (name) => rename(doc, at, name), { more });
}
