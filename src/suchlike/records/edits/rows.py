"""How well whole lines fit the example's rows, and the columns that its matches form."""

import numpy as np

from suchlike.arrays import Floats, Ints, spread, table
from suchlike.layout.graph import Graph
from suchlike.records.template import ROWS_AROUND, Cell

_BINS = 400  # across the widest line: about a point and a half each
_LEFT, _RIGHT, _MIDDLE, _INK, _NUMBER = (1 << bit for bit in range(5))


class Rows:
    """A coarse picture of every line: where its phrases start, end and lie."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._left = float(graph.x0.min())
        self._scale = (_BINS - 8) / max(float(graph.x1.max()) - self._left, _BINS)
        heads = graph.phrases.first
        self._line = graph.lines.of[heads]
        self._heads = graph.phrases.of[graph.lines.first]
        self._counts = np.pad(np.bincount(self._line), 1, constant_values=1)
        x0, x1 = graph.x0[heads], graph.x1[graph.phrases.last]
        self._edges = self._bins(np.stack([x0, x1, (x0 + x1) / 2]))
        self._marks = np.zeros((len(graph.lines) + 2) * _BINS, np.uint8)
        row = (self._line + 1) * _BINS
        phrase, cell = spread(row + self._edges[0], row + self._edges[1] + 1)
        self._marks[cell] = np.where(graph.numeric[heads], _INK | _NUMBER, _INK).astype(np.uint8)[phrase]
        for mark, edges in zip((_LEFT, _RIGHT, _MIDDLE), self._edges, strict=True):
            for step in (-1, 0, 1):
                self._marks[row + edges + step] |= mark

    def _bins(self, x: Floats) -> Ints:
        return ((x - self._left) * self._scale + 4.5).clip(1, _BINS - 2).astype(np.intp)

    def fit(self, words: Ints, rows: list[list[Cell]], x0: float) -> Floats:
        """Each word's line and its neighbours against the example's; and its own line again, slid to meet it."""
        lines = self._graph.lines.of[words]
        distinct, back = np.unique(lines, return_inverse=True)
        fixed = [
            self._fit(distinct + step, cells, np.zeros((1, 1))) for step, cells in zip(ROWS_AROUND, rows, strict=True)
        ]
        return table(np.hstack(fixed)[back], self._fit(lines, rows[0], self._graph.x0[words, None] - x0)[:, :3])

    def _fit(self, lines: Ints, cells: list[Cell], shift: Floats) -> Floats:
        if not cells:
            return np.zeros((len(lines), 6), np.float32)
        x0, x1, numeric = np.array(cells, np.float32).T
        row = (lines[:, None] + 1) * _BINS

        def marks(x: Floats) -> Ints:
            return self._marks.take(row + self._bins(x + shift))

        left, right, middle = marks(x0), marks(x1), marks((x0 + x1) / 2)
        aligned = ((left & _LEFT) | (right & _RIGHT) | (middle & _MIDDLE)) > 0
        any_of = left | right | middle
        inked = (any_of & _INK) > 0
        same = ((any_of & _NUMBER) > 0) == (numeric > 0)
        gutters = (marks(x0[1:] - np.minimum((x0[1:] - x1[:-1]) / 2, 4)) & _INK) > 0
        count = aligned.sum(axis=1)
        return table(
            count / len(cells),
            count / self._counts[lines + 1].clip(count, None),
            (aligned & same).sum(axis=1) / len(cells),
            inked.sum(axis=1) / len(cells),
            np.minimum((inked & ~same).sum(axis=1), 3) / 3,
            np.minimum(gutters.sum(axis=1), 3) / 3,
        )

    def fit_columns(self, words: Ints, weights: Floats) -> Floats:
        """Each word's line against the columns of all these words' lines, weighted: a table's own grid."""
        lines = self._graph.lines.of[words]
        distinct, back = np.unique(lines, return_inverse=True)
        line_weights = np.zeros(len(distinct))
        np.maximum.at(line_weights, back, weights)
        counts = self._counts[distinct + 1]
        owner, phrases = spread(self._heads[distinct], self._heads[distinct] + counts)
        own, total = line_weights[owner], line_weights.sum()
        shares = np.zeros(len(phrases))
        for edges in self._edges[:, phrases]:
            votes = np.convolve(np.bincount(edges, own, _BINS), np.ones(3), "same")
            shares = np.maximum(shares, (votes[edges] - own) / (total - own + 0.3))
        firsts = np.cumsum(counts) - counts
        filled = np.add.reduceat(shares, firsts)
        usual = filled @ line_weights / (total + 1e-6)
        worst = np.minimum.reduceat(shares, firsts)
        return table(filled / counts, np.sqrt(worst.clip(0, 1)), shares[firsts], np.tanh(filled / (usual + 0.1)))[back]
