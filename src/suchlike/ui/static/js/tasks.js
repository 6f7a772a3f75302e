// Steps that may be long: each shows its progress, and can be cancelled.

import { call, download, request } from "./api.js";
import { $, fill, h, quiet } from "./dom.js";
import { complain } from "./overlays.js";
import { changed, state } from "./state.js";

const GLANCE_MS = 250; // quicker steps never show
const tasks = new Set();
const label = h("span"),
  bar = h("progress", { "aria-label": "Progress" });
const current = () => [...tasks].filter((each) => each.doc === state.doc);

export async function task(doc, name, work, { lane = "records", controller = new AbortController() } = {}) {
  const own = { doc, name, lane, controller };
  tasks.add(own);
  try {
    return await work(controller.signal);
  } finally {
    tasks.delete(own);
    if (!current().length) $("busy").hidden = true;
  }
}

// Starts something that a view waits for. `doc[slot]` is then {} while it runs, and has a `value` or an `error` after.
export function load(doc, slot, name, work, options) {
  doc[slot] ??= {};
  const own = doc[slot];
  own.done ??= task(doc, name, work, options)
    .then(
      (value) => (own.value = value),
      (error) => (own.error = error),
    )
    .then(changed);
  return own;
}

export function save(doc, job, details, name, lane) {
  const work = async (signal) => download(await request(doc, job, details, signal), name);
  return task(doc, "Exporting", work, { lane }).catch(complain);
}

export const cancel = (doc) => tasks.forEach((each) => each.doc === doc && each.controller.abort());

async function glance() {
  const [own] = current();
  const lanes =
    own &&
    (await call("GET", `/${own.doc.key}/progress`).then(
      (each) => each.json(),
      () => ({}),
    ));
  $("busy").hidden = !tasks.has(own);
  if (own) {
    const [done, total] = lanes[own.lane] ?? [];
    label.textContent = total > 1 ? `${own.name}, page ${done} of ${total}` : `${own.name}…`;
    if (total > 1) bar.value = done / total;
    else bar.removeAttribute("value");
  }
  setTimeout(glance, GLANCE_MS);
}

fill(
  $("busy"),
  label,
  bar,
  quiet("Cancel", () => cancel(state.doc)),
);
glance();
