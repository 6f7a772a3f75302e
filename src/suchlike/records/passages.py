"""A long document is matched a passage at a time, so that memory does not grow with its length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.traits import Traits
from suchlike.read.page import Page
from suchlike.records import costs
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

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.graph)

    @cached_property
    def record_pages(self) -> list[int]:
        words = self.graph.words
        return [words.pages[page].number for page in words.page[self.matches.anchors].tolist()]


def match_passages(pages: Sequence[Page], frame: Frame, template: Template) -> Iterator[Passage]:
    """Each passage is laid out with the pages beside it, and those on which each field was last seen."""
    networks = costs.load()
    sizes = np.cumsum([len(page.texts) for page in pages])
    part = (sizes - 1) * -(-sizes[-1] // PASSAGE_WORDS) // sizes[-1]
    last_seen: dict[str, int] = {}
    for start, count in zip(*np.unique(part, return_index=True, return_counts=True)[1:], strict=True):
        stop = start + count
        shown = np.array(sorted({*last_seen.values(), *range(max(start - 1, 0), min(stop + 1, len(pages)))}))
        graph = frame.lay_out([pages[index] for index in shown])
        fields = find_starts(Scene(Traits(graph)), template.nodes, networks)
        for field in fields:
            seen = shown[graph.words.page[field.sure]]
            if (seen < stop).any():
                last_seen[field.node.name] = int(seen[seen < stop].max())
        matches = match(fields, template, networks)
        at = shown[graph.words.page[matches.anchors]]
        numbers = range(pages[start].number, pages[stop - 1].number + 1)
        yield Passage(numbers, graph, matches.take((at >= start) & (at < stop)))
