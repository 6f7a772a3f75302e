// A PDF as a surface: pictures of its pages, fetched only while they are near the screen.

import { query, request } from "../api.js";
import { h } from "../dom.js";
import { complain } from "../overlays.js";

const SETTLE_MS = 60; // pages that a scroll flies past are never asked for

export function pdfSurface(doc, sizes) {
  const phrases = new Map();
  let queue = Promise.resolve();

  async function paint(image, page, width) {
    if (!image.isConnected || image.wanted !== width) return;
    const url = URL.createObjectURL(await (await request(doc, "picture", { page, width })).blob());
    image.onload = () => URL.revokeObjectURL(url);
    Object.assign(image, { src: url, alt: `Page ${page}` });
    if (!phrases.has(page))
      phrases.set(
        page,
        (await query(doc, "phrases", { page })).map((box) => ({ box: [page, ...box] })),
      );
  }

  return {
    sizes,
    content: () => h("img", { draggable: "false", alt: "" }),
    scaled(image, page, scale) {
      const width = (image.wanted = Math.round(sizes[page - 1][0] * scale * Math.max(devicePixelRatio, 1.5)));
      setTimeout(() => (queue = queue.then(() => paint(image, page, width)).catch(complain)), SETTLE_MS);
    },
    phrases: (page) => phrases.get(page) ?? [],
    boxes: (place) => [place],
    mark: (box) => ({ box }),
  };
}
