"""Which fragments make up each table, and each of its cells."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, components
from suchlike.layout.survey.judge import SAME_BLOCK, SAME_TABLE
from suchlike.layout.survey.survey import Survey

_FEWEST_FRAGMENTS = 2
_HEADING_EM = 2.0  # of white between two rows of a header
_PADDING = 12.0  # points between a rule and the text under it
_SURE = 3.0  # log odds


def bounding(boxes: Floats, group: Ints, count: int) -> Floats:
    """The box round each group of boxes."""
    bounds = np.full((4, count), np.inf)
    bounds[2:] = -np.inf
    # `at` is quick only on one dimension, and between arrays of one type.
    for side, edges in enumerate(boxes.T.astype(float)):
        (np.minimum if side < 2 else np.maximum).at(bounds[side], group, edges)
    return bounds.T


def find_regions(survey: Survey) -> list[Ints]:
    """The fragments of each table, in the order of their first lines. A table takes in all that its box holds."""
    fragments = survey.fragments
    free = ~fragments.typed_rule
    tabular = (survey.odds_of("table") > 0) & free
    group = _grouped(survey, SAME_TABLE, tabular)
    sizes = np.bincount(group)
    boxes, middles = bounding(fragments.boxes, group, len(sizes)), fragments.middles
    regions = []
    for first in sorted(np.flatnonzero(sizes >= _FEWEST_FRAGMENTS).tolist(), key=lambda first: -sizes[first]):
        page = fragments.on_page(fragments.page[first])
        boxes[first, 1] = _framed_top(survey, page, boxes[first])
        (x0, top, x1, bottom), (x, y) = boxes[first], middles[:, page]
        inside = page[free[page] & (x >= x0) & (x <= x1) & (y >= top) & (y <= bottom)]
        if len(inside) >= _FEWEST_FRAGMENTS:
            free[inside] = False
            regions.append(inside)
    return sorted(regions, key=lambda region: region[0])


def _framed_top(survey: Survey, page: Ints, box: Floats) -> float:
    """A table's top, raised over a line of headings through which one of its inner rules runs up."""
    fragments, top = survey.fragments, float(box[1])
    x0, upper, x1, lower = survey.pages[fragments.page[page[0]]].drawing.lines.T
    inner = (x0 == x1) & (x0 > box[0]) & (x0 < box[2]) & (upper < top - 1) & (lower > top - _PADDING)
    if not inner.any():
        return top
    boxes, em = fragments.boxes[page], fragments.em[page]
    over = (boxes[:, 3] < top) & (boxes[:, 3] > top - _HEADING_EM * em) & (boxes[:, 0] > box[0] - em)
    over &= (boxes[:, 1] > upper[inner].min()) & (boxes[:, 0] < box[2])
    return float(boxes[over, 1].min(initial=top))


def find_cells(survey: Survey, regions: list[Ints]) -> Ints:
    """For each fragment, the first of its cell."""
    region = np.full(len(survey.fragments), -1)
    for number, members in enumerate(regions):
        region[members] = number
    return _grouped(survey, SAME_BLOCK, region >= 0, region)


def _grouped(survey: Survey, question: slice, among: Flags, within: Ints | None = None) -> Ints:
    """Sure links join fragments. Two groups then join if the links between them are in favour on the whole."""
    ones, others, odds = map(
        np.concatenate, zip(*(survey.links(question, side, among) for side in range(4)), strict=True)
    )
    if within is not None:
        odds = odds * (within[ones] == within[others])
    group = components(len(among), ones[odds > _SURE], others[odds > _SURE])
    while (apart := group[ones] != group[others]).any():
        ones, others, odds = group[ones[apart]], group[others[apart]], odds[apart]
        pairs, pair = np.unique(np.minimum(ones, others) << 32 | np.maximum(ones, others), return_inverse=True)
        votes, ends = np.bincount(pair, odds), np.array([pairs >> 32, pairs & 0xFFFFFFFF])
        best = np.zeros(len(among))
        for end in ends:
            np.maximum.at(best, end, votes)
        if not (joined := (votes > 0) & (votes >= best[ends].max(axis=0))).any():
            break
        group = components(len(among), *ends[:, joined])[group]
    return group
