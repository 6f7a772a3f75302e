"""Rejoining the lines of wrapped text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal

# What becomes of a line-end hyphen in a word that is nowhere else; or, with "printed", that every one stays.
Hyphens = Literal["guess", "keep", "drop", "printed"]
_BROKEN = re.compile(r"([^\W\d_]{2,})-$")
_OPEN_ADDRESS = re.compile(r"(?:://|^www\.|\w@)(?:\S*[/_=?&.])?$")  # a web or mail address that a line broke
_REST_OF_ADDRESS = re.compile(r"[a-z\d]\S*(?:[/_=.-]\w|$)")
_LETTERS = re.compile(r"[^\W\d_]+")


class Joiner:
    """A document's own words are its dictionary. They are asked for only when a line ends in a hyphen.

    `words` gives those that no line end can have broken, and `breaks` the words on either side of each such hyphen.
    """

    def __init__(
        self,
        words: Callable[[], Iterable[str]],
        breaks: Callable[[], Iterable[tuple[str, str]]],
        hyphens: Hyphens = "guess",
    ) -> None:
        self._words, self._breaks, self._hyphens = words, breaks, hyphens

    def joint(self, text: str, line: str) -> str | None:
        """What stands between a text and its next line: a space, nothing, or None if its last hyphen goes too."""
        if text[-1] == "-" and not text.endswith(" -"):
            broken, rest = _BROKEN.search(text[-40:]), _LETTERS.match(line)
            return None if broken and rest and self._is_one_word(broken[1], rest[0]) else ""
        if _OPEN_ADDRESS.search(text[-200:].rpartition(" ")[2]) and _REST_OF_ADDRESS.match(line):
            return ""
        return "" if is_unspaced(text[-1]) and is_unspaced(line[0]) else " "

    def join(self, text: str, line: str) -> str:
        joint = self.joint(text, line)
        return (text[:-1] if joint is None else text + joint) + line

    def _is_one_word(self, head: str, rest: str) -> bool:
        """Whether a line-end hyphen only breaks a word."""
        whole, compound = (head + rest).lower(), f"{head}-{rest}".lower()
        if self._hyphens == "printed":
            return False
        if whole in self._known or compound in self._known:
            return whole in self._known
        if self._hyphens != "guess":
            return self._hyphens == "drop"
        return rest[0].islower() and self._hyphenates and not {head.lower(), rest.lower()} <= self._known

    @cached_property
    def _known(self) -> set[str]:
        text = " ".join(self._words()).lower()
        compounds = " ".join(word for word in text.split() if "-" in word)
        return {*_LETTERS.findall(text), *re.findall(r"[^\W\d_]+-[^\W\d_]+", compounds)}

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter breaks words at all: many break lines only at hyphens that were typed."""
        known = self._known
        halves = ((_BROKEN.search(end), _LETTERS.match(start)) for end, start in self._breaks())
        votes = 0
        for head, rest in ((head[1].lower(), rest[0].lower()) for head, rest in halves if head and rest):
            votes += 2 * (head + rest in known) - 2 * (f"{head}-{rest}" in known)
            votes += -1 if any(len(half) > 3 and half in known for half in (head, rest)) else 1
        return votes > 0


def is_unspaced(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WFH" and not "가" <= character <= "힣"
