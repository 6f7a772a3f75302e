"""The words that each record may take for a field: beside its anchor, near it, or over it as a heading."""

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.graph import Graph
from suchlike.layout.words import STRIDE
from suchlike.records.edits.across import in_column, nearest_on_line
from suchlike.records.edits.starts import Starts
from suchlike.records.sketch import measure

STRAIGHT_UP = 8  # the place among the options of the nearest sure candidate higher up the page
CELL_TOP = -1  # and that of the first line of the cell in the field's place
_LEVELS = (0.0, -2.0, -4.0)  # log odds: the nearest candidate above each is tried, before and after


def height(graph: Graph, words: Ints) -> Floats:
    """A place in the document read straight down, across its columns."""
    return graph.words.page[words] * STRIDE + graph.y[words]


def _within_column(graph: Graph, words: Ints) -> Ints:
    """A place in the document read one column at a time, through all its pages."""
    return graph.column[words] * len(graph) + words


def link_options(field: Starts, anchor: Starts) -> Ints:
    """For each anchor, a row of words that may start the field, or -1."""
    graph, anchors = field.scene.graph, anchor.sure
    lines = graph.lines.of[anchors]
    rising = field.words[np.argsort(field.odds, kind="stable")]
    best = np.full(len(graph.lines) + 1, -1)
    best[graph.lines.of[rising]] = rising
    expected = np.clip(lines + field.node.line - anchor.node.line, -1, len(graph.lines))
    # However unlikely, the best candidate between this record and the next is tried, and so is that before it.
    stretch = np.full(len(anchors) + 1, -1)
    stretch[np.searchsorted(anchors, rising)] = rising
    options = [best[lines], best[expected], stretch[:-1], stretch[1:]]
    for level in _LEVELS:
        kept = field.words[field.odds > level]
        padded = np.append(kept, [-1, -1])
        before, after = (np.searchsorted(graph.lines.of[kept], lines, side) for side in ("left", "right"))
        options += [padded[before - 1], padded[after]]
        if level == 0:
            options += [padded[before - 2], padded[after + 1]]
            for place in (height, _within_column):
                kept = kept[np.argsort(place(graph, kept), kind="stable")]
                options.append(np.append(kept, -1)[np.searchsorted(place(graph, kept), place(graph, anchors)) - 1])
    in_place = _in_place(field, expected)
    options += [in_place, graph.phrase_start(in_place), *_abreast(field, anchor, expected)]
    return np.stack([*options, _cell_top(graph, np.where(in_place < 0, best[expected], in_place))], axis=1)


def _cell_top(graph: Graph, words: Ints) -> Ints:
    """Where each word's block starts, if that is higher up: a cell may be aligned at its middle or its foot."""
    phrase = graph.phrases.of[words]
    return np.where((words >= 0) & (graph.block[phrase] != phrase), graph.phrases.first[graph.block[phrase]], -1)


def _abreast(field: Starts, anchor: Starts, lines: Ints) -> list[Ints]:
    """If the field slides: the candidates just before, after, over and under each anchor, and nearest on a line."""
    graph, anchors, kept = field.scene.graph, anchor.sure, field.words[field.odds > _LEVELS[1]]
    if not field.node.slides:
        return [np.full(len(anchors), -1)] * 5
    padded = np.append(field.sure, -1)
    return [
        padded[np.searchsorted(field.sure, anchors) - 1],
        padded[np.searchsorted(field.sure, anchors, "right")],
        *(in_column(graph, kept, anchors, upward=upward) for upward in (True, False)),
        nearest_on_line(graph, kept, anchors, lines),
    ]


def _in_place(field: Starts, lines: Ints) -> Ints:
    """The word that stands on each line where the example's value does, whatever it looks like."""
    graph, start = field.scene.graph, field.node.start
    word = graph.reached.searchsorted(lines * STRIDE + measure(start, "x0") + 1).clip(0, len(graph) - 1)
    there = (graph.lines.of[word] == lines) & (graph.x0[word] < measure(start, "phrase_x1") + graph.em[word])
    return np.where(there, word, -1)
