"""What text looks like, apart from what it says."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

_DIGITS = re.compile(r"\d+")
_LETTER_RUNS = re.compile(r"(?<=x)x+|(?<=XX)X+|(?<=字)字+")
_NUMBERS = re.compile(r"9+(?:[,.']999(?!9))*")
_AMOUNT = re.compile(r"[^\w]{0,3}9(?:[.,]9)?[^\w]{0,2}")
_PLAIN = str.maketrans("‘’‚‛′`´„“”‟«»‐‑‒–—―−", "'''''''\"\"\"\"\"\"-------", "\u00ad\u200b\u200e\u200f\ufeff")


CONTINUED = re.compile(r"\bcont(?:inu|'d|d\b|\.)|\bsuite\b|fortsetzung|続き|つづき", re.IGNORECASE)
MARKS = ("([（", ")]）", ",、，", ".。", ";", ":：", "-", "/", "&", "\"'", "!?", "*†‡※")  # punctuation, by sort


class Kind(IntEnum):
    INTEGER = 0
    AMOUNT = 1
    NUMERIC = 2  # dates, times, telephone numbers
    CODE = 3  # letters with digits
    UPPER = 4
    TITLE = 5
    LOWER = 6
    UNCASED = 7
    PUNCTUATION = 8


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isdigit():
            shape = "9"
        elif character.isalpha():
            shape = "X" if character.isupper() else "x" if character.islower() else "字"
        else:
            shape = "" if unicodedata.combining(character) else character.translate(_PLAIN)
        self[code] = shape
        return shape


_SHAPES = _Shapes()


def shapes(texts: list[str]) -> list[str]:
    """`Gold` has the shape `Xx`, `ALF278` has `XX999`, and `1,250.00` has `9,999.99`."""
    return _LETTER_RUNS.sub("", "\n".join(texts).translate(_SHAPES)).split("\n")


def labels(texts: list[str]) -> list[str]:
    """Texts as they are compared when they serve as labels: `Page 12` and `PAGE 3` are both `page 9`."""
    return _DIGITS.sub("9", "\n".join(texts).lower()).split("\n")


def form(shape: str) -> str:
    """A shape without the size of its numbers: `9,999.99` and `9.9` both have the form `9.9`."""
    return _NUMBERS.sub("9", shape)


@lru_cache(maxsize=4096)
def kind(shape: str) -> Kind:
    letters = [character for character in shape if character in "Xx字"]
    if "9" in shape:
        if letters:
            return Kind.CODE
        coarse = form(shape)
        return Kind.INTEGER if coarse == "9" else Kind.AMOUNT if _AMOUNT.fullmatch(coarse) else Kind.NUMERIC
    if not letters:
        return Kind.PUNCTUATION
    if letters[0] == "X":
        return Kind.TITLE if "x" in letters else Kind.UPPER
    return Kind.LOWER if letters[0] == "x" else Kind.UNCASED


@lru_cache(maxsize=4096)
def marks(shape: str) -> int:
    """A bit for each of `MARKS` that it has."""
    return sum(1 << bit for bit, sort in enumerate(MARKS) if any(mark in shape for mark in sort))


def squeeze(text: str) -> str:
    """Text without what people type differently: case, spacing, and the shapes of dashes and quotes."""
    if text.isascii():
        return "".join(text.lower().replace("`", "'").split())
    return "".join(unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().split())
