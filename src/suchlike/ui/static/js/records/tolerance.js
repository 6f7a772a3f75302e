// A slider over the histogram of costs. Records that cost more than it says are left out.

import { counted, fill, h } from "../dom.js";
import { advance, changed, teacherOf } from "../state.js";
import { maxCostOf, shown } from "./matching.js";

const BINS = 40,
  STEPS = 200;
const LEAST_RANGE = 1; // of costs, so that differences too small to matter do not fill the histogram
const label = h("p"),
  bars = h(".histogram", { "aria-hidden": true });
const slider = h("input", { type: "range", min: 0, max: STEPS, "aria-label": "Tolerance" });
const ends = h(".row.faint", {}, h("span", {}, "Only close matches"), h("span", {}, "Every match"));
export const tolerance = h(".tolerance", {}, label, bars, slider, ends);

// Most costs are near nothing, so both axes show square roots.
export function drawTolerance(doc) {
  const { records } = doc.result,
    limit = Number.isFinite(maxCostOf(doc)) ? maxCostOf(doc) : null;
  const most = records.reduce((top, each) => Math.max(top, each.cost), LEAST_RANGE);
  const share = (cost) => Math.sqrt(cost / most),
    costAt = (step) => Number((most * (step / STEPS) ** 2).toFixed(2));
  const counts = Array(BINS).fill(0),
    out = records.length - shown(doc).length;
  for (const { cost } of records) counts[Math.min(Math.floor(share(cost) * BINS), BINS - 1)]++;
  const bar = (count, at) =>
    h("", {
      class: limit != null && at / BINS > share(limit) ? "out" : "",
      style: `height:${count && 6 + 94 * Math.sqrt(count / Math.max(...counts))}%`,
    });
  fill(bars, counts.map(bar));
  const said = limit == null ? "Every match is kept." : `Cost up to ${limit}: ${counted(out, "record")} left out.`;
  fill(label, h("b", {}, said), h("span.faint", {}, " A record costs more the less it is like your example."));
  slider.setAttribute("aria-valuetext", said);
  if (document.activeElement !== slider || (limit ?? Infinity) !== slider.limit)
    slider.value = limit == null ? STEPS : STEPS * share(limit);
  slider.oninput = () => {
    doc.sliding = slider.limit = slider.valueAsNumber === STEPS ? Infinity : costAt(slider.valueAsNumber);
    changed();
  };
  slider.onchange = () => {
    doc.sliding = null;
    advance(teacherOf(doc), { maxCost: slider.limit === Infinity ? null : slider.limit });
  };
}
