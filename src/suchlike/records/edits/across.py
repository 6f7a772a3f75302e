"""A field's column: how far words keep to it and, where records stand side by side, which are in it."""

import numpy as np

from suchlike.arrays import Floats, Ints, spread, table
from suchlike.layout.graph import ALIGNED, Graph
from suchlike.layout.words import STRIDE

_BIN = 4.0  # points
_REACH_EM = 1.2  # by which a short value may miss a heading that is aligned another way


def middles(graph: Graph, words: Ints) -> Floats:
    return (graph.x0[words] + graph.x1[graph.phrase_end(words)]) / 2


def in_place_of(graph: Graph, candidates: Ints, weights: Floats, words: Ints) -> Floats:
    """How much of the candidates' weight on each word's page starts where it starts, and lies over its start."""
    if not len(candidates):
        return np.zeros((len(words), 2), np.float32)
    page = graph.words.page
    starts, own = (page[each] * STRIDE + graph.x0[each] for each in (candidates, words))
    ends = page[candidates] * STRIDE + graph.x1[graph.phrase_end(candidates)]
    by_start, by_end = starts.argsort(), ends.argsort()
    opened, closed = (np.append(0, weights[order].cumsum()) for order in (by_start, by_end))
    before, upto = opened[starts[by_start].searchsorted([own - ALIGNED, own + ALIGNED])]
    total = np.bincount(page[candidates], weights, page[-1] + 1)[page[words]] + 1
    return table((upto - before) / total, (upto - closed[ends[by_end].searchsorted(own)]) / total)


def in_column(graph: Graph, candidates: Ints, words: Ints, *, upward: bool) -> Ints:
    """For each word, the nearest candidate over it (or under it) on another line, or -1."""
    reach = _REACH_EM * graph.em[candidates]
    edges = graph.x0[candidates] - reach, graph.x1[graph.phrase_end(candidates)] + reach + _BIN
    owner, bins = spread(*(np.floor(edge / _BIN).astype(np.int64) for edge in edges))
    keys, own = np.sort(bins * len(graph) + candidates[owner]), np.floor(middles(graph, words) / _BIN).astype(np.int64)
    if not len(keys):
        return np.full(len(words), -1)
    line = graph.lines.of[words]
    at = np.searchsorted(keys, own * len(graph) + (graph.lines.first[line] if upward else graph.lines.last[line] + 1))
    found, word = np.divmod(keys.take(at - upward, mode="clip"), len(graph))
    right = (found == own) & (graph.lines.of[word] < line if upward else graph.lines.of[word] > line)
    return np.where(right, nearest_on_line(graph, candidates, words, graph.lines.of[word]), -1)


def nearest_on_line(graph: Graph, candidates: Ints, words: Ints, lines: Ints) -> Ints:
    """For each word, the candidate on a given line whose middle is nearest to its own, or -1."""
    if not len(candidates):
        return np.full(len(words), -1)
    places, wanted = (
        graph.lines.of[candidates] * STRIDE + middles(graph, candidates),
        lines * STRIDE + middles(graph, words),
    )
    order = np.argsort(places, kind="stable")
    pair = order[(np.searchsorted(places[order], wanted)[:, None] - np.array([1, 0])).clip(0, len(order) - 1)]
    nearest = candidates[pair[np.arange(len(words)), np.abs(places[pair] - wanted[:, None]).argmin(axis=1)]]
    return np.where(graph.lines.of[nearest] == lines, nearest, -1)
