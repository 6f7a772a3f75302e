"""Where each value of an example comes from: the text, an attribute, or pieces of the text."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from suchlike.read.web.attributes import Attributes, Holder
from suchlike.read.web.piecing import Piecing
from suchlike.read.web.setting import Setting
from suchlike.read.web.text import Span

_NEAREST = 30  # occurrences of a value that are weighed on each side of another value
_FIRSTS = 12  # sources of the longest value, from each of which the others are sought
# Costs, in the unit of lying e times as far from the other values.
_IN_LINE = 0.3  # for each end of a value that is not that of a line
_UNSPACED = 0.6  # for each break between lines at which the typed value has no space
_ATTRIBUTE = 1.2
_PIECED = 1.0
_PART_OF_ATTRIBUTE = 2.0
_SHARED = 2.5  # with another value
_IN_WORD = 5.0
_MISSING = 20.0
_CONTEXT = 1.0  # the most that distance costs a heading, which may be any way above its items
_CLOSE = 8  # texts; within so few, distance says little
_SHORT = 3  # characters; a line that is no longer is more often a page number than a heading


class Source(NamedTuple):
    cost: float
    node: int
    what: Span | Holder | Piecing
    shared: bool = False


class Sources:
    def __init__(self, setting: Setting, base: str) -> None:
        self._setting, self._attributes = setting, Attributes(setting.content, base)
        self._unprinted = cache(self._find_unprinted)

    def of(self, values: Sequence[str]) -> tuple[float, list[Source]]:
        """The cheapest sources of one example's values, and their cost. The longest is the least likely by chance."""
        ordered = sorted(values, key=len, reverse=True)
        firsts = next(filter(None, (sorted(self._options(value, [], 0), key=_cost) for value in ordered)), [])
        choices = [self._chosen(ordered, first) for first in firsts[:_FIRSTS]] or [[]]
        best = min(choices, key=lambda chosen: sum(map(_cost, chosen)) - _MISSING * len(chosen))
        return sum(map(_cost, best)) + _MISSING * (len(values) - len(best)), best

    def _chosen(self, values: list[str], first: Source) -> list[Source]:
        chosen: list[Source] = []
        for value in values:
            if options := list(self._options(value, chosen, first.node)):
                chosen.append(min(options, key=_cost) if chosen else first)
        return chosen

    def _options(self, value: str, chosen: list[Source], near: int) -> Iterator[Source]:
        text, taken = self._setting.text, [each.what for each in chosen]
        printed = plainly = False
        for span in text.spans(value, _NEAREST, near):
            line, clean = text.lines[span.first], text.is_clean(span)
            shared = any(span.start < each.stop and each.start < span.stop for each in taken if isinstance(each, Span))
            cost = _IN_LINE * (2 - span.opens - span.closes) + _UNSPACED * text.unspaced_breaks(value, span)
            cost += _IN_WORD * (not clean) + _SHARED * shared
            away = self._away(line.node, chosen)
            if line.node < near and (line.role.heading or (span.opens and span.closes and len(value) > _SHORT)):
                away = _CONTEXT * math.tanh(away / 2)
            printed, plainly = printed or clean, plainly or cost + away < _ATTRIBUTE
            yield Source(cost + away, line.node, span, shared)
        if not plainly:
            others = self._unprinted(value, printed)
            at = bisect_left(others, near, key=lambda each: each.node)
            for each in others[max(at - _NEAREST, 0) : at + _NEAREST]:
                if each.what not in taken:
                    yield each._replace(cost=each.cost + self._away(each.node, chosen))

    def _find_unprinted(self, value: str, printed: bool) -> list[Source]:
        """A part of an attribute, or pieces, would often hold a printed value by chance."""
        found = [
            Source((_ATTRIBUTE if each.whole else _PART_OF_ATTRIBUTE) + each.rank / 100, each.node, each)
            for each in self._attributes.holders(value, parts=not printed)
        ]
        if not printed:
            found += (
                Source(_PIECED + _UNSPACED * len(each.asides), each.node, each)
                for each in self._setting.pieces.piecings(value)
            )
        return sorted(found, key=lambda each: each.node)

    def _away(self, node: int, chosen: list[Source]) -> float:
        """By the texts up to the nearest chosen value, and those in the least element that holds both."""
        if not chosen:
            return 0
        content, other = self._setting.content, min((each.node for each in chosen), key=lambda at: abs(at - node))
        top, last = sorted((node, other))
        between = content.texts_between(top, last)
        while content.tree.end[top] <= last:
            top = content.parents[top]
        # Where items have no element of their own, the least is the whole list.
        within = min(content.texts_between(top, content.tree.end[top]), _CLOSE * (between + 1))
        return (math.log1p(between / _CLOSE) + math.log1p(within / _CLOSE)) / 2


def _cost(source: Source) -> float:
    return source.cost
