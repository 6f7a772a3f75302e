"""The boundaries between a table's columns, or between its rows."""

import numpy as np

from suchlike.arrays import Floats, changes, distinct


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
    gap_starts, gap_ends = gaps.T.take(np.argsort(gaps[:, 1]), axis=1)
    latest: list[float] = []
    for start, end in zip(gap_starts.tolist(), gap_ends.tolist(), strict=True):
        if not latest or start > latest[-1]:
            latest.append(end)
    highs = np.array(latest)
    lows = np.full(len(highs), -np.inf)
    np.maximum.at(lows, highs.searchsorted(gap_ends, "right") - 1, gap_starts)

    edges = distinct(np.concatenate([starts, ends, lows, highs]))
    middles = (edges[:-1] + edges[1:]) / 2
    cost = starts.searchsorted(middles) - ends.searchsorted(middles) - np.tanh((edges[1:] - edges[:-1]) / 100)
    cost -= changes(rules.searchsorted(edges))[1:]
    spans = zip(edges.searchsorted(lows).tolist(), edges.searchsorted(highs).tolist(), strict=True)
    return np.array([middles[low + cost[low:high].argmin()] if high > low else edges[low] for low, high in spans])
