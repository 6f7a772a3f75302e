// A page that is printed sideways is shown upright. The server's places stay those of the page as the file displays it.

export const turnsOf = (doc, page) => doc.reading?.value?.turns[page - 1] ?? 0;

export function uprightSize(doc, page) {
  const size = doc.surface.sizes[page - 1];
  return turnsOf(doc, page) % 2 ? size.toReversed() : size;
}

// Turns a box anticlockwise, in a frame of some size.
function turned([page, x0, top, x1, bottom], [width, height], turns) {
  return turns
    ? turned([page, top, width - x1, bottom, width - x0], [height, width], turns - 1)
    : [page, x0, top, x1, bottom];
}

export const upright = (doc, box) => turned(box, doc.surface.sizes[box[0] - 1], turnsOf(doc, box[0]));
export const displayed = (doc, page, [x, y]) =>
  turned([page, x, y, x, y], uprightSize(doc, page), (4 - turnsOf(doc, page)) % 4).slice(1, 3);
