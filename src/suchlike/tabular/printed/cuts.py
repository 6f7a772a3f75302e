"""The boundaries between a table's columns, or between its rows."""

import numpy as np

from suchlike.arrays import Floats, distinct


def find_cuts(gaps: Floats, extents: Floats, rules: Floats, *, at_every_clearing: bool) -> Floats:
    """The fewest cuts that pass through every gap between neighbouring cells, each placed to cross the fewest cells.

    `rules` holds the drawn lines in order. The other arrays have a row of start and end for each item.
    A heading set left over figures set right shares no extent with them,
    but needs no cut, and so stays in their column.
    """
    starts, ends = np.sort(extents[:, 0]), np.sort(extents[:, 1])
    if at_every_clearing:
        clear = starts[1:] > ends[:-1]
        gaps = np.vstack([gaps, np.column_stack([ends[:-1][clear], starts[1:][clear]])])
    gaps = gaps[np.argsort(gaps[:, 1])]
    latest: list[float] = []
    for start, end in gaps.tolist():
        if not latest or start > latest[-1]:
            latest.append(end)
    highs = np.array(latest)
    lows = np.full(len(highs), -np.inf)
    np.maximum.at(lows, highs.searchsorted(gaps[:, 1], "right") - 1, gaps[:, 0])

    edges = distinct(np.concatenate([starts, ends, lows, highs]))
    middles = (edges[:-1] + edges[1:]) / 2
    cost = starts.searchsorted(middles) - ends.searchsorted(middles) - np.tanh(np.diff(edges) / 100)
    cost -= np.diff(rules.searchsorted(edges)) > 0
    spans = zip(edges.searchsorted(lows).tolist(), edges.searchsorted(highs).tolist(), strict=True)
    return np.array([middles[low + cost[low:high].argmin()] if high > low else edges[low] for low, high in spans])
