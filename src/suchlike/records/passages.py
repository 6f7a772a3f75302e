"""A long document is matched a passage at a time, so that memory does not grow with its length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from suchlike.arrays import Flags, Ints
from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.traits import Traits
from suchlike.read.page import Page
from suchlike.records import costs
from suchlike.records.doubts.explaining import Explainer, NearMiss
from suchlike.records.doubts.review import Review, review
from suchlike.records.doubts.taken import Candidates, Taken
from suchlike.records.edits.starts import Scene, find_starts
from suchlike.records.match import Matches, match
from suchlike.records.template import Template
from suchlike.records.values import Speller

PASSAGE_WORDS = 16_000  # about fifty pages: ample evidence, in about 100 MB


@dataclass(frozen=True)
class Passage:
    pages: range  # the numbers of the pages whose records these are; the graph has a few more
    graph: Graph
    matches: Matches
    candidates: list[Candidates]
    review: Review

    def take(self, kept: Flags) -> Self:
        return replace(self, matches=self.matches.take(kept), review=self.review.take(kept))

    def page_numbers(self, words: Ints) -> list[int]:
        pages = self.graph.words.pages
        return [pages[page].number for page in self.graph.words.page[words].tolist()]

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.graph)

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.graph, self.speller, self.candidates, self.matches)

    @cached_property
    def record_pages(self) -> list[int]:
        return self.page_numbers(self.matches.anchors)

    @property
    def unclaimed_pages(self) -> list[int]:
        return sorted(set(self.page_numbers(self.graph.lines.first[self.review.unclaimed])).intersection(self.pages))

    @property
    def near_misses(self) -> list[NearMiss]:
        found = self.explainer.near_misses(self.review.free, self.review.unclaimed)
        return [each for each in found if each.page in self.pages]


def match_passages(pages: Sequence[Page], frame: Frame, template: Template) -> Iterator[Passage]:
    for numbers, taken in take_passages(pages, frame, template):
        passage = Passage(numbers, taken.graph, taken.matches, taken.candidates, review(taken))
        yield passage.take(np.isin(passage.record_pages, numbers))


def take_passages(pages: Sequence[Page], frame: Frame, template: Template) -> Iterator[tuple[range, Taken]]:
    """Each passage is laid out with the pages beside it, and those on which each field was last seen."""
    networks = costs.load()
    sizes = np.cumsum([len(page.texts) for page in pages])
    part = (sizes - 1) * -(-sizes[-1] // PASSAGE_WORDS) // sizes[-1]
    last_seen: dict[str, int] = {}
    for start, count in zip(*np.unique(part, return_index=True, return_counts=True)[1:], strict=True):
        stop = start + count
        shown = np.array(sorted({*last_seen.values(), *range(max(start - 1, 0), min(stop + 1, len(pages)))}))
        graph = frame.lay_out([pages[index] for index in shown])
        fields = find_starts(Scene(traits := Traits(graph)), template.nodes, networks)
        for field in fields:
            seen = shown[graph.words.page[field.sure]]
            if (seen < stop).any():
                last_seen[field.node.name] = int(seen[seen < stop].max())
        matches = match(fields, template, networks)
        numbers = range(pages[start].number, pages[stop - 1].number + 1)
        yield numbers, Taken(traits, list(map(Candidates.of, fields)), template.anchor, matches)
