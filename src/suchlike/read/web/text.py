"""A web page's lines as one string, to be searched for typed values."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from suchlike.read.web.lines import Line

# People type other dashes and quotes than a page has.
_PLAIN = str.maketrans(dict.fromkeys('"`´‘’‚‛“”„‟′«»', "'") | dict.fromkeys("‐‑‒–—―−", "-"))
_UNTYPED = re.compile(r"[\s\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]+")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[A-Za-zÀ-ӿ]+|.")  # scripts without spaces may be cut anywhere


def squeezed(text: str) -> str:
    if text.isascii():
        return "".join(text.lower().replace('"', "'").replace("`", "'").split())
    return _UNTYPED.sub("", unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold())


@lru_cache(maxsize=256)
def seams(text: str) -> frozenset[int]:
    """The places in a text, once squeezed, that are not inside a word or a number."""
    return frozenset(accumulate((len(squeezed(token)) for token in _TOKEN.findall(text)), initial=0))


class Span(NamedTuple):
    start: int  # in the squeezed text
    stop: int
    first: int  # line
    last: int
    opens: bool  # its first line, but for a label
    closes: bool


class Text:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, texts = lines, [squeezed(line.text) for line in lines]
        self._whole, self.starts = "".join(texts), [0, *accumulate(map(len, texts))]
        self._places: dict[str, list[int]] = {}

    def places(self, value: str) -> list[int]:
        if value not in self._places:
            found = re.finditer(re.escape(wanted), self._whole) if (wanted := squeezed(value)) else ()
            self._places[value] = [each.start() for each in found]
        return self._places[value]

    def spans(self, value: str, most: int, near: int = 0) -> list[Span]:
        """A value's occurrences: at most so many on each side of a node."""
        places, length = self.places(value), len(squeezed(value))
        at = bisect_left(places, self.starts[bisect_left(self.lines, near, key=lambda line: line.node)])
        return [self._span(start, start + length) for start in places[max(at - most, 0) : at + most]]

    def _span(self, start: int, stop: int) -> Span:
        first, last = bisect_right(self.starts, start) - 1, bisect_right(self.starts, stop - 1) - 1
        opens = start == self.starts[first] or self._whole[start - 1] == ":"
        return Span(start, stop, first, last, opens, stop == self.starts[last + 1])

    def is_clean(self, span: Span) -> bool:
        """Whether it neither starts nor ends inside a word."""
        ends = ((span.opens, span.start, span.first), (span.closes, span.stop, span.last))
        return all(edge or at - self.starts[line] in seams(self.lines[line].text) for edge, at, line in ends)

    def unspaced_breaks(self, value: str, span: Span) -> int:
        """How many of the lines that it runs over start where the typed value has no space."""
        if span.first == span.last:
            return 0
        spaces = set(accumulate(len(squeezed(word)) for word in value.split()))
        return sum(at - span.start not in spaces for at in self.starts[span.first + 1 : span.last + 1])
