"""Values that only punctuation or a recurring word holds together, cut where nearly all of their field can be."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.wording import value_type

Part = tuple[Item, list[str]]  # a value of the example, and its field's values in all the records
Cut = Callable[[str], tuple[str, ...]]  # into nothing, if the text has another shape

_NEARLY_ALL = 0.85
_FEWEST = 4  # different values, below which a shared shape may be chance
_LONGEST = 12  # words; more make a title or a sentence, whose punctuation is its own
_TAILS = ("date", "time", "phone", "email")
_BRACKETED = re.compile(r"([^()]*?) ?\(([^()]*[^\W\d][^()]*)\)")  # a figure in brackets may be a negative one
_SQUARE = re.compile(r"([^][]*?) ?\[([^][]+)\]")
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)(?:\.| [-–—]) (\D.*)")
_COUNTED = re.compile(r"(\d[\d.,]*) ([a-z]{4,})")  # shorter words are units, which belong to their figure


def parted(item: Item, texts: Sequence[str], *, compound: bool = False) -> list[Part]:
    """A comma parts only what has proved `compound`: otherwise it is likelier to be in a name or an address."""
    if len(set(texts)) >= _FEWEST and len(item.text.split()) <= _LONGEST:
        if counted := _counted(item, texts):
            return [counted]
        for cut in (_at_brackets, _before_tail, _after_code, _after_number, _at_dash, *[_at_comma] * compound):
            own = cut(item.text)
            alike = [pieces for pieces in map(cut, texts) if len(pieces) == len(own)]
            if own and len(alike) >= _NEARLY_ALL * len(texts):
                return [
                    part
                    for piece, column in zip(own, zip(*alike, strict=True), strict=True)
                    for part in parted(replace(item, text=piece), column, compound=cut is _before_tail)
                ]
    return [(item, list(texts))]


def _counted(item: Item, texts: Sequence[str]) -> Part | None:
    """In `71 points` the word is the label."""
    if own := _COUNTED.fullmatch(item.text):
        found = filter(None, map(_COUNTED.fullmatch, texts))
        figures = [each[1] for each in found if each[2].rstrip("s") == own[2].rstrip("s")]
        if len(figures) >= _NEARLY_ALL * sum(text[0].isdigit() for text in texts) and len(figures) > len(texts) / 2:
            return replace(item, text=own[1], label=own[2]), figures
    return None


def _at_brackets(text: str) -> tuple[str, ...]:
    found = _BRACKETED.fullmatch(text) or _SQUARE.fullmatch(text)
    return tuple(filter(None, found.groups())) if found else ()


def _before_tail(text: str) -> tuple[str, ...]:
    if value_type(text) == "text":
        for space in re.finditer(r"(?:,| [-–—])? ", text):
            head, tail = text[: space.start()], text[space.end() :]
            if value_type(tail) in _TAILS:
                return (head, tail) if len(head.split()) > 1 and value_type(head) == "text" else ()
    return ()


def _after_code(text: str) -> tuple[str, ...]:
    found = re.fullmatch(r"(\S{4,}?)(?::| [-–—])? ([^\W\d]\S* .+)", text)
    return found.groups() if found and value_type(found[1]) == "code" else ()


def _after_number(text: str) -> tuple[str, ...]:
    return found.groups() if (found := _NUMBERED.fullmatch(text)) else ()


def _at_dash(text: str) -> tuple[str, ...]:
    """Between two figures, it makes a range."""
    pieces = re.split(" [-–—] ", text)
    return tuple(pieces) if len(pieces) == 2 and not all(re.search(r"\d", each) for each in pieces) else ()


def _at_comma(text: str) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text.count(", ") == 1 else ()
