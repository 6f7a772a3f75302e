// The records view: a title, tools, the grid and the card, and the keys that work in it.

import { pick, readingOf } from "../documents.js";
import { button, counted, empty, h, icon, primary, quiet, refill, sentence } from "../dom.js";
import { advance, changed, lessonOf, teacherOf, travel } from "../state.js";
import { box } from "../viewer/viewer.js";
import { waiting } from "../waiting.js";
import { canTeach, correct, no, yes } from "./answers.js";
import { card } from "./card.js";
import { chosenOf, review, revealChosen } from "./choosing.js";
import { drawGrid, grid, moveInGrid } from "./grid.js";
import { point } from "./marking.js";
import { focusOn, marksOf } from "./marks.js";
import { follow, maxCostOf, shown } from "./matching.js";
import { isDoubted } from "./questions.js";
import { startView } from "./start.js";
import { drawTolerance, tolerance } from "./tolerance.js";

const HINTS = {
  field: "Click or drag over the new value, in any coloured record.",
  heading: "Click a heading. It will be repeated for every record under it.",
};
const ARROWS = { ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] };
const top = h(""),
  foot = h(".stack.card", { role: "region", "aria-label": "Review", "aria-live": "polite" });
const pane = h(".pane", {}, top, tolerance, grid, foot);

const startOver = (doc) => advance(doc, { lesson: null, teacher: null });
const carryOn = (doc) => (delete doc.matching, changed());
const add = (doc, what) => ((doc.adding = what), changed());

function notices(doc) {
  const { error } = doc.matching,
    { textless, advice } = doc.reading.value,
    teacher = teacherOf(doc);
  const notice = (text, action) => h(".notice.row", {}, h("span.grow", {}, text), action);
  return [
    error &&
      notice(
        error.name === "AbortError" ? "Cancelled, so these records are not final." : error.message,
        button("Carry on", () => carryOn(doc)),
      ),
    doc.result.doubts.map((doubt) =>
      notice(sentence(doubt), teacher === doc && button("Take it back", () => travel(doc, -1))),
    ),
    textless.length > 0 &&
      notice(
        `No text on ${textless.length === 1 ? `page ${textless}` : counted(textless.length, "page")}.${advice}`,
      ),
    teacher !== doc && h("p.bar.faint", { style: "padding-top:0" }, `Found with the example of ${teacher.name}.`),
  ];
}

function tools(doc) {
  const own = teacherOf(doc) === doc,
    limited = Number.isFinite(maxCostOf(doc));
  const adder = (label, what) =>
    quiet([icon("add"), label], () => canTeach(doc) && add(doc, doc.adding === what ? null : what), {
      "aria-pressed": doc.adding === what,
    });
  const tuner = quiet(
    limited ? `Tolerance ${maxCostOf(doc)}` : "Tolerance",
    () => ((doc.tuning = !doc.tuning), changed()),
    { "aria-pressed": Boolean(doc.tuning) },
  );
  const title = h(
    "h2",
    { style: "flex:1;white-space:nowrap" },
    counted(shown(doc).length, "record"),
    !doc.result.whole && " so far",
  );
  return h(
    ".bar",
    { style: "gap:0" },
    title,
    own && [adder("Field", "field"), adder("Heading", "heading")],
    tuner,
    quiet("Try other files", () => pick(teacherOf(doc))),
    quiet(own ? "Start over" : "Mark an example here", () => startOver(doc)),
  );
}

function press(doc, chosen, name, event) {
  const step = (by) => review(doc, Math.max((chosen.at ?? -1) + by, 0));
  const actions = {
    j: () => step(1),
    k: () => step(-1),
    y: () => yes(doc, chosen),
    n: () => no(doc, chosen),
    e: () => correct(doc, chosen),
    Enter: () => correct(doc, chosen),
    Escape: () => (add(doc, null), review(doc, null)),
  };
  const moves =
    name in ARROWS && (event.target === grid || (chosen.record && !event.target.matches("input, #scroller")));
  const action = moves ? () => moveInGrid(...ARROWS[name]) : actions[name];
  action?.();
  return Boolean(action);
}

function unmatched(doc) {
  const { error } = doc.matching,
    over = button("Start over", () => startOver(doc));
  if (!error) return empty("Finding the rest…");
  if (error.name !== "AbortError") return empty("That did not work", error.message, over);
  return empty(
    "Cancelled",
    "Your example is kept.",
    h(
      ".row",
      {},
      primary("Carry on", () => carryOn(doc)),
      over,
    ),
  );
}

function resultView(doc) {
  if (!doc.result) return { pane: unmatched(doc), hint: "Every record that is like yours will be coloured." };
  const chosen = chosenOf(doc);
  refill(top, tools(doc), notices(doc));
  tolerance.hidden = !doc.tuning;
  if (doc.tuning) drawTolerance(doc);
  refill(foot, card(doc, chosen));
  foot.classList.toggle("asking", Boolean(chosen.miss || (chosen.record && isDoubted(doc, chosen.record))));
  drawGrid(doc);
  queueMicrotask(() => revealChosen(doc, chosen)); // once the viewer shows this document
  if (doc.seeking) ((doc.seeking = false), queueMicrotask(() => revealChosen(doc, { record: shown(doc)[0] }))); // past a web page's menus
  const usual = "Click a coloured value to find its row, or other text to add it.";
  return {
    pane,
    urgent: doc.adding,
    hint: doc.adding ? [HINTS[doc.adding], quiet("Cancel", () => add(doc, null))] : usual,
    marks: marksOf(doc).draw,
    focus: (page) => focusOn(doc, page, chosen),
    press: (name, event) => press(doc, chosen, name, event),
  };
}

export function recordsView(doc) {
  readingOf(doc);
  const unready = waiting(doc, "reading", "Reading the document…") ?? waiting(doc, "outline", "Opening…");
  if (unready) return { pane: unready, hint: !doc.reading.error && "You can look through the pages meanwhile." };
  if (!doc.surface) return (queueMicrotask(changed), { pane: empty("Opening…") });
  follow(doc);
  const view = lessonOf(doc) ? resultView(doc) : startView(doc);
  const focus = (page) => [view.focus?.(page), doc.marking?.[0] === page && box("pointer", doc.marking)];
  return { ...view, focus, point: (pointed) => point(doc, pointed) };
}
