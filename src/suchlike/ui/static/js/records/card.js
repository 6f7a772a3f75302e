// The card under the grid: what to check next, or the record or near miss that is chosen.

import { query } from "../api.js";
import { button, counted, h, icon, key, primary, quiet, sentence, tool } from "../dom.js";
import { complain } from "../overlays.js";
import { changed } from "../state.js";
import { correct, no, yes } from "./answers.js";
import { review } from "./choosing.js";
import { shown, taught } from "./matching.js";
import { isDoubted, questionsOf } from "./questions.js";

const REASONS = 3; // shown at once
const LONG = 20; // characters, beyond which the grid may cut a value short

function edits(doc, record) {
  if (!record.edits && doc.result.whole && !doc.result.stale) {
    record.edits = [];
    query(doc, "explain", { ...taught(doc), record: record.index }).then(
      (found) => ((record.edits = found), changed()),
      complain,
    );
  }
  const cells = (tag, texts) =>
    h(
      "tr",
      {},
      texts.map((text) => h(tag, {}, text)),
    );
  const line = ({ field, cost, deleted, changes, runner_up: rival, runner_up_cost: rivalCost }) =>
    cells("td", [
      field,
      `${cost ?? ""}`,
      deleted ? "missing" : changes.join("; ") || "none",
      rival != null && `${rival || "no value"} (${rivalCost})`,
    ]);
  return h(
    "table.edits",
    {},
    cells("th", ["Field", "Cost", "Edits from the example", "Runner-up"]),
    record.edits?.map(line),
  );
}

function overview(doc) {
  if (doc.result.stale || !doc.result.misses)
    return h("p.faint", {}, doc.matching.error ? "Not checked yet." : "Checking the records…");
  const questions = questionsOf(doc),
    count = (test) => questions.filter(test).length;
  const doubts = count((each) => each.record),
    unclaimed = count((each) => each.miss?.unclaimed),
    near = questions.length - doubts - unclaimed;
  const parts = [
    doubts && counted(doubts, "doubtful record"),
    unclaimed && `${counted(unclaimed, "line")} that may be missing`,
    near && `${near} near ${near === 1 ? "miss" : "misses"}`,
  ];
  const pressing = doubts + unclaimed > 0,
    title = pressing ? `${doubts + unclaimed} to check` : "No doubts. Ready to export.";
  const text = h(
    ".grow",
    {},
    h("b", {}, title),
    h(
      "p.reasons",
      {},
      parts.filter(Boolean).join(" · ") || "Click a value to see its place, or a column’s name to change it.",
    ),
  );
  const start = questions.length > 0 && (pressing ? primary : button)(["Review", key("J")], () => review(doc, 0));
  return h(".row", {}, !pressing && icon("check"), text, start);
}

function details(doc, chosen) {
  const { record, miss, at, of } = chosen,
    doubted = record && isDoubted(doc, record),
    page = (record ?? miss).page;
  const name = record ? `Record ${shown(doc).indexOf(record) + 1}` : miss.unclaimed ? "Unclaimed text" : "Near miss";
  const reasons = miss
    ? `Unlike the example in ${miss.reasons.slice(0, REASONS).join("; ")}.`
    : record.doubts.slice(0, REASONS).map(sentence).join(" ");
  const value = record?.values[chosen.field],
    text = miss?.text ?? (value?.length > LONG && value);
  const stepper = of && [
    h("span.faint", {}, `${at + 1} of ${of}`),
    tool("left", "Previous (K)", () => review(doc, at - 1), { disabled: at === 0 }),
    tool("right", "Next (J)", () => review(doc, at + 1), { disabled: at === of - 1 }),
  ];
  const question = miss ? "Is this a record?" : doubted && "Is this right?";
  const [first, ...rest] = [question, name, page && `page ${page}`].filter(Boolean);
  const title = h(
    "p.grow",
    {},
    h("b", {}, first),
    h(
      "span.faint",
      {},
      rest.map((each) => ` · ${each}`),
    ),
  );
  const explain = () => ((doc.explaining = !doc.explaining), changed());
  return [
    h(
      ".row",
      { style: "gap:2px" },
      title,
      stepper,
      tool("close", "Close (Esc)", () => review(doc, null)),
    ),
    text && h("q", {}, text),
    reasons && h("p.reasons", {}, reasons),
    h(
      ".row",
      {},
      (miss || doubted) && button([miss ? "This too" : "It’s right", key("Y")], () => yes(doc, chosen)),
      button(["Not this", key("N")], () => no(doc, chosen)),
      record && button(["Correct a value", key("E")], () => correct(doc, chosen)),
      record && quiet("Graph and edits", explain, { "aria-pressed": Boolean(doc.explaining) }),
    ),
    record && doc.explaining && edits(doc, record),
  ];
}

export const card = (doc, chosen) => (chosen.record || chosen.miss ? details(doc, chosen) : overview(doc));
