"""A value's words as text and as boxes on the page."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

import numpy as np

from suchlike.arrays import distinct
from suchlike.common import Place
from suchlike.layout.graph import Graph
from suchlike.layout.scripts import marks_on_numbers
from suchlike.layout.wrapping import Joiner
from suchlike.read.scripts import as_script
from suchlike.records.template import Stretch


class Speller:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # Bound methods would make a cycle, and keep the graph until the garbage collector comes.
        self._joiner = Joiner(partial(_whole_words, graph), partial(_breaks, graph), graph.hyphens)
        vocabulary = graph.words.vocabulary
        pieces = np.array([[" " + text for text in vocabulary], vocabulary], object)
        self._pieces: list[str] = pieces[graph.glued.astype(np.intp), graph.words.text].tolist()
        for word, side in marks_on_numbers(graph.words).items():
            if side:
                self._pieces[word] = " " * (not graph.glued[word]) + as_script(graph.words.spell(word), raised=side > 0)

    def text(self, stretches: list[Stretch]) -> str:
        text = ""
        for first, last in stretches:
            line = "".join(self._pieces[first : last + 1]).lstrip()
            text = self._joiner.join(text, line) if text else line
        return text

    @cached_property
    def _displayed(self) -> list[list[float]]:
        """Each word's page and box."""
        words = self._graph.words
        boxes = np.empty((len(words), 5))
        stops = np.searchsorted(words.page, np.arange(len(words.pages) + 1)).tolist()
        for page, (start, stop) in zip(words.pages, pairwise(stops), strict=True):
            boxes[start:stop, 0] = page.number
            boxes[start:stop, 1:] = page.displayed(words.boxes[start:stop])
        return list(boxes.round(1).tolist())

    def boxes(self, stretches: list[Stretch]) -> list[Place]:
        """A box for each line of a value, on the page as displayed."""
        lines = (zip(*self._displayed[first : last + 1], strict=True) for first, last in stretches)
        return [(int(page[0]), min(x0), min(top), max(x1), max(bottom)) for page, x0, top, x1, bottom in lines]


def _breaks(graph: Graph) -> Iterator[tuple[str, str]]:
    hyphenated, ends = np.array([text.endswith("-") for text in graph.words.vocabulary]), graph.phrases.last
    ends = ends[hyphenated[graph.words.text[ends]]]
    return zip(*(map(graph.words.spell, each.tolist()) for each in (ends, graph.drawn_next[ends])), strict=True)


def _whole_words(graph: Graph) -> Iterator[str]:
    words, starts = graph.words, graph.phrases.starts
    return map(words.vocabulary.__getitem__, distinct(words.text[~starts & np.roll(~starts, -1)]).tolist())
