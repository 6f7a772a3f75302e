// Building elements. Strings become text nodes, so a document's text is never markup.

const ICONS = {
  add: "M8 3v10M3 8h10",
  less: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.5 3.5L13 4.5",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  theme: "M13.5 9.5A6 6 0 016.5 2.5a6 6 0 107 7z",
  save: "M8 2v8M5 7l3 3 3-3M3 13h10",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
};
// Okabe and Ito's colours, which stay apart in the common kinds of colour blindness.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9c800"];

export const $ = (id) => document.getElementById(id);
export const colour = (index) => `--colour:${COLOURS[index % COLOURS.length]}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

// Fills an element anew, and leaves the focus on the control of the same name.
export function refill(element, ...children) {
  const nameOf = (each) => each.getAttribute("aria-label") ?? each.textContent;
  const name = element.contains(document.activeElement) && nameOf(document.activeElement);
  fill(element, children);
  if (name) [...element.querySelectorAll("button, input, select")].find((each) => nameOf(each) === name)?.focus();
}

function made(element, classes, properties, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else if (name.startsWith("aria-") || (value !== false && value != null)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return made(document.createElement(tag || "div"), classes, properties, children);
}

export function svg(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, properties, children);
}

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
export const button = (label, onclick, properties) => h("button", { type: "button", onclick, ...properties }, label);
export const quiet = (label, onclick, properties) => button(label, onclick, { class: "quiet", ...properties });
export const primary = (label, onclick, properties) => button(label, onclick, { class: "primary", ...properties });
export const tool = (name, label, onclick, properties) =>
  quiet(icon(name), onclick, { "aria-label": label, title: label, ...properties });
export const key = (name) => h("kbd", { "aria-hidden": true }, name);
export const dot = (index) => h("span.dot", { style: colour(index) });
export const empty = (title, text, ...more) => h(".empty", {}, h("h2", {}, title), text && h("p", {}, text), more);
export const checkbox = (label, checked, change) =>
  h(
    "label.row",
    {},
    h("input", { type: "checkbox", checked, "aria-label": label, onchange: (event) => change(event.target.checked) }),
    label,
  );
