"""Values that span several elements: finding where a typed one does, and setting all such on one line."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from suchlike.read.view import Join
from suchlike.read.web.lines import Line, Phrase
from suchlike.read.web.text import Span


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


def joins_for(lines: Sequence[Line], spans: Iterable[Span]) -> tuple[Join, ...]:
    """What must be joined for each value to be one line. More of the same role is joined too, if none had more."""
    joins, barred = set[Join](), set[Join]()
    for span in spans:
        head = lines[span.first].role.path
        if span.first and _join(lines, span.first - 1, span.first) == Join(head, head, listed=False):
            barred.add(Join(head, head, listed=False))
            continue
        joins.update(_join(lines, span.first, tail) for tail in range(span.first + 1, span.last + 1))
        more = Join(head, lines[span.last].role.path, listed=False)
        (joins if span.closes or span.first < span.last else barred).add(more)
        if span.last + 1 < len(lines):
            barred.add(_join(lines, span.first, span.last + 1))
    return tuple(sorted(joins - barred))


def _join(lines: Sequence[Line], head: int, tail: int) -> Join:
    return Join(lines[head].role.path, lines[tail].role.path, lines[tail].item != lines[tail - 1].item)
