"""Signatures. Items that play one part in different records share a slot: a style and an edge, or a label."""

from collections import defaultdict

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.graph import ALIGNED, Graph
from suchlike.layout.spelling import squeeze
from suchlike.records.proposing.item import Item

_LEFT_FAVOUR = 1.25  # text of one width shares all three edges, and most text is set flush left


def find_slots(graph: Graph, items: list[Item]) -> None:
    """Each item goes by its left edge, right edge or middle, whichever most items of its style share."""
    by_style = defaultdict(list)
    for item in items:
        by_style[item.style].append(item)
    for style, alike in by_style.items():
        firsts, lasts = np.array([item.stretches[0] for item in alike]).T
        left, right = graph.x0[firsts], graph.x1[lasts]
        edges, counts = zip(*map(_commonest_near, (left, right, (left + right) / 2)), strict=True)
        sides = (np.array(counts) * [[_LEFT_FAVOUR], [1], [1 / _LEFT_FAVOUR]]).argmax(axis=0)
        for at, (item, side) in enumerate(zip(alike, sides.tolist(), strict=True)):
            item.slot = (style, side, int(edges[side][at]))


def refine_slots(graph: Graph, items: list[Item]) -> None:
    """A value goes by its label. One that runs on from another has no edge of its own, so it goes by that one."""
    for before, item in zip([None, *items], items, strict=False):
        if item.label:
            item.slot = squeeze(item.label)
        elif before and not graph.phrases.starts[item.first]:
            item.slot = (item.style, before.slot if before.last >= item.first - 2 else None)


def _commonest_near(places: Floats) -> tuple[Ints, Ints]:
    """For each place: the most used whole point near it, and how many places lie near that."""
    points = np.rint(places).astype(np.intp)
    ordered, reach = np.sort(points), round(ALIGNED)
    near = points[:, None] + np.arange(-reach, reach + 1)
    uses = ordered.searchsorted(near, "right") - ordered.searchsorted(near)
    return near[np.arange(len(points)), uses.argmax(axis=1)], uses.sum(axis=1)
