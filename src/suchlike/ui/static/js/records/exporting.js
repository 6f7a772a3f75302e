// The dialog that saves the records, the wrapper and the examples, and shows how to get the same without a browser.

import { query, stem } from "../api.js";
import { button, checkbox, counted, fill, h, icon, primary, quiet } from "../dom.js";
import { complain, dialog } from "../overlays.js";
import { lessonOf, state, teacherOf } from "../state.js";
import { save } from "../tasks.js";
import { forServer } from "./lesson.js";
import { maxCostOf, shown } from "./matching.js";

const FORMS = [
  ["Excel", "xlsx"],
  ["CSV", "csv"],
  ["JSON Lines", "jsonl"],
];

function snippet(title, text, note) {
  const copy = quiet(
    "Copy",
    () => navigator.clipboard.writeText(text).then(() => fill(copy, icon("check"), "Copied"), complain),
    { "aria-label": `Copy ${title}` },
  );
  return h(
    "",
    {},
    h(".row", {}, h("h3", {}, title), h("span.faint.grow", {}, note), copy),
    h("pre", { tabindex: 0, "aria-label": title }, text),
  );
}

export function exportRecords(doc) {
  const teacher = teacherOf(doc),
    lesson = forServer(lessonOf(doc)),
    code = h(".stack");
  const family = [
    teacher,
    ...state.docs.filter(
      (each) => each !== teacher && teacherOf(each) === teacher && !each.matching?.error && !each.reading?.error,
    ),
  ];
  let convert = false,
    together = false;

  function details(form) {
    const others = (together ? family : [doc]).map((each) => each.key);
    return { form, lesson, convert, others, max_cost: maxCostOf(doc) };
  }

  async function showCode() {
    const { command, python, saved } = await query(teacher, "export", details("code"));
    fill(code, snippet("Command", command, saved && "Save the wrapper first."), snippet("Python", python));
  }

  const saver = (make, label, form, name) =>
    make([icon("save"), label], () => {
      if (name.includes("records")) asking.close();
      save(teacher, "export", details(form), name);
    });
  const count = doc.result.whole && !doc.result.stale ? counted(shown(doc).length, "record") : "the records";
  const files = [
    saver(button, "Wrapper", "wrapper", "wrapper.json"),
    saver(button, "Examples", "like", "examples.csv"),
    lesson.unlike.length > 0 && saver(button, "Rejected rows", "unlike", "rejected.csv"),
  ];
  const asking = dialog(
    `Export ${count}`,
    h(
      ".formats",
      {},
      FORMS.map(([label, form], at) => saver(at ? button : primary, label, form, `${stem(doc)}-records.${form}`)),
    ),
    checkbox(
      "Write numbers and dates as such, not as text",
      false,
      (on) => ((convert = on), showCode().catch(complain)),
    ),
    family.length > 1 &&
      checkbox(
        `Put all ${family.length} documents in one file`,
        false,
        (on) => ((together = on), showCode().catch(complain)),
      ),
    h("details", {}, h("summary", {}, "Do it again without the browser"), h(".stack", {}, h(".row", {}, files), code)),
  );
  asking.querySelector(".primary").focus();
  showCode().catch(complain);
}
