"""One table's cells onto rows and columns."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from suchlike.arrays import Floats, Ints, components, distinct, spread
from suchlike.layout.survey.judge import SPANS
from suchlike.layout.survey.survey import Survey
from suchlike.tabular.printed.cuts import find_cuts
from suchlike.tabular.printed.regions import bounding

_ATTEMPTS = 3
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

    def in_order(self) -> "Placed":
        order = np.lexsort((self.places[:, 0], self.places[:, 1]))
        return Placed(
            self.members, np.argsort(order)[self.cell], self.boxes[order], self.places[order], self.spanning[order]
        )


def place(survey: Survey, members: Ints, first_of_cell: Ints) -> Placed:
    """Cells that fall on one place get a further cut between them or, if there is no room for one, become one cell."""
    fragments = survey.fragments
    own = fragments.boxes[members] + np.outer(fragments.em[members], _INSET_EM)
    own[:, 2:] = np.maximum(own[:, 2:], own[:, :2] + 0.1)
    rank = np.full(len(fragments) + 1, -1)
    rank[members] = np.arange(len(members))
    beside = rank[fragments.neighbours[members]]
    one, side = np.nonzero(beside >= 0)
    pairs = np.column_stack([one, beside[one, side]])
    rules, odds = _rules_beside(survey, members), survey.odds[members, SPANS]
    cell, axes = first_of_cell[members], side % 2
    for attempt in count():
        _, heads, cell = np.unique(cell, return_index=True, return_inverse=True)
        boxes, sizes = bounding(own, cell, len(heads)), np.bincount(cell)
        spanning = np.column_stack([np.bincount(cell, each) / sizes for each in odds.T])
        ranges = []
        for axis in (0, 1):
            gaps = _gaps(boxes, cell[pairs[axes == axis]], axis)
            cuts = find_cuts(gaps[gaps[:, 0] < gaps[:, 1]], boxes[:, axis::2], rules[axis], at_every_clearing=axis == 1)
            ranges.append(_covered(cuts, boxes[:, axis::2], spanning[:, axis]))
        places = np.column_stack([ranges[0][0], ranges[1][0], ranges[0][1], ranges[1][1]])
        if not len(colliding := _collisions(places)):
            break
        room = np.stack([np.diff(_gaps(boxes, colliding, axis))[:, 0] for axis in (0, 1)])
        parted = (room.max(axis=0) > 0) & (attempt < _ATTEMPTS)
        pairs, axes = np.vstack([pairs, heads[colliding[parted]]]), np.append(axes, room[1, parted] > 0)
        cell = components(len(heads), *colliding[~parted].T)[cell]
    boxes = bounding(fragments.boxes[members], cell, len(places))
    return Placed(members, cell, boxes, _closed_up(places), spanning).in_order()


def _gaps(boxes: Floats, pairs: Ints, axis: int) -> Floats:
    """Where the space between each two boxes starts and ends."""
    starts, ends, (one, other) = boxes[:, axis], boxes[:, axis + 2], pairs.T
    return np.column_stack([np.minimum(ends[one], ends[other]), np.maximum(starts[one], starts[other])])


def _rules_beside(survey: Survey, members: Ints) -> list[Floats]:
    return [distinct(places.take(members, axis=1).ravel()) for places, _ in survey.ink.ruled]


def _closed_up(places: Ints) -> Ints:
    """Without the rows and columns in which no cell starts."""
    starts = [np.flatnonzero(np.bincount(places[:, axis])) for axis in (0, 1)]
    return np.column_stack([starts[side % 2].searchsorted(places[:, side]) for side in range(4)])


def shape_of(places: Ints) -> tuple[int, int]:
    return int(places[:, 3].max()), int(places[:, 2].max())


def hull(boxes: Floats) -> Floats:
    x0, top, x1, bottom = boxes.T
    return np.array([x0.min(), top.min(), x1.max(), bottom.max()])


def extents(boxes: Floats, places: Ints, axis: int) -> Floats:
    """Where the text of each column, or row, starts and ends. Cells that span count only where no others do."""
    first, span = places[:, axis], places[:, axis + 2] - places[:, axis]
    single = (span == 1) | (np.bincount(first, span == 1)[first] == 0)
    return bounding(boxes[single], first[single], int(first.max()) + 1)[:, axis::2]


def _covered(cuts: Floats, extents: Floats, spanning: Floats) -> tuple[Ints, Ints]:
    """The lines that each cell lies in. One that merely pokes into the next is not in it."""
    first, last = cuts.searchsorted(extents.T)
    if len(cuts):
        least = (extents[:, 1] - extents[:, 0]) * np.where(spanning > 0, 0, 0.3)
        first = first + ((first < last) & (cuts.take(first, mode="clip") - extents[:, 0] < least))
        last = last - ((first < last) & (extents[:, 1] - cuts.take(last - 1, mode="clip") < least))
    return first, last + 1


def slots(places: Ints) -> tuple[Ints, Ints, Ints]:
    """Every slot of every cell, as the cell, the row and the column."""
    cell, row = spread(places[:, 1], places[:, 3])
    strip, col = spread(places[cell, 0], places[cell, 2])
    return cell[strip], row[strip], col


def _collisions(places: Ints) -> Ints:
    cell, row, col = slots(places)
    owner = np.zeros(shape_of(places), np.intp)
    owner[row, col] = cell
    lost = owner[row, col] != cell
    return np.column_stack([cell[lost], owner[row[lost], col[lost]]])
