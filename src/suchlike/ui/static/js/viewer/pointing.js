// The pointer on a page: it outlines the text under it, picks that with a click, and draws a box with a drag.

import { displayed, uprightSize } from "./turning.js";

const DRAG_PIXELS = 5; // less is a click
const REACH = 2; // how far beside a text a click still picks it, in the page's units

export const contains = ([, x0, top, x1, bottom], [x, y], reach = REACH) =>
  x0 - reach <= x && x <= x1 + reach && top - reach / 2 <= y && y <= bottom + reach / 2;

// `point` hears of a `box`, and of the spot that was `clicked` if it was no drag. `outline` draws a box, or none.
export function listen(element, page, doc, { outline, point }) {
  let down = null;

  function spot({ clientX, clientY }) {
    const { left, top, width } = element.getBoundingClientRect(),
      scale = width / uprightSize(doc, page)[0];
    return displayed(doc, page, [(clientX - left) / scale, (clientY - top) / scale]);
  }

  const dragged = (event) =>
    down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;

  function boxAt(event) {
    const at = spot(event),
      [x, y] = at;
    if (!dragged(event)) return doc.surface.phrases(page).find((each) => contains(each.box, at))?.box;
    const [x0, y0] = down.spot;
    return [page, Math.min(x, x0), Math.min(y, y0), Math.max(x, x0), Math.max(y, y0)];
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.preventDefault(); // or the first key after a click would ring all the pages as focused
    document.activeElement.blur();
    down = { clientX: event.clientX, clientY: event.clientY, spot: spot(event) };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => outline(boxAt(event)));
  element.addEventListener("pointerleave", () => outline());
  element.addEventListener("pointercancel", () => (down = null));
  element.addEventListener("pointerup", (event) => {
    if (!down) return;
    const place = { left: event.clientX, bottom: event.clientY + 8 };
    const pointed = { page, box: boxAt(event), clicked: dragged(event) ? null : spot(event), place };
    down = null;
    outline();
    setTimeout(() => point(pointed)); // after the click, which would dismiss a menu
  });
}
