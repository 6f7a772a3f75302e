"""Why matches cost what they do, and why some lines are none. All of it is worked out only when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.common import Place
from suchlike.layout.graph import Graph
from suchlike.layout.traits import Traits
from suchlike.records.costs import NO_ODDS
from suchlike.records.doubts.changes import changes_at
from suchlike.records.doubts.taken import Candidates
from suchlike.records.match import Matches
from suchlike.records.search import DELETED
from suchlike.records.values import Speller

_NEAR = -3.0  # log odds: about one chance in twenty


@dataclass(frozen=True)
class Edit:
    """What became of one field of the example in one match."""

    field: str
    cost: float
    deleted: bool
    changes: list[str]
    """How the value and its surroundings differ from the example's."""
    runner_up: str | None
    """The text at which the field would otherwise start: empty for no value, None if there was no other choice."""
    runner_up_cost: float | None


@dataclass(frozen=True)
class NearMiss:
    """A line that is not a record, but came close."""

    text: str
    page: int | None
    box: Place
    """For a web page, its place in the text as that is set out."""
    cost: float
    """Of starting a record there. Above 0.69, even odds, none is started."""
    reasons: list[str]
    unclaimed: bool
    """Whether it looks so like the records that it may well be one."""


def _cost(odds: Floats | float) -> Floats:
    costs: Floats = np.logaddexp(0, -odds)
    return costs


class Explainer:
    def __init__(self, graph: Graph, speller: Speller, candidates: list[Candidates], matches: Matches) -> None:
        self._graph, self._speller, self._candidates, self._matches = graph, speller, candidates, matches

    @cached_property
    def _traits(self) -> Traits:
        return Traits(self._graph)

    def edits(self, index: int) -> Iterator[Edit]:
        stretches, anchor = self._matches.stretches(index), int(self._matches.anchors[index])
        for field, start in zip(self._candidates, self._matches.starts[index].tolist(), strict=True):
            node, costs = field.node, self._choices(field, anchor)
            cost, other = costs.pop(start, np.inf), min(costs, key=costs.__getitem__, default=None)
            changes = [] if start == DELETED else list(changes_at(self._traits, start, node))
            if (lines := len(stretches.get(node.name, []))) and lines != node.lines:
                changes.append(f"lines: {lines}, not {node.lines}")
            rival = (None, None) if other is None else (self._phrase(other), round(costs[other], 2))
            yield Edit(node.name, round(cost, 2), start == DELETED, changes, *rival)

    def _choices(self, field: Candidates, anchor: int) -> dict[int, float]:
        if field.links is None:
            return {anchor: float(_cost(field.odds[field.words.searchsorted(anchor)]))}
        own = field.links.origins == anchor
        words, odds = field.links.words[own], field.links.odds[own]
        return {DELETED: float(_cost(-odds).sum()), **dict(zip(words.tolist(), _cost(odds).tolist(), strict=True))}

    def _phrase(self, word: int) -> str:
        graph = self._graph
        return "" if word == DELETED else self._speller.text([(word, int(graph.phrases.last[graph.phrases.of[word]]))])

    def near_misses(self, free: Ints, unclaimed: Ints) -> Iterator[NearMiss]:
        """Those of some free lines on which the anchor nearly matched, and the unclaimed ones."""
        lines, anchor = self._graph.lines, next(each for each in self._candidates if each.links is None)
        rising = np.argsort(anchor.odds, kind="stable")
        words, odds = lines.first.copy(), np.full(len(lines), NO_ODDS)
        at = lines.of[anchor.words[rising]]
        words[at], odds[at] = anchor.words[rising], anchor.odds[rising]
        for line in np.union1d(free[odds[free] > _NEAR], unclaimed).tolist():
            whole = [(int(lines.first[line]), int(lines.last[line]))]
            [box], changes = self._speller.boxes(whole), changes_at(self._traits, int(words[line]), anchor.node)
            reasons = [f"{anchor.node.name}: {each}" for each in changes] or ["the text round it is unlike a record's"]
            cost = round(float(_cost(odds[line])), 2)
            yield NearMiss(self._speller.text(whole), box[0], box, cost, reasons, line in unclaimed)
