// Before there is an example: the patterns that were discovered, or the values picked so far.

import { query } from "../api.js";
import { button, colour, counted, dot, h, icon, primary, quiet, tool } from "../dom.js";
import { toast } from "../overlays.js";
import { advance, changed, keep, state, stepOf, store } from "../state.js";
import { load } from "../tasks.js";
import { box, goTo, visiblePages } from "../viewer/viewer.js";
import { begin } from "./marking.js";

const CHIPS = 8; // fields shown of a pattern

function patternCard(doc, { examples, records, pages }) {
  const fields = [...new Set(examples.flatMap(Object.keys))],
    filled = fields.filter((name) => examples[0][name]);
  const chip = (name) =>
    h(
      "span.chip",
      { style: colour(fields.indexOf(name)) },
      h("small.cut", {}, name),
      h("span.cut", {}, examples[0][name]),
    );
  const use = () => {
    if (pages.length && !visiblePages().includes(pages.at(-1))) goTo(pages.at(-1));
    doc.seeking = !pages.length;
    begin(
      doc,
      fields,
      examples.map((example) => fields.map((name) => example[name] ?? null)),
    );
  };
  const title = h(
    "span.row",
    {},
    h("b.grow", {}, `About ${counted(records, "record")} like this`),
    h("span.use", {}, "Use these"),
  );
  const rest = filled.length > CHIPS && h("span.faint", {}, `and ${filled.length - CHIPS} more`);
  return button([title, h("span.row", { style: "gap:4px" }, filled.slice(0, CHIPS).map(chip), rest)], use, {
    class: "pattern",
  });
}

function suggestions(doc) {
  const { value, error } = load(
    doc,
    "patterns",
    "Looking for patterns",
    (signal) => query(doc, "discover", {}, signal),
    { lane: "views" },
  );
  if (error?.name === "AbortError")
    return h(
      "",
      {},
      button("Look for patterns", () => (delete doc.patterns, changed())),
    );
  if (!value?.length)
    return h(
      "p.faint",
      {},
      error?.message ??
        (value ? "Nothing stands out as repeated, so mark a record yourself." : "Looking for patterns…"),
    );
  return [h("h3", {}, "Or take one that was found"), value.map((each) => patternCard(doc, each))];
}

export function finish(doc) {
  const { draft } = doc.work,
    fields = draft.map((each) => each.name);
  if (new Set(fields).size < fields.length || fields.includes("")) return toast("Give each field a name of its own.");
  begin(doc, fields, [draft.map((each) => each.text)]);
}

function drafting(doc) {
  const { draft } = doc.work;
  const line = (each, at) => {
    const input = (part, label) =>
      h("input", {
        type: "text",
        value: each[part],
        "aria-label": `${label} ${at + 1}`,
        oninput: (event) => ((each[part] = event.target.value.trim()), store(doc)),
      });
    const remove = tool("close", `Remove field ${at + 1}`, () => keep(doc, { draft: draft.toSpliced(at, 1) }));
    return h(".drafted-field", {}, dot(at), input("name", "Name"), input("text", "Value"), remove);
  };
  return [
    h(
      "",
      {},
      h("h2", {}, "Your example"),
      h("p.faint", {}, "Click the other values of this same record, and its heading if you want it."),
    ),
    h(".stack", { style: "gap:6px" }, draft.map(line)),
    h(
      ".row",
      {},
      primary("Find the rest", () => finish(doc)),
      quiet([icon("add"), "Type a value"], () => type(doc)),
      quiet("Clear", () => keep(doc, { draft: [] })),
    ),
  ];
}

const type = (doc) =>
  keep(doc, { draft: [...doc.work.draft, { name: `field ${doc.work.draft.length + 1}`, text: "" }] });

function inviting(doc) {
  const teachers = state.docs.filter(
    (each) => stepOf(each).lesson && each.outline?.value?.medium === doc.outline.value.medium,
  );
  const borrow = (each) =>
    button(h("span.cut", {}, `Use the example of ${each.name}`), () => advance(doc, { teacher: each.key }));
  const lead =
    "A record is one of the things you want as a row: a line of a table, an entry, a card. Drag a box round one on the page, and the rest are found for you.";
  return [
    h("", {}, h("h2", {}, "Show one record"), h("p.faint", {}, lead)),
    h(
      ".row",
      {},
      button("Type one instead", () => type(doc)),
      teachers.map(borrow),
    ),
    suggestions(doc),
  ];
}

export function startView(doc) {
  const { draft } = doc.work;
  return {
    urgent: true,
    hint: draft.length
      ? "Click more values of the same record, then “Find the rest”."
      : "Drag a box round one record, or click its values one by one.",
    pane: h(".stack.start", {}, draft.length ? drafting(doc) : inviting(doc)),
    marks: (page) =>
      draft.map((each, at) => each.box?.[0] === page && box("value.drafted", each.box, { style: colour(at) })),
    press: (name) => name === "Enter" && draft.length > 0 && (finish(doc), true),
  };
}
