// What a click or a drag on the pages means.

import { query } from "../api.js";
import { complain, menu, toast } from "../overlays.js";
import { changed, keep, lessonOf } from "../state.js";
import { task } from "../tasks.js";
import { contains } from "../viewer/pointing.js";
import { upright } from "../viewer/turning.js";
import { acceptAt, canTeach, setValue } from "./answers.js";
import { choose, chosenOf, review } from "./choosing.js";
import { freshName, lessonFrom, widened } from "./lesson.js";
import { marksOf } from "./marks.js";
import { shown, teach } from "./matching.js";
import { questionsOf } from "./questions.js";

const PAGE_APART = 1e4; // further than any two places on one page
const ACROSS = 0.05; // what distance along a line counts for, against distance down the page

async function propose(doc, box, whole) {
  ((doc.marking = box), changed());
  const work = (signal) => query(doc, "propose", { mark: doc.surface.mark(box), whole }, signal);
  const values = await task(doc, "Reading it", work).catch(complain);
  ((doc.marking = null), changed());
  return values;
}

export function begin(doc, fields, like) {
  doc.result = doc.chosen = doc.reviewing = null;
  teach(doc, lessonFrom(fields, like), { maxCost: null, settled: [] });
}

async function markRecord(doc, box) {
  const values = await propose(doc, box, false);
  if (values)
    begin(
      doc,
      values.map(([name]) => name),
      [values.map(([, text]) => text)],
    );
}

// Before there is a lesson, clicks gather the values of one record. A second click takes a value out again.
async function draft(doc, box) {
  const others = doc.work.draft.filter((each) => `${each.box}` !== `${box}`);
  if (others.length < doc.work.draft.length) return keep(doc, { draft: others });
  const [[name, text] = []] = (await propose(doc, box, true)) ?? [],
    { draft: before } = doc.work;
  if (text)
    keep(doc, {
      draft: [
        ...before,
        {
          name: freshName(
            before.map((each) => each.name),
            name,
          ),
          text,
          box,
        },
      ],
    });
}

// The record that a new value belongs to: the nearest, or for a heading the first after it.
function ownerOf(doc, box, heading) {
  const down = (place) => place[0] * PAGE_APART + (place[2] + place[4]) / 2;
  const away = (mark) => {
    const place = upright(doc, mark.box),
      own = upright(doc, box),
      below = down(place) - down(own);
    return (heading && below < 0 ? Infinity : Math.abs(below)) + ACROSS * Math.abs(place[1] - own[1]);
  };
  const marks = [0, 1].flatMap((next) => marksOf(doc).on(box[0] + next)).filter((each) => each.record && !each.shared);
  return marks.reduce((one, other) => (away(other) < away(one) ? other : one), marks[0])?.record;
}

async function addField(doc, box, heading) {
  if (!canTeach(doc)) return;
  const record = ownerOf(doc, box, heading),
    lesson = lessonOf(doc);
  if (!record) return toast("No record is near that text. Pick one that stands by a coloured record.");
  const [[name, text] = []] = (await propose(doc, box, true)) ?? [];
  const at = heading ? 0 : lesson.fields.length;
  if (text) teach(doc, widened(lesson, at, heading ? "heading" : name, record.values, text));
}

async function useAsValue(doc, { record, field }, box) {
  const [[, text] = []] = (canTeach(doc) && (await propose(doc, box, true))) || [];
  if (text) setValue(doc, record, field, text);
}

function offer(doc, { box, clicked, place }) {
  const chosen = chosenOf(doc),
    name = chosen.record && doc.result.fields[chosen.field];
  ((doc.marking = box), changed());
  const items = [
    name && [`Use as ${name} of record ${shown(doc).indexOf(chosen.record) + 1}`, () => useAsValue(doc, chosen, box)],
    ["Add as a field", () => addField(doc, box, false)],
    ["This is a record too", () => acceptAt(doc, doc.surface.mark(box))],
    ["Add as a heading of the records below", () => addField(doc, box, true)],
    !clicked && ["Start over with this record", () => markRecord(doc, box)],
  ];
  menu(place, items, () => ((doc.marking = null), changed()));
}

export function point(doc, pointed) {
  const { page, box, clicked } = pointed,
    { adding } = doc;
  if (!lessonOf(doc)) return box && (clicked || doc.work.draft.length ? draft(doc, box) : markRecord(doc, box));
  if (!doc.result) return;
  if (adding) return box && ((doc.adding = null), changed(), addField(doc, box, adding === "heading"));
  const hit =
    clicked &&
    marksOf(doc)
      .on(page)
      .find((each) => contains(each.box, clicked));
  if (hit?.record) choose(doc, hit.record, hit.field);
  else if (hit)
    review(
      doc,
      questionsOf(doc).findIndex((each) => each.miss === hit.miss),
    );
  else if (box) offer(doc, pointed);
  else review(doc, null);
}
