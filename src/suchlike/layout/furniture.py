"""Running headers and footers. They are flagged, never removed: a value may be printed in one."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, changes, latest, tally

PAGE_SHARE = 0.3  # low enough for headers that alternate between facing pages
SET_OFF_EM = 2.0  # from baseline to baseline: more than any line of a paragraph
_LEVEL = 3  # points within which lines stand at one height


def find_furniture(page: Ints, column: Ints, y: Floats, em: Floats, text: Ints) -> Flags:
    """Which lines recur at one height on many pages, with only such lines between them and the page's edge."""
    pages = int(page.max()) + 1
    level = np.rint(y / _LEVEL).astype(np.int64) * 8 + column
    stride = int(level.max() - level.min()) + 1
    recurs = tally(text.astype(np.int64) * stride + level) >= max(2, PAGE_SHARE * pages)

    order = np.lexsort((y, column, page))
    furniture = np.zeros(len(page), bool)
    for inward in (order, order[::-1]):
        outermost = changes(page[inward] * 8 + column[inward])
        # A chapter's title in the header changes its words, but not its place or size.
        set_off = np.abs(np.roll(y[inward], -1) - y[inward]) > SET_OFF_EM * em[inward]
        look = (np.rint(em[inward]).astype(np.int64) * stride + level[inward]) * 2 + (outermost & set_off)
        running = recurs[inward] | (outermost & set_off & (tally(look) >= max(2, 2 * PAGE_SHARE * pages)))
        edge = np.where(outermost, np.arange(len(inward)), latest(outermost))
        furniture[inward] |= running & (latest(~running) < edge)
    return furniture
