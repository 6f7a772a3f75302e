"""Values that span several elements: finding where a typed one does, and setting all such on one line."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, islice

from suchlike.read.view import Join
from suchlike.read.web.lines import Line, Phrase

_PLACES = 200  # occurrences of a value that are weighed
# People type other dashes and quotes than a page has.
_IGNORED = re.compile(r"""[\s'"`´‘-‟«»‐-―−-]+""")
# How unlikely an occurrence is for each of its ends, and for each break at which the typed value has no space.
_IN_LINE, _UNSPACED = 1, 2


def squeezed(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())


def joined(lines: Sequence[Line], joins: Collection[Join]) -> Iterator[Line]:
    known, start = set(joins), 0
    while start < len(lines):
        head, stop = lines[start], start + 1
        while stop < len(lines) and _join(lines, start, stop) in known:
            stop += 1
        if stop > start + 1:
            *before, last = head.phrases
            text = " ".join([last.text, *(line.text for line in lines[start + 1 : stop])])
            head = Line(head.node, head.item, [*before, Phrase(last.role, text, last.touches)])
        yield head
        start = stop


def _join(lines: Sequence[Line], head: int, tail: int) -> Join:
    return Join(lines[head].role.path, lines[tail].role.path, lines[tail].item != lines[tail - 1].item)


class Text:
    """All lines in one string, to be searched for typed values."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines, self._texts = lines, [squeezed(line.text) for line in lines]
        self._whole, self._starts = "".join(self._texts), [0, *accumulate(map(len, self._texts))]

    def __contains__(self, value: str) -> bool:
        return squeezed(value) in self._whole

    def joins(self, value: str) -> set[Join]:
        """What must be joined for a value to be one line. More of the same role is joined too, if it had no more."""
        lines, spans = self._lines, self._spans(value)
        if not spans:
            return set()
        first, last, _ = spans[0]
        head = lines[first].role.path
        joins = {_join(lines, first, tail) for tail in range(first + 1, last + 1)}
        joins.add(Join(head, lines[last].role.path, listed=False))
        for start, end, whole in spans:
            if lines[start].role.path == head:
                if not whole:
                    joins.discard(Join(head, lines[end].role.path, listed=False) if start == end else None)
                if end + 1 < len(lines):
                    joins.discard(_join(lines, start, end + 1))
                if start and _join(lines, start - 1, start) == Join(head, head, listed=False):
                    return set()
        return joins

    def _spans(self, value: str) -> list[tuple[int, int, bool]]:
        """The likeliest occurrences: the first and last line of each, and whether it runs to that one's end."""
        wanted, starts = squeezed(value), self._starts
        spaces = set(accumulate(len(squeezed(word)) for word in value.split()))
        found: dict[tuple[int, int], list[tuple[int, int, bool]]] = {}
        for each in islice(re.finditer(re.escape(wanted), self._whole), _PLACES if wanted else 0):
            start, stop = each.span()
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, stop - 1) - 1
            whole = stop == starts[last + 1]
            cost = _IN_LINE * ((start != starts[first] and self._whole[start - 1] != ":") + (not whole))
            cost += _UNSPACED * sum(at - start not in spaces for at in starts[first + 1 : last + 1])
            found.setdefault((cost, last - first), []).append((first, last, whole))
        return found[min(found)] if found else []
