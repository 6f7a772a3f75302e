"""Pictures and drawings, with the labels inside them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.survey.survey import Survey
from suchlike.read.page import Page
from suchlike.tabular.printed.grid import hull

_SMALLEST = 36.0  # points: anything narrower or lower is an icon, a band or an ornament
_APART = 16.0  # points of white between two figures
_BACKDROP = 0.8  # share of the page: a scan, or a background
_CURVES = 8  # fewer are the corners of a box
_LABELS = 3  # that make a chart of straight lines and bars
_LABEL_WORDS = 10  # a longer fragment is prose, wherever it stands
_CELLS = 200  # along the page's longer side, in the map of where its text is
_CUTS = 6  # nested ones: enough for any grid of panels
_PICTURE, _CURVE, _STRAIGHT, _LABEL = range(4)


class Figure(NamedTuple):
    box: Floats
    labels: Ints  # fragments


def find_figures(survey: Survey, index: int, free: Flags) -> Iterator[Figure]:
    """Those of one page. Text is a label only if the network says so and it stands among ink that no prose touches."""
    fragments, page = survey.fragments, survey.pages[index]
    own, drawing = fragments.on_page(index), page.drawing
    labelling = free[own] & (survey.odds_of("figure")[own] > 0)
    labelling &= fragments.runs.last[own] - fragments.runs.first[own] < _LABEL_WORDS
    pictures = drawing.pictures
    if not (len(pictures) or len(drawing.curves) >= _CURVES or np.count_nonzero(labelling) >= _LABELS):
        return
    labels = own[labelling]
    groups = [pictures, drawing.curves, np.vstack([drawing.lines, drawing.shades[:, :4]]), fragments.boxes[labels]]
    boxes = np.vstack(groups).clip(0, [page.width, page.height] * 2)
    kind = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    text = _Map(page, fragments.boxes[own[~labelling]])
    area = (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])
    # A picture may have a few words printed over it, but one that lies under much text is a background.
    clear = text.cover(boxes) <= np.where(kind == _PICTURE, 0.05, 0)
    usable = np.flatnonzero((kind == _LABEL) | (clear & (area < _BACKDROP * page.width * page.height)))
    for members in _clusters(boxes, usable, _CUTS):
        counts = np.bincount(kind[members], minlength=len(groups))
        chart = counts[_LABEL] >= _LABELS and counts[_CURVE] + counts[_STRAIGHT] >= _LABELS
        if counts[_PICTURE] or counts[_CURVE] >= _CURVES or chart:
            box = hull(boxes[members])
            if (box[2:] - box[:2]).min() >= _SMALLEST and text.cover(box[None])[0] < 0.15:
                yield Figure(box, labels[np.sort(members[kind[members] == _LABEL]) - (len(boxes) - len(labels))])


class _Map:
    """Where some boxes lie on a page, coarsely, so that any number of others can be checked against them."""

    def __init__(self, page: Page, boxes: Floats) -> None:
        self._scale = _CELLS / max(page.width, page.height, 1)
        taken = np.zeros((_CELLS + 1, _CELLS + 1), np.int32)
        for x0, top, x1, bottom in (self._cells(boxes).T + 1).tolist():
            taken[top:bottom, x0:x1] = 1
        self._sums = taken.cumsum(axis=0, out=taken).cumsum(axis=1, out=taken)

    def _cells(self, boxes: Floats) -> Ints:
        cells: Ints = (boxes * self._scale).clip(0, _CELLS - 1).astype(np.intp) + np.array([0, 0, 1, 1])
        return cells.T

    def cover(self, boxes: Floats) -> Floats:
        """The share of each box that is taken."""
        x0, top, x1, bottom = self._cells(boxes)
        taken = self._sums[bottom, x1] - self._sums[top, x1] - self._sums[bottom, x0] + self._sums[top, x0]
        shares: Floats = taken / np.maximum((x1 - x0) * (bottom - top), 1)
        return shares


def _clusters(boxes: Floats, members: Ints, cuts: int) -> Iterator[Ints]:
    if len(members) > 1 and cuts:
        for axis in (1, 0):
            members = members[np.argsort(boxes[members, axis])]
            gaps = boxes[members[1:], axis] - np.maximum.accumulate(boxes[members[:-1], axis + 2])
            if len(places := np.flatnonzero(gaps > _APART)):
                for part in np.split(members, places + 1):
                    yield from _clusters(boxes, part, cuts - 1)
                return
    if len(members):
        yield members
