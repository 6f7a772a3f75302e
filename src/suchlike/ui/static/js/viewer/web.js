// A web page as a surface: one long page in a sealed frame, whose texts are measured where the browser set them.

import { sealed } from "../sealed.js";

const WIDTHS = [760, 2400]; // pixels: a page gets the first, or as much more as it needs up to the second
const STYLE = `html, body { height: auto !important; min-height: 0 !important; overflow: visible !important }
  * { animation: none !important; transition: none !important }
  :where(svg:not([width])) { max-width: 2em; max-height: 2em }
  :where(body) { margin: 24px; font: 14px/1.4 system-ui, sans-serif }
  :where(td, th) { padding: 2px 6px }
  :where(img:not([src])) { max-height: 4em; overflow: hidden; color: #777; font-size: 11px }
  :where(a[data-href]) { color: #1a4fb4 }`;
const squeezed = (text) => text.replace(/\s/g, "");
const textOf = (node) => node.data ?? node.alt ?? "";

export function webSurface(markup, measured) {
  const frame = sealed(markup, "The web page", STYLE),
    sizes = [[WIDTHS[0], 600]],
    found = new Map();
  let texts = [],
    phrases = []; // each text is a node, with the number that the server knows it by
  frame.tabIndex = -1;
  frame.setAttribute("scrolling", "no");

  const resize = () => Object.assign(frame.style, { width: `${sizes[0][0]}px`, height: `${sizes[0][1]}px` });

  function rectangles(node, start = 0, stop = textOf(node).length) {
    const range = new Range();
    if (node.data === undefined) range.selectNode(node);
    else (range.setStart(node, start), range.setEnd(node, stop));
    return [...range.getClientRects()]
      .filter((each) => each.width)
      .map((each) => [1, each.left, each.top, each.right, each.bottom]);
  }

  frame.addEventListener("load", () => {
    const page = frame.contentDocument,
      walker = page.createTreeWalker(page.body, NodeFilter.SHOW_COMMENT);
    sizes[0][0] = Math.min(Math.max(page.documentElement.scrollWidth, WIDTHS[0]), WIDTHS[1]);
    resize();
    sizes[0][1] = Math.max(page.documentElement.scrollHeight, sizes[0][1]);
    resize();
    for (texts = []; walker.nextNode();) {
      const { data, nextSibling: node } = walker.currentNode;
      if (/^n\d+$/.test(data) && node) texts.push({ number: Number(data.slice(1)), node });
    }
    phrases = texts.flatMap((text) => rectangles(text.node).map((box) => ({ box, ...text })));
    found.clear();
    measured();
  });
  resize();

  // Of the first text at or after a node, by bisection.
  function indexOf(number, low = 0, high = texts.length) {
    const middle = (low + high) >> 1;
    if (low === high) return low;
    return texts[middle].number < number ? indexOf(number, middle + 1, high) : indexOf(number, low, middle);
  }

  // The boxes of `text`, which follows `before` in the line that starts at a node. An address has none.
  function locate([number, before, text]) {
    const start = indexOf(number),
      spans = [];
    let whole = "";
    for (let at = start; texts[at] && whole.length < 2 * (before.length + text.length); at++) {
      spans.push([texts[at].node, whole.length]);
      whole += squeezed(textOf(texts[at].node));
    }
    const first = whole.startsWith(text, before.length) ? before.length : whole.indexOf(text);
    if (first < 0) return texts[start]?.number === number ? rectangles(texts[start].node) : [];
    return spans.flatMap(([node, offset]) => {
      const letters = [...textOf(node).matchAll(/\S/g)].slice(
        Math.max(first - offset, 0),
        Math.max(first + text.length - offset, 0),
      );
      return letters.length ? rectangles(node, letters[0].index, letters.at(-1).index + 1) : [];
    });
  }

  const holds = (box, { box: [, x0, top, x1, bottom] }) =>
    box[1] <= (x0 + x1) / 2 && (x0 + x1) / 2 <= box[3] && box[2] <= (top + bottom) / 2 && (top + bottom) / 2 <= box[4];

  return {
    sizes,
    content: () => frame,
    scaled: (_frame, _page, scale) => (frame.style.transform = `scale(${scale})`),
    phrases: () => phrases,
    boxes: (place) => found.get(`${place}`) ?? found.set(`${place}`, locate(place)).get(`${place}`),
    mark: (box) => ({ nodes: [...new Set(phrases.filter((each) => holds(box, each)).map((each) => each.number))] }),
    link: ([number]) => texts[indexOf(number)]?.node.parentElement.closest("a")?.dataset.href,
  };
}
