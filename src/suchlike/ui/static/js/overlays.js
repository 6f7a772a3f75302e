// What lies over the page for a moment: messages, menus and dialogs.

import { $, fill, h, primary, quiet, tool } from "./dom.js";

const NOTE_MS = 5000;
let fading;

// A failure stays until it is dismissed, or the next step succeeds.
export function toast(message, { stays = false } = {}) {
  clearTimeout(fading);
  fill(
    $("toast"),
    message &&
      h(
        "",
        {},
        h("span", {}, message),
        tool("close", "Dismiss", () => toast()),
      ),
  );
  if (!stays) fading = setTimeout(() => fill($("toast")), NOTE_MS);
}

export function complain(error) {
  if (error.name !== "AbortError") toast(error.message, { stays: true });
}

// Each item is an element, or a label and what it does.
export function menu({ left, bottom }, items, closed) {
  const choice = ([label, act]) => quiet(h("span.cut", {}, label), () => (element.hidePopover(), act()));
  const element = h(
    "",
    { popover: "auto" },
    items.map((item) => (Array.isArray(item) ? choice(item) : item)),
  );
  element.addEventListener("toggle", ({ newState }) => newState === "closed" && (element.remove(), closed?.()));
  element.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key],
      all = [...element.querySelectorAll("input, button")];
    if (step) all.at((all.indexOf(event.target) + step) % all.length).focus();
    event.stopPropagation();
  });
  document.body.append(element);
  element.showPopover();
  element.style.left = `${Math.max(8, Math.min(left, innerWidth - element.offsetWidth - 8))}px`;
  element.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - element.offsetHeight - 8))}px`;
  element.querySelector("input, button")?.focus();
  return element;
}

export function dialog(title, ...content) {
  const head = h(
    ".row",
    {},
    h("h2.grow", {}, title),
    tool("close", "Close", () => element.close()),
  );
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, h(".stack", {}, head, content));
  element.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(element);
  element.showModal();
  return element;
}

// Asks for one line of text, beside an element.
export function ask(place, label, value, submit, { note, more = [] } = {}) {
  const input = h("input", { type: "text", value, "aria-label": label });
  const onsubmit = (event) => (
    event.preventDefault(),
    element.hidePopover(),
    submit(input.value.trim().replace(/\s+/g, " "))
  );
  const line = h(".row", {}, input, primary("Save", null, { type: "submit" }));
  const form = h(
    "form.stack",
    { onsubmit, style: "gap:6px" },
    h("b", {}, label),
    line,
    note && h("small.faint", {}, note),
  );
  input.classList.add("grow");
  const element = menu(place, [form, ...more]);
  input.select();
}
