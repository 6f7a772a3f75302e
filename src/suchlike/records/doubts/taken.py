"""What a passage's matches took and what they left, as arrays."""

from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, spread
from suchlike.layout.traits import Traits
from suchlike.records.costs import NO_ODDS
from suchlike.records.edits.corrections import Decisions
from suchlike.records.edits.starts import Starts
from suchlike.records.match import Matches
from suchlike.records.search import DELETED
from suchlike.records.template import Node


class Candidates(NamedTuple):
    """The little of a field's `Starts` that is worth keeping once the matches are made."""

    node: Node
    words: Ints
    odds: Floats
    links: Decisions | None  # the anchor has none

    @classmethod
    def of(cls, field: Starts) -> Self:
        links = [each for each in field.decisions if each.decision == "link"]
        return cls(field.node, field.words, field.odds, links[-1] if links else None)


class Taken:
    """Values are numbered field by field, and one that many records share counts once."""

    def __init__(self, traits: Traits, candidates: list[Candidates], anchor: str, matches: Matches) -> None:
        self.traits, self.graph, self.candidates, self.matches = traits, traits.graph, candidates, matches
        self.nodes, self.anchor = [each.node for each in candidates], matches.names.index(anchor)
        values = [value for extents in matches.extents for value in extents.stretches.values()]
        self.counts = np.array([len(extents.stretches) for extents in matches.extents])
        self.field = np.repeat(np.arange(len(self.counts)), self.counts)
        self.margin = np.fromiter(chain.from_iterable(each.margins.values() for each in matches.extents), np.float32)
        self.lines = np.fromiter(map(len, values), np.intp, len(values))
        # A stretch is a value's words on one line.
        self.firsts, self.lasts = np.fromiter(chain.from_iterable(chain(*values)), np.intp).reshape(-1, 2).T
        self._opening = np.cumsum(self.lines) - self.lines
        closing = self._opening + self.lines - 1
        self.start, self.first_end = self.firsts[self._opening], self.lasts[self._opening]
        self.last_start, self.end = self.firsts[closing], self.lasts[closing]
        stretch, self._words = spread(self.firsts, self.lasts + 1)
        self._inner = self._words != self.firsts[stretch]
        self.length = self.over_stretches(np.add, self.lasts - self.firsts + 1)
        self._first_words = np.cumsum(self.length) - self.length
        self.claims = np.bincount(self._words, minlength=len(self.graph))
        """For each word, how many values have it."""

    @cached_property
    def value_of(self) -> Ints:
        """For each record and field the number of its value, or -1."""
        numbers = np.full((len(self.counts), len(self.graph) + 1), -1, np.int32)
        numbers[self.field, self.start] = np.arange(len(self.field))
        return numbers[np.arange(len(self.counts)), self.matches.starts]

    @cached_property
    def filled(self) -> Flags:
        filled: Flags = self.matches.starts != DELETED
        return filled

    @cached_property
    def loose(self) -> Flags:
        """For each word, and for no word: whether it is free, and no running header or footer."""
        return np.append((self.claims == 0) & ~self.graph.furniture[self.graph.lines.of], False)

    @cached_property
    def fresh(self) -> Flags:
        """The loose words whose phrase is printed too seldom to be a label."""
        texts = self.traits["phrase_text"].astype(np.intp).clip(0)
        repeats = np.bincount(texts[:-1][self.graph.phrases.starts & self.loose[:-1]], minlength=texts.max() + 1)
        fresh: Flags = self.loose & (repeats[texts] < max(len(self.matches.anchors) / 5, 3))
        return fresh

    @cached_property
    def free_lines(self) -> Flags:
        """The lines of which no word is taken."""
        return np.logical_and.reduceat(self.loose[:-1], self.graph.lines.first)

    @cached_property
    def odds(self) -> Floats:
        """By field and word, the log odds of a start. The last column is for no word."""
        odds = np.full((len(self.counts), len(self.graph) + 1), NO_ODDS, np.float32)
        for row, each in zip(odds, self.candidates, strict=True):
            row[each.words] = each.odds
        return odds

    def over_stretches(self, operation: np.ufunc, of_stretches: Flags | Floats | Ints) -> Ints:
        reduced: Ints = operation.reduceat(of_stretches, self._opening)
        return reduced

    def over_words(self, operation: np.ufunc, of_words: Flags | Floats | Ints, *, inner: bool = False) -> Floats:
        """A number for each value from one for each word. `inner` takes that of a line's first word as 0."""
        numbers = of_words[self._words]
        if inner:
            numbers = numbers * self._inner
        reduced: Floats = operation.reduceat(numbers, self._first_words)
        return reduced
