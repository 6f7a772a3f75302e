// The line between the pages and the panel, moved by dragging or with the arrow keys.

import { $ } from "./dom.js";

const LEAST = 25,
  MOST = 70,
  STEP = 4; // per cent of the window
const divider = $("divider");

function moveTo(share) {
  divider.ariaValueNow = Math.min(Math.max(share, LEAST), MOST).toFixed(1);
  $("workspace").style.setProperty("--split", `${divider.ariaValueNow}%`);
}

divider.addEventListener(
  "pointerdown",
  (event) => (event.preventDefault(), divider.setPointerCapture(event.pointerId)),
);
divider.addEventListener(
  "pointermove",
  (event) => divider.hasPointerCapture(event.pointerId) && moveTo((100 * event.clientX) / innerWidth),
);
divider.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -STEP, ArrowRight: STEP }[event.key];
  if (by) (event.stopPropagation(), moveTo(Number(divider.ariaValueNow) + by));
});
