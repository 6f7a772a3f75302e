"""A value's words as text and as boxes on the page."""

import re
import unicodedata
from functools import cached_property
from itertools import pairwise

import numpy as np

from suchlike.layout.graph import Graph
from suchlike.read.page import as_displayed
from suchlike.records.template import Stretch

Box = tuple[int, float, float, float, float]  # page, x0, top, x1, bottom
_BROKEN = re.compile(r"([^\W\d_]{2,})-$")
_OPEN_ADDRESS = re.compile(r"(?:://|^www\.|\w@)(?:\S*[/_=?&.])?$")  # a web or mail address that a line broke
_REST_OF_ADDRESS = re.compile(r"[a-z\d]\S*(?:[/_=.-]\w|$)")
_LETTERS = re.compile(r"[^\W\d_]+")


class Speller:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        vocabulary, touching = graph.words.vocabulary, graph.glued.tolist()
        texts = map(vocabulary.__getitem__, graph.words.text.tolist())
        self._pieces = [text if touches else " " + text for text, touches in zip(texts, touching, strict=True)]

    def text(self, stretches: list[Stretch]) -> str:
        text = ""
        for first, last in stretches:
            line = "".join(self._pieces[first : last + 1]).lstrip()
            text = self._join(text, line) if text else line
        return text

    def _join(self, text: str, line: str) -> str:
        if text[-1] == "-" and not text.endswith(" -"):
            broken, rest = _BROKEN.search(text[-40:]), _LETTERS.match(line)
            return (text[:-1] if broken and rest and self._is_one_word(broken[1], rest[0]) else text) + line
        if _OPEN_ADDRESS.search(text[-200:].rpartition(" ")[2]) and _REST_OF_ADDRESS.match(line):
            return text + line
        unspaced = all(
            unicodedata.east_asian_width(each) in "WFH" and not "가" <= each <= "힣" for each in text[-1] + line[0]
        )
        return text + ("" if unspaced else " ") + line

    def _is_one_word(self, head: str, rest: str) -> bool:
        """Whether a line-end hyphen only breaks a word. The document's other words are the dictionary."""
        whole, compound = (head + rest).lower(), f"{head}-{rest}".lower()
        if whole in self._known or compound in self._known:
            return whole in self._known
        return rest[0].islower() and self._hyphenates and not {head.lower(), rest.lower()} <= self._known

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        """The two halves of each word that has a hyphen at the end of a line."""
        graph, ends = self._graph, self._graph.phrases.last
        hyphenated = np.array([text.endswith("-") for text in graph.words.vocabulary])
        ends = ends[hyphenated[graph.words.text[ends]]]
        pairs = zip(ends.tolist(), graph.drawn_next[ends].tolist(), strict=True)
        halves = ((_BROKEN.search(graph.words.spell(end)), _LETTERS.match(graph.words.spell(on))) for end, on in pairs)
        return [(head[1].lower(), rest[0].lower()) for head, rest in halves if head and rest]

    @cached_property
    def _known(self) -> set[str]:
        words = self._graph.words
        whole = np.unique(words.text[~self._graph.phrases.starts & np.roll(~self._graph.phrases.starts, -1)])
        text = " ".join(words.vocabulary[each] for each in whole.tolist()).lower()
        return {*_LETTERS.findall(text), *re.findall(r"[^\W\d_]+-[^\W\d_]+", text)}

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter breaks words at all: many break lines only at hyphens that were typed."""
        known = self._known
        votes = 0
        for head, rest in self._breaks:
            votes += 2 * (head + rest in known) - 2 * (f"{head}-{rest}" in known)
            votes += -1 if any(len(half) > 3 and half in known for half in (head, rest)) else 1
        return votes > 0

    @cached_property
    def _displayed(self) -> list[list[float]]:
        """Each word's page and box."""
        words = self._graph.words
        boxes = np.empty((len(words), 5))
        stops = np.searchsorted(words.page, np.arange(len(words.pages) + 1)).tolist()
        for page, (start, stop) in zip(words.pages, pairwise(stops), strict=True):
            boxes[start:stop, 0] = page.number
            boxes[start:stop, 1:] = as_displayed(words.boxes[start:stop], page.width, page.height, page.turns)
        return list(boxes.round(1).tolist())

    def boxes(self, stretches: list[Stretch]) -> list[Box]:
        """A box for each line of a value, on the page as displayed."""
        lines = (zip(*self._displayed[first : last + 1], strict=True) for first, last in stretches)
        return [(int(page[0]), min(x0), min(top), max(x1), max(bottom)) for page, x0, top, x1, bottom in lines]
