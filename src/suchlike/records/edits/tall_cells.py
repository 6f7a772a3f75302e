"""A value in a cell that is ruled round several rows belongs to those rows, wherever in the cell it stands."""

import numpy as np

from suchlike.arrays import Floats, Ints, among, distinct
from suchlike.records.edits.starts import Starts

_SAME_CELL = 8.0  # log odds
_TALL = 0.3  # the share of a field's values that must span rows for its column to have tall cells


def in_tall_cells(field: Starts, anchor: Starts, origins: Ints, words: Ints, odds: Floats) -> Floats:
    """The odds of some links, raised within a tall cell and lowered out of it."""
    graph, values = field.scene.graph, field.sure
    if not 1 < len(values) < len(anchor.sure) or field.node.slides:
        return odds
    together = graph.region[values[1:]] == graph.region[values[:-1]]
    if not together.any() or not graph.rules_between(values[1:], values[:-1])[together].all():
        return odds
    inside = among(words, values) & (graph.region[words] == graph.region[origins])
    inside &= graph.rules_between(words, origins) == 0
    beside = np.abs(graph.y[words] - graph.y[origins]) < graph.em[words]
    spanning = distinct(words[inside & (graph.rules_between(origins, words) > 0)])
    if among(spanning, words[inside & beside]).sum() < _TALL * len(values):
        return odds
    moved: Floats = odds + _SAME_CELL * (2 * inside.astype(np.float32) - among(origins, origins[inside]))
    return moved
