"""What one meets on going straight across a page (axis 0) or down it (axis 1).

The page is cut into thin tracks along the axis. Things are listed in every track that they cross, in order, so the
time grows with their number and length and never with their pairs.
"""

from typing import Self

import numpy as np

from suchlike.arrays import Floats, Ints, changes, spread

TRACK = 3.0  # points
_ARTWORK = 300_000  # tracks of shade on one page: five times what shading every cell of the smallest print takes
_BITS = 17
_FAR = 1 << _BITS  # more than the tracks of any page, and than its steps
_STEPS = 4  # to a point, along a track
_BOTH_SIDES = np.array([[1], [0]])
_ABSENT = np.array([[-np.inf], [np.inf]])


def _tracks(page: Ints, across: Floats) -> Ints:
    return (page.astype(np.int64) << _BITS) + _steps(across / (TRACK * _STEPS))


def _steps(along: Floats) -> Ints:
    return np.minimum(np.maximum(along * _STEPS, 0), _FAR - 2).astype(np.int64)


def nearest_boxes(page: Ints, boxes: Floats, axis: int) -> Ints:
    """Two columns: the nearest box before each and after it, or -1. Of several at one level, the first counts."""
    if not len(boxes):
        return np.empty((0, 2), np.intp)
    low, high = boxes[:, 1 - axis], boxes[:, 3 - axis]
    inset = np.minimum(TRACK / 2, (high - low) / 2)
    firsts = _tracks(page, low + inset)
    order = np.argsort(_steps((boxes[:, axis] + boxes[:, axis + 2]) / 2), kind="stable")
    rank, track = spread(firsts[order], np.maximum(_tracks(page, high - inset), firsts)[order] + 1)
    keys = np.sort(track << 32 | rank)
    box, follows = order[keys & 0xFFFFFFFF], ~changes(keys >> 32)[1:]
    earlier, later = box[:-1][follows], box[1:][follows]
    gap = np.rint((boxes[:, axis][later] - boxes[:, axis + 2][earlier]) / 2).astype(np.int64) + _FAR
    nearest = np.full((2, len(boxes)), np.iinfo(np.int64).max)
    np.minimum.at(nearest[0], later, gap << 32 | earlier)
    np.minimum.at(nearest[1], earlier, gap << 32 | later)
    return np.where(nearest == np.iinfo(np.int64).max, -1, nearest & 0xFFFFFFFF).T


class Walls:
    """Lines that stand across the axis. Pieces that continue one another count as one."""

    def __init__(self, along: Floats, first: Ints, last: Ints) -> None:
        """Each line stands in the tracks from its `first` to its `last`."""
        level = ((first & -_FAR) + _steps(np.rint(along))) << _BITS
        first, last = level | first & (_FAR - 1), level | last & (_FAR - 1)
        order = np.argsort(first)
        first, last = first[order], np.maximum.accumulate(last[order])
        opens = first > np.append(-9, last[:-1]) + 1
        first, last = first[opens], last[np.roll(opens, -1)]
        run, keys = spread(first & (_FAR - 1), (last & (_FAR - 1)) + 1)
        keys = keys << _BITS | (first >> 2 * _BITS << 2 * _BITS | first >> _BITS & (_FAR - 1))[run]
        order = np.argsort(keys)
        self._keys = np.concatenate(([-_FAR], keys[order], [np.iinfo(np.int64).max]))
        self._run = np.concatenate(([-1], run[order], [-1]))
        self._ends = (np.stack([np.append(first, 0), np.append(last + 1, 0)]) & (_FAR - 1)) * TRACK

    @classmethod
    def of_lines(cls, page: Ints, boxes: Floats, axis: int) -> Self:
        facing = boxes[:, 3 - axis] - boxes[:, 1 - axis] > np.maximum(boxes[:, 2 + axis] - boxes[:, axis], TRACK)
        return cls.of_boxes(page[facing], boxes[facing], axis)

    @classmethod
    def of_boxes(cls, page: Ints, boxes: Floats, axis: int) -> Self:
        along = (boxes[:, axis] + boxes[:, axis + 2]) / 2
        return cls(along, _tracks(page, boxes[:, 1 - axis]), _tracks(page, boxes[:, 3 - axis]))

    def _place(self, page: Ints, across: Floats, along: Floats) -> tuple[Ints, Ints]:
        track = _tracks(page, across)
        return track, self._keys.searchsorted(track * _FAR + _steps(along))

    def count(self, page: Ints, across: Floats, along: Floats, reach: Floats) -> Ints:
        """How many walls are within reach of each point: a row for those before it, and one for those after."""
        return np.diff(self._place(page, across, np.stack([along - reach, along, along + reach]))[1], axis=0)

    def around(self, page: Ints, across: Floats, along: Floats) -> tuple[Floats, Floats]:
        """Where the walls around each point stand (infinitely far if absent), and where they start and stop.

        Each of the three has a row for the wall before the point, and one for the wall after it.
        """
        track, after = self._place(page, across, along)
        both = after - _BOTH_SIDES
        keys = self._keys[both]
        places = np.where(keys >> _BITS == track, (keys & _FAR - 1) / _STEPS, _ABSENT)
        return places, self._ends.take(self._run[both], axis=1)


class Shades(Walls):
    """The edges of shaded areas that a reader sees. Writers build one shade from many rectangles."""

    def __init__(self, page: Ints, shades: Floats, axis: int) -> None:
        low, high = (_tracks(page, shades[:, side - axis] + TRACK / 2) for side in (1, 3))
        box, track = spread(low, np.where(np.bincount(page, high - low)[page] > _ARTWORK, low, high))
        overlap = 1 / _STEPS  # so that rectangles that abut are one
        along = np.concatenate([shades[box, axis] - overlap / 2, shades[box, axis + 2] + overlap / 2])
        track, colour, sign = np.tile(track, 2), np.tile(shades[box, 4], 2), np.repeat([1, -1], len(box))
        order = np.lexsort((along, colour, track))
        depth = np.cumsum(sign[order])
        seen = order[depth == (sign[order] > 0)]
        super().__init__(along[seen], track[seen], track[seen])
        keys = track[seen] * _FAR + _steps(along[seen])
        self._opened, self._closed = np.sort(keys[sign[seen] > 0]), np.sort(keys[sign[seen] < 0])

    def cover(self, page: Ints, across: Floats, along: Floats) -> Ints:
        """How many shades lie under each point."""
        keys = _tracks(page, across) * _FAR + _steps(along)
        counts: Ints = self._opened.searchsorted(keys) - self._closed.searchsorted(keys)
        return counts
