// Opening, choosing and closing documents.

import { call, query } from "./api.js";
import { h, primary, quiet } from "./dom.js";
import { complain, dialog, toast } from "./overlays.js";
import { adopt, advance, changed, state, stepOf } from "./state.js";
import { cancel, load } from "./tasks.js";

export const outlineOf = (doc) =>
  load(doc, "outline", "Opening", (signal) => query(doc, "outline", {}, signal), { lane: "pages" });
export const readingOf = (doc) => load(doc, "reading", "Reading", (signal) => query(doc, "read", {}, signal));

export function choose(doc) {
  state.doc = doc;
  sessionStorage.document = doc?.key;
  changed();
}

export async function restore() {
  const { documents, most_bytes } = await (await call("GET", "")).json();
  state.mostBytes = most_bytes;
  documents.forEach(adopt);
  choose(state.docs.find((each) => each.key === sessionStorage.document) ?? state.docs[0]);
}

async function upload(file) {
  if (file.size > state.mostBytes) {
    throw new Error(`${file.name} is over ${state.mostBytes / 1e6} MB. Open it from the terminal: suchlike ui FILE`);
  }
  return adopt(await (await call("POST", `?name=${encodeURIComponent(file.name)}`, file)).json());
}

// With a teacher, its example is tried on them.
export async function open(files, teacher) {
  toast();
  const docs = (await Promise.all([...files].map((file) => upload(file).catch(complain)))).filter(Boolean);
  if (teacher) docs.forEach((doc) => advance(doc, { teacher: teacher.key }));
  if (docs.length) choose(docs[0]);
}

export function pick(teacher) {
  const onchange = (event) => open(event.target.files, teacher);
  h("input", { type: "file", multiple: true, accept: ".pdf,.html,.htm,.xhtml,.png,.jpg,.jpeg,.tif,.tiff", onchange }).click();
}

export function close(doc) {
  if (!stepOf(doc).lesson && !Object.keys(stepOf(doc).tables).length) return remove(doc);
  const buttons = [
    primary("Close it", () => (asking.close(), remove(doc))),
    quiet("Keep it open", () => asking.close()),
  ];
  const asking = dialog(
    "Close this document?",
    h("p", {}, `Your work on ${doc.name} will be lost.`),
    h(".row", {}, buttons),
  );
}

function remove(doc) {
  cancel(doc);
  state.docs = state.docs.filter((each) => each !== doc);
  choose(state.doc === doc ? state.docs[0] : state.doc);
  call("DELETE", `/${doc.key}`).catch(complain);
}

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const hover = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), hover(true)));
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener(
    "drop",
    (event) => hasFiles(event) && (event.preventDefault(), hover(false), open(event.dataTransfer.files)),
  );
}
