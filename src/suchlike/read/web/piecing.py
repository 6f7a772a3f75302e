"""Typed values that are pieced together: they leave out some text in their midst, or add punctuation."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from suchlike.read.view import Splice
from suchlike.read.web.roles import Roles
from suchlike.read.web.text import squeezed

_SKIPPED = 6  # texts in a row that a value may leave out
_STARTS = 200  # texts from which a value is followed
_SEPARATORS = re.compile(r"[,;|/.:>\-·•、]{0,2}")


class Piecing(NamedTuple):
    node: int  # of its first text
    asides: frozenset[int]
    splices: frozenset[Splice]


class _Step(NamedTuple):
    piece: int
    separator: range  # what is typed before it, as places in the squeezed value


class Pieces:
    def __init__(self, texts: dict[int, str], roles: Roles) -> None:
        self._nodes, self._texts, self._roles = list(texts), list(map(squeezed, texts.values())), roles

    def piecings(self, value: str) -> Iterator[Piecing]:
        wanted = squeezed(value)
        heads = (
            (at, len(head))
            for at, text in enumerate(self._texts)
            if (head := text if wanted.startswith(text) else text.partition(":")[2]) and wanted.startswith(head)
        )
        for at, done in islice(heads, _STARTS):
            steps = [_Step(at, range(0))]
            while done < len(wanted) and (step := self._next(wanted, done, steps[-1].piece)):
                steps.append(step)
                done = step.separator.stop + len(self._texts[step.piece])
            if done == len(wanted) and (piecing := self._piecing(value, steps)):
                yield piecing

    def _next(self, wanted: str, done: int, last: int) -> _Step | None:
        marks = _SEPARATORS.match(wanted, done)
        for at, text in enumerate(self._texts[last + 1 : last + 2 + _SKIPPED], last + 1):
            for start in range(done, (marks.end() if marks else done) + 1):
                if text and wanted.startswith(text, start):
                    return _Step(at, range(done, start))
        return None

    def _piecing(self, value: str, steps: list[_Step]) -> Piecing | None:
        """None if it keeps some text of a kind and leaves out other, which no rule could repeat."""
        kinds = {at: self._roles.kind(self._nodes[at]).path for at in range(steps[0].piece, steps[-1].piece + 1)}
        kept = [kinds.pop(step.piece) for step in steps]
        if len(steps) < 2 or not set(kept).isdisjoint(kinds.values()):
            return None
        places = list(pairwise(accumulate((len(squeezed(character)) for character in value), initial=0)))
        splices = set[Splice]()
        for number, (_, span) in enumerate(steps):
            if span:
                typed = (
                    c for c, (at, stop) in zip(value, places, strict=True) if span.start <= at and stop <= span.stop
                )
                separator = "".join(typed)
                splices.update(Splice(head, kept[number], separator) for head in kept[:number])
        return Piecing(self._nodes[steps[0].piece], frozenset(kinds.values()), frozenset(splices))
