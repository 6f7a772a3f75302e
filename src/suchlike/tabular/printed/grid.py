"""One table's cells onto rows and columns."""

from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats, Ints, components, spread
from suchlike.layout.survey.judge import SPANS
from suchlike.layout.survey.survey import Survey
from suchlike.tabular.printed.cuts import find_cuts
from suchlike.tabular.printed.regions import bounding

_INSET_EM = np.array([0.05, 0.25, -0.05, -0.25])  # lines of type may touch, and so may words


@dataclass
class Placed:
    """Arrays have a row for each cell, in reading order."""

    members: Ints  # the table's fragments
    cell: Ints  # of each of those
    boxes: Floats
    places: Ints  # first column, first row, and the column and row after the last
    spanning: Floats  # the odds that the cell spans columns, and rows

    @property
    def shape(self) -> tuple[int, int]:
        return shape_of(self.places)


def place(survey: Survey, members: Ints, first_of_cell: Ints) -> Placed:
    """Cells that fall on one place become one."""
    fragments = survey.fragments
    own = fragments.boxes[members] + np.outer(fragments.em[members], _INSET_EM)
    own[:, 2:] = np.maximum(own[:, 2:], own[:, :2] + 0.1)
    cell = np.unique(first_of_cell[members], return_inverse=True)[1]
    boxes = bounding(own, cell, cell.max() + 1)
    beside = members.searchsorted(fragments.neighbours[members]).clip(0, len(members) - 1)
    apart = (members[beside] == fragments.neighbours[members]) & (cell[beside] != cell[:, None])
    cuts = []
    for axis in (0, 1):
        backward, forward = np.flatnonzero(apart[:, axis]), np.flatnonzero(apart[:, axis + 2])
        earlier = cell[np.append(beside[backward, axis], forward)]
        later = cell[np.append(backward, beside[forward, axis + 2])]
        gaps = np.column_stack([boxes[earlier, axis + 2], boxes[later, axis]])
        cuts.append(find_cuts(gaps[gaps[:, 0] < gaps[:, 1]], boxes[:, axis::2], at_every_clearing=axis == 1))

    odds = survey.odds[members, SPANS]
    while True:
        sizes = np.bincount(cell)
        boxes = bounding(own, cell, len(sizes))
        spanning = np.column_stack([np.bincount(cell, each) / sizes for each in odds.T])
        ranges = [_covered(cuts[axis], boxes[:, axis::2], spanning[:, axis]) for axis in (0, 1)]
        places = np.column_stack([ranges[0][0], ranges[1][0], ranges[0][1], ranges[1][1]])
        first = components(len(sizes), *_collisions(places))
        if (first == np.arange(len(first))).all():
            break
        cell = np.unique(first[cell], return_inverse=True)[1]
    order = np.lexsort((places[:, 0], places[:, 1]))
    cell = np.argsort(order)[cell]
    return Placed(
        members, cell, bounding(fragments.boxes[members], cell, len(order)), _closed_up(places[order]), spanning[order]
    )


def _closed_up(places: Ints) -> Ints:
    """Without the rows and columns in which no cell starts."""
    starts = [np.flatnonzero(np.bincount(places[:, axis])) for axis in (0, 1)]
    return np.column_stack([starts[side % 2].searchsorted(places[:, side]) for side in range(4)])


def shape_of(places: Ints) -> tuple[int, int]:
    return int(places[:, 3].max()), int(places[:, 2].max())


def hull(boxes: Floats) -> Floats:
    return np.append(boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0))


def extents(boxes: Floats, places: Ints, axis: int) -> Floats:
    """Where the text of each column, or row, starts and ends. Cells that span count only where no others do."""
    first, span = places[:, axis], places[:, axis + 2] - places[:, axis]
    single = (span == 1) | (np.bincount(first, span == 1)[first] == 0)
    return bounding(boxes[single], first[single], int(first.max()) + 1)[:, axis::2]


def _covered(cuts: Floats, extents: Floats, spanning: Floats) -> tuple[Ints, Ints]:
    """The lines that each cell lies in. One that merely pokes into the next is not in it."""
    first, last = cuts.searchsorted(extents.T)
    if len(cuts):
        least = np.diff(extents)[:, 0] * np.where(spanning > 0, 0, 0.3)
        first = first + ((first < last) & (cuts.take(first, mode="clip") - extents[:, 0] < least))
        last = last - ((first < last) & (extents[:, 1] - cuts.take(last - 1, mode="clip") < least))
    return first, last + 1


def slots(places: Ints) -> tuple[Ints, Ints, Ints]:
    """Every slot of every cell, as the cell, the row and the column."""
    cell, row = spread(places[:, 1], places[:, 3])
    strip, col = spread(places[cell, 0], places[cell, 2])
    return cell[strip], row[strip], col


def _collisions(places: Ints) -> tuple[Ints, Ints]:
    cell, row, col = slots(places)
    _, first, slot = np.unique(row << 32 | col, return_index=True, return_inverse=True)
    return cell, cell[first[slot]]
