"""The features of lines that no match took, from which a network tells those that look like records."""

import numpy as np

from suchlike.arrays import Floats, Ints, among, table
from suchlike.network import Network, chance
from suchlike.records.doubts.signs import unsure
from suchlike.records.doubts.taken import Taken

_OWN = ("says_total", "sums_above", "sums_below", "line_recurs", "numeric_share", "line_gap", "bold")
_EDGE_POINTS = 3
_FILLS = 0.6  # the share of its own phrases, and of a record's, that a row-like line has in the records' columns
_ROW_BONUS = 2.0  # log odds: on the open cases it names a third more of the pages with missed rows, and few others


def line_odds(features: Floats, network: Network) -> Floats:
    odds: Floats = network(features[:, :-1]) + _ROW_BONUS * features[:, -1]
    return odds


def line_features(taken: Taken) -> tuple[Ints, Floats]:
    """The free lines, and how each compares with the lines of the records' anchors. There must be a record.

    The last column says whether the line is row-like, and is not for the network.
    """
    traits, graph, anchors = taken.traits, taken.graph, taken.matches.anchors
    heads, free, own = graph.lines.first, np.flatnonzero(taken.free_lines), graph.lines.of[anchors]

    def share(keys: Floats | Ints, usual: Floats | Ints) -> Floats:
        ordered = np.sort(usual)
        shares: Floats = (ordered.searchsorted(keys, "right") - ordered.searchsorted(keys)) / len(anchors)
        return shares.clip(0, 1)

    line = graph.lines.of[graph.phrases.first]
    edges = np.rint(np.array([graph.x0[graph.phrases.first], graph.x1[graph.phrases.last]]) / _EDGE_POINTS)
    edges = edges * 2 + graph.numeric[graph.phrases.first]
    of_records = among(line, own)
    aligned = np.bincount(line, np.max([share(each, each[of_records]) for each in edges], axis=0))
    odds = np.maximum.reduceat(taken.odds[:, :-1], heads, axis=1)
    steps = [node.line - taken.nodes[taken.anchor].line for node in taken.nodes]
    others = np.array([row.take(free + step, mode="clip") for row, step in zip(odds, steps, strict=True)])
    looks = [traits[name][heads] for name in ("line_type", "style", "form", "text", "phrases_in_line")]
    fresh = np.add.reduceat(taken.fresh[:-1], heads, dtype=np.float32) / (graph.lines.last - heads + 1)
    of_own, of_usual = aligned[free] / np.bincount(line)[free], aligned[free] / (aligned[own].mean() + 0.1)
    return free, table(
        unsure(-odds[taken.anchor, free]),
        chance(odds[taken.anchor, free]) * 2,
        unsure(-others).mean(axis=0),
        chance(others).mean(axis=0),
        chance(others).max(axis=0),
        *(np.sqrt(share(each[free], each[own])) for each in looks),
        of_own,
        np.tanh(of_usual),
        np.tanh(aligned[free] / 4),
        fresh[free],
        traits.of(heads[free], _OWN),
        np.abs(traits["numeric_share"][heads[free]] - traits["numeric_share"][anchors].mean()),
        *(taken.free_lines.take(free + step, mode="clip") for step in (-1, 1)),
        (free > own[0]) & (free < own[-1]),
        float(unsure(taken.matches.margins[:, taken.anchor]).mean()),
        min(np.log(len(anchors)), 5) / 4,
        (np.minimum(of_own, of_usual) > _FILLS) & (aligned[free] >= 2),
    )
