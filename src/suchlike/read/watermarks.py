"""Watermarks: words such as DRAFT that are laid across a page's content."""

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.read.words import Words

_LARGE, _HUGE = 2.0, 3.5  # times the size of the page's usual text
_POSTER = 36  # points: large on any page
_PALE = 0.45  # of the darkness of black
_CROSSED = 2  # smaller words in the box of a level watermark
_FEWEST_LETTERS = 3  # fewer are an initial, a bracket or an ornament


def watermarks(words: Words, diagonal: Flags, opacity: Floats) -> Flags:
    """Diagonal text that is large, or pale and across other text; and level text that is large and across it.

    A column's slanted heading and a chart's label are neither, and a title crosses nothing.
    """
    marks = np.zeros(len(diagonal), np.bool_)
    sizes = np.array([style.size for style in words.styles])
    counts = np.bincount(words.style, minlength=len(sizes))
    usual = sizes[counts.argmax()]
    if max(sizes.tolist()) < _LARGE * usual and not np.count_nonzero(diagonal):
        return marks
    for index in {*np.flatnonzero((sizes >= _LARGE * usual) & (counts > 0)).tolist(), *words.style[diagonal].tolist()}:
        size, own = sizes[index], words.style == index
        slanting = bool(diagonal[own].any())
        chosen = np.flatnonzero(own & (diagonal == slanting))
        if sum(len(words.texts[word]) for word in chosen.tolist()) < _FEWEST_LETTERS:
            continue
        darkness = 1 - sum(words.styles[index].colour.to_bytes(3)) / (3 * 255)
        pale = 0 < darkness * opacity[chosen].max() < _PALE
        if slanting and size >= min(_LARGE * usual, _POSTER):
            marks[chosen] = True
        elif pale or size >= _HUGE * usual:
            others = ~own & (sizes[words.style] <= (size if slanting else size / _LARGE))
            marks[chosen] = _crossed(words.boxes[chosen], words.boxes[others], wholly=not slanting) >= _CROSSED
    return marks


def _crossed(boxes: Floats, others: Floats, *, wholly: bool) -> int:
    """How many of the others have their middles in one of the boxes; if `wholly`, from top to bottom."""
    x, top, bottom = (others[:, 0] + others[:, 2]) / 2, others[:, 1], others[:, 3]
    if not wholly:
        top = bottom = (top + bottom) / 2
    return sum(
        int(np.count_nonzero((x > x0) & (x < x1) & (top > y0) & (bottom < y1))) for x0, y0, x1, y1 in boxes.tolist()
    )
