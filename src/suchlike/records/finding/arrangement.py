"""Arranging a typed example on the page: the occurrences of its values that together look most like one record."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from suchlike.arrays import distinct
from suchlike.records.finding.names import Names
from suchlike.records.finding.occurrences import Occurrence

_EFFORT = 6  # lines on which a search starts, and partial readings kept at each step
_NEAREST = 16  # occurrences of a value tried on each side of such a line
# Costs, in the unit of one value that ends in the middle of a phrase.
_ELSEWHERE = 1.0
_PER_LOG_LINE = 0.6
_PER_PAGE = 0.5
_BACKWARDS = 1.3
_BACKWARDS_IN_LINE = 0.5
_PER_PHRASE_SKIPPED = 0.03
_COLUMN = 100  # points: narrower than any column of a page
_NAMED = 1.0
_HOPELESS = 4.0  # above the best of its kind, a line, occurrence or partial reading is dropped


@dataclass(frozen=True)
class Location:
    cost: float
    found: dict[str, Occurrence]

    @property
    def reading(self) -> dict[str, tuple[int, ...]]:
        return {name: each.words for name, each in self.found.items()}


def arrange(names: Names, options: Mapping[str, list[Occurrence]], effort: int = _EFFORT) -> list[Location]:
    """The cheapest ways to choose an occurrence for each field. Each list is in reading order."""
    if not all(options.values()):
        return []
    lines = {name: [each.line for each in found] for name, found in options.items()}
    locations: dict[tuple[int, ...], Location] = {}
    for seed in _seeds(options)[:effort]:
        near = {}
        for name, found in options.items():
            at = bisect_left(lines[name], seed)
            nearest = found[max(at - _NEAREST, 0) : bisect_left(lines[name], seed + 1) + _NEAREST]
            near[name] = [(each.cost - _NAMED * max(names.scores(name, each.words[0])), each) for each in nearest]
        for location in _search(near, seed, effort):
            locations.setdefault(tuple(location.found[name].words[0] for name in options), location)
    return sorted(locations.values(), key=lambda location: location.cost)


def _seeds(options: Mapping[str, list[Occurrence]]) -> list[int]:
    """The lines that have the most values on them or shortly before them."""
    everywhere = distinct(np.array([each.line for found in options.values() for each in found]))
    costs = np.zeros(len(everywhere))
    for found in options.values():
        lines, own = np.array([(each.line, each.cost) for each in found]).T
        best = np.full(len(everywhere), np.inf)
        for tier in (0.5, 2, np.inf):
            if len(within := lines[own <= own.min() + tier]):
                at = np.searchsorted(within, everywhere, "right")
                back = np.where(at > 0, everywhere - within[at - 1], np.inf)
                ahead = np.where(at < len(within), (within.take(at, mode="clip") - everywhere) * 3, np.inf)
                steps = np.minimum(back, ahead)
                best = np.minimum(best, min(tier, 4) + (steps > 0) * _ELSEWHERE + _PER_LOG_LINE * np.log1p(steps))
        costs += best
    ranked = np.argsort(costs, kind="stable")[:_EFFORT]
    return list(everywhere[ranked[costs[ranked] < costs.min() + _HOPELESS]].tolist())


def _search(options: Mapping[str, list[tuple[float, Occurrence]]], seed: int, effort: int) -> Iterator[Location]:
    typed = list(options)

    def remoteness(name: str) -> tuple[int, int]:
        return min(abs(each.line - seed) for _, each in options[name]), len(options[name])

    beam: list[tuple[float, dict[str, Occurrence]]] = [(0.0, {})]
    for name in sorted(typed, key=remoteness):
        rank = typed.index(name)
        placed = beam[0][1]
        earlier = next((other for other in reversed(typed[:rank]) if other in placed), None)
        later = next((other for other in typed[rank + 1 :] if other in placed), None)
        likeliest = sorted(options[name], key=lambda each: each[0] + _away(abs(each[1].line - seed)))
        hopeless = likeliest[0][0] + _away(abs(likeliest[0][1].line - seed)) + _HOPELESS
        grown: list[tuple[float, dict[str, Occurrence], Occurrence]] = []
        for cost, found in beam:
            used = {piece for each in found.values() for piece in each.pieces}
            for own, each in likeliest[: 2 * effort + len(found)]:
                if own + _away(abs(each.line - seed)) > hopeless and grown:
                    break
                if used.isdisjoint(each.pieces) and (found or each.line == seed):
                    step = own + min((apart(each, other) for other in found.values()), default=0)
                    step += disorder(found[earlier], each) if earlier else 0
                    step += disorder(each, found[later]) if later else 0
                    step -= disorder(found[earlier], found[later]) if earlier and later else 0
                    grown.append((cost + step, found, each))
        grown.sort(key=lambda each: each[0])
        if not (
            beam := [
                (cost, {**found, name: each}) for cost, found, each in grown[:effort] if cost < grown[0][0] + _HOPELESS
            ]
        ):
            return
    for cost, found in beam:
        yield Location(cost, {name: found[name] for name in typed})


def _away(lines: float) -> float:
    return _ELSEWHERE + _PER_LOG_LINE * math.log(lines) if lines > 0 else 0


def apart(one: Occurrence, other: Occurrence) -> float:
    upper, lower = (one, other) if one.line <= other.line else (other, one)
    lines = min(lower.line - upper.line, max(lower.line - upper.last_line, 0.5))
    # Before page columns are known, the order of drawing is what joins the foot of one to the head of the next.
    drawn = 1 + abs(lower.drawn - upper.drawn) / 4
    return _away(min(lines, drawn)) + _PER_PAGE * math.log1p(abs(lower.page - upper.page))


def disorder(first: Occurrence, second: Occurrence) -> float:
    """The cost of two fields, typed one after the other, lying as these do."""
    if first.line == second.line:
        skipped = _PER_PHRASE_SKIPPED * min(abs(second.phrase - first.phrase), 10)
        return skipped + (_BACKWARDS_IN_LINE if second.words[0] < first.words[0] else 0)
    next_column = first.page == second.page and second.x0 > first.x0 + _COLUMN and second.drawn > first.drawn
    return 0 if first.line < second.line or next_column else _BACKWARDS
