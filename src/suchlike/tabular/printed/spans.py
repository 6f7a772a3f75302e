"""How far a spanning cell reaches beyond its text."""

from itertools import product

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.survey.survey import Survey
from suchlike.tabular.printed.grid import Placed, extents, slots

_FARTHEST = 24  # lines to either side among which a centred cell's reach is sought


def grow_spans(survey: Survey, table: Placed) -> None:
    """A cell that the network takes to span grows over blank slots, but never across a rule."""
    if not (table.spanning > 0).any():
        return
    taken = np.zeros(table.shape, bool)
    taken[slots(table.places)[1:]] = True
    page = survey.fragments.page[table.members[:1]]
    for axis, grid in enumerate((taken.T, taken)):
        if not len(cells := np.flatnonzero(table.spanning[:, axis] > 0)):
            continue
        boxes, pages = table.boxes[cells], page.repeat(len(cells))
        along, across = boxes[:, axis::2].mean(axis=1), boxes[:, 1 - axis :: 2].mean(axis=1)
        drawn, shaded = (each[axis].around(pages, across, along)[0] for each in (survey.ink.lines, survey.ink.shades))
        bounds = np.column_stack([np.maximum(drawn[0], shaded[0]), np.minimum(drawn[1], shaded[1])])
        boxed = np.isfinite(bounds).all(axis=1)
        lines = extents(table.boxes, table.places, axis)
        if axis == 0:  # a group's heading is underlined as far as it reaches
            places, ends = survey.ink.lines[1].around(pages, along, across)
            underlines = ends[:, 1].T
            whole = np.diff(underlines)[:, 0] > 0.9 * np.ptp(lines)
            under = (places[1] - boxes[:, 3] < 2 * survey.fragments.em[table.members[0]]) & ~whole & ~boxed
            bounds[under], boxed = underlines[under], boxed | under
        middles = lines.mean(axis=1)
        for cell, (low, high), is_boxed in zip(
            cells.tolist(), middles.searchsorted(bounds).tolist(), boxed, strict=True
        ):
            first, stop = table.places[cell, axis::2].tolist()
            band = grid[:, slice(*table.places[cell, 1 - axis :: 2])]
            blocked = band.any(axis=1).tobytes()  # which can be searched from either end
            start = min(max(low, blocked.rfind(True, 0, first) + 1), first)
            end = max(high if (block := blocked.find(True, stop)) < 0 else min(high, block), stop)
            if (start, end) == (first, stop):
                continue
            if not is_boxed or start > low or end < high:
                start, end = _reach(table.boxes[cell, axis::2], lines, range(start, first + 1), range(stop, end + 1))
            table.places[cell, axis::2], band[start:end] = (start, end), True


def _reach(text: Floats, lines: Floats, starts: range, ends: range) -> tuple[int, int]:
    """The widest lines that the text is centred on, unless it starts where its first line does."""
    options: Ints = np.array([each for each in product(starts[-_FARTHEST:], ends[:_FARTHEST]) if each[1] - each[0] > 1])
    if not len(options):
        return starts[-1], ends[0]
    low, high = lines[options[:, 0], 0], lines[options[:, 1] - 1, 1]
    off_centre = np.abs((low + high) / 2 - (text[0] + text[1]) / 2) - (high - low) / 20
    if abs(text[0] - lines[starts[-1], 0]) < 2 < off_centre.min() + 2 or off_centre.min() > np.ptp(lines) / len(lines):
        return starts[-1], ends[-1]
    start, end = options[off_centre.argmin()].tolist()
    return start, end
