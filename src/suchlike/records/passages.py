"""A long document is matched a passage at a time, so that memory does not grow with its length."""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from suchlike.arrays import Flags, Ints, among
from suchlike.errors import SuchlikeWarning
from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.traits import Traits
from suchlike.limits import DEFAULT_LIMITS, Limits
from suchlike.parts import parts_of
from suchlike.read.page import Page
from suchlike.records import costs
from suchlike.records.doubts.explaining import Explainer, NearMiss
from suchlike.records.doubts.review import Review, review
from suchlike.records.doubts.taken import Candidates, Taken
from suchlike.records.edits.starts import Scene, find_starts
from suchlike.records.match import Matches, match
from suchlike.records.search import DELETED, Effort, effort
from suchlike.records.template import Template
from suchlike.records.values import Speller

PASSAGE_WORDS = 16_000  # about fifty pages: ample evidence, in about 100 MB

Seen = Mapping[str, int]  # the page on which each field was last seen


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


@dataclass(frozen=True)
class Matcher:
    """Matches the pages of these `numbers`, and asks for each only when it is needed."""

    frame: Frame
    template: Template
    numbers: Sequence[int]
    page: Callable[[int], Page]
    name: str = ""
    limits: Limits = DEFAULT_LIMITS

    def passages(self) -> Iterator[Passage]:
        context: Seen = {}
        for part in parts_of(self.numbers):
            seen = context
            for own in self.divided(part):
                passage, seen = self.passage(own, seen)
                context = context_after(passage, seen)
                yield passage

    def divided(self, part: Sequence[int]) -> list[list[int]]:
        """For each passage of a part, the numbers of its pages that have text."""
        if not (numbers := [number for number in part if self.page(number).texts]):
            return []
        sizes = np.cumsum([len(self.page(number).texts) for number in numbers])
        passage = (sizes - 1) * -(-sizes[-1] // PASSAGE_WORDS) // sizes[-1]
        return [each.tolist() for each in np.split(np.array(numbers), np.flatnonzero(np.diff(passage)) + 1)]

    def passage(self, own: Sequence[int], seen: Seen) -> tuple[Passage, Seen]:
        taken, seen = self.take(own, seen)
        passage = Passage(range(own[0], own[-1] + 1), taken.graph, taken.matches, taken.candidates, review(taken))
        return passage.take(among(np.array(passage.record_pages), np.array(passage.pages))), seen

    def take(self, own: Sequence[int], seen: Seen) -> tuple[Taken, Seen]:
        """A passage is laid out with the pages beside it, and those on which each field was last seen."""
        networks, seen = costs.load(), dict(seen)
        shown = np.array(sorted({*seen.values(), self._beside(own[0], -1), *own, self._beside(own[-1], 1)}))
        graph = self.frame.lay_out(list(map(self.page, shown.tolist())))
        fields = find_starts(Scene(traits := Traits(graph)), self.template.nodes, networks)
        for field in fields:
            pages = shown[graph.words.page[field.sure]]
            if len(pages := pages[pages <= own[-1]]):
                seen[field.node.name] = int(pages.max())
        (limited := copy_context()).run(effort.set, allowed := Effort(self.limits.effort))
        matches = limited.run(match, fields, self.template, networks)
        if allowed.spent:
            subject = f"A record of {self.name} may not be its best match: the search for it took too many states"
            warnings.warn(self.limits.refusal("effort", subject), SuchlikeWarning, stacklevel=2)
        return Taken(traits, list(map(Candidates.of, fields)), self.template.anchor, matches), seen

    def _beside(self, number: int, step: int) -> int:
        """The next page with text in one direction, or this one if there is none."""
        places = range(bisect_left(self.numbers, number) + step, len(self.numbers) if step > 0 else -1, step)
        return next((self.numbers[at] for at in places if self.page(self.numbers[at]).texts), number)


def context_after(passage: Passage, seen: Seen) -> Seen:
    """The headings that still hold at a passage's end, except those on its last page, which the next part sees anyway.

    It is mostly empty, and then the next part need not wait for this one.
    """
    earlier = {name: page for name, page in seen.items() if page < passage.pages[-1]}
    if not passage.record_pages:
        return earlier
    last = dict(zip(passage.matches.names, passage.matches.starts[-1].tolist(), strict=True))
    return {name: page for name, page in earlier.items() if last[name] != DELETED or page > passage.record_pages[-1]}


def take_passages(pages: Sequence[Page], frame: Frame, template: Template) -> Iterator[tuple[range, Taken]]:
    """The matches of each passage, before they are reviewed."""
    by_number = {page.number: page for page in pages}
    matcher = Matcher(frame, template, list(by_number), by_number.__getitem__)
    seen: Seen = {}
    for own in matcher.divided(matcher.numbers):
        taken, seen = matcher.take(own, seen)
        yield range(own[0], own[-1] + 1), taken
