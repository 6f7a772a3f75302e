"""A web page's text as it was set out for matching, with marks on it."""

from itertools import groupby

import numpy as np

from suchlike.escaping import escaped
from suchlike.layout.graph import Graph
from suchlike.write.marks import Mark

_APART_EM = 2.5  # from baseline to baseline: the typesetter leaves this much only before a new item


def set_out(graph: Graph, page: int, marks: list[Mark]) -> str:
    """A paragraph for each line of one of the graph's pages."""
    words = np.flatnonzero(graph.words.page == page)
    boxes, mark_of = graph.words.boxes[words], np.full(len(graph), -1)
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    for index, (_, x0, top, x1, bottom) in enumerate(mark.box for mark in marks):
        mark_of[words[(x >= x0) & (x <= x1) & (y > top) & (y < bottom)]] = index
    lines = np.unique(graph.lines.of[words])
    heads = graph.lines.first[lines]
    apart = graph.drop(heads - 1, heads) > _APART_EM
    paragraphs = []
    for first, last, opens in zip(heads.tolist(), graph.lines.last[lines].tolist(), apart.tolist(), strict=True):
        runs = groupby(range(first, last + 1), lambda word: int(mark_of[word]))
        text = "".join(_run(graph, list(run), marks[index] if index >= 0 else None) for index, run in runs)
        paragraphs.append(f'<p class="{"apart" * opens}">{text}</p>')
    return "".join(paragraphs)


def _run(graph: Graph, words: list[int], mark: Mark | None) -> str:
    pieces = [piece for word in words for piece in (_space_before(graph, word), escaped(graph.words.spell(word)))]
    if mark is None:
        return "".join(pieces)
    classes = mark.layer + " doubted" * mark.doubted
    return f'{pieces[0]}<mark class="{classes}" {mark.attributes}>{"".join(pieces[1:])}</mark>'


def _space_before(graph: Graph, word: int) -> str:
    if graph.lines.starts[word] or graph.glued[word]:
        return ""
    return "&emsp;&emsp;" if graph.phrases.starts[word] else " "
