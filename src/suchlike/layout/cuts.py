"""Cutting words into smaller ones, where an example shows that a value can start or end inside a word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from suchlike.arrays import intern, spread
from suchlike.layout.words import Words

_CLASSES = {"digit": r"\d", "letter": r"[^\W\d_]", "any": "."}


@dataclass(frozen=True, order=True)
class Cut:
    """A place between two characters. Each side is one character, or `digit`, `letter` or `any`."""

    left: str
    right: str
    final: bool = False  # only among the punctuation that ends a word

    @classmethod
    def needed(cls, word: str, at: int, *, starts_value: bool) -> list[Self]:
        """The cuts that part `word` before `at`, and other words in the same kind of place."""
        left, right = word[at - 1], word[at]
        outside, inside = (left, right) if starts_value else (right, left)
        if not outside.isalnum():
            final = not any(map(str.isalnum, word[at:]))
            return [cls("any", outside, final), cls(outside, "any", final)]
        if not inside.isalnum():
            return [cls("any", inside) if starts_value else cls(inside, "any")]
        if left.isdigit() != right.isdigit():
            return [cls("digit", "letter") if left.isdigit() else cls("letter", "digit")]
        return [cls(left, "any")]

    @property
    def pattern(self) -> str:
        left, right = (_CLASSES.get(side) or re.escape(side[:1]) for side in (self.left, self.right))
        return f"(?<={left})(?={right})" + (r"(?=\W*$)" if self.final else "")


def cut(words: Words, cuts: Iterable[Cut]) -> Words:
    """Pieces share their word's box in proportion to their lengths."""
    pattern = "|".join(each.pattern for each in cuts)
    if not pattern:
        return words
    pieces = list(map(re.compile(pattern).split, words.vocabulary))
    counts = np.fromiter(map(len, pieces), np.intp, len(pieces))
    flat = [piece for parts in pieces for piece in parts]
    vocabulary: dict[str, int] = {}
    texts = intern(flat, vocabulary)
    offsets = np.concatenate([[0], np.cumsum(np.fromiter(map(len, flat), np.intp, len(flat)))])
    stops = np.cumsum(counts)[words.text]
    starts = stops - counts[words.text]
    word, piece = spread(starts, stops)
    whole = words.take(word)
    before = offsets[starts][word]
    per_character = (whole.boxes[:, 2] - whole.boxes[:, 0]) / (offsets[stops][word] - before) * whole.upright
    boxes = whole.boxes.copy()
    boxes[:, 0] += (offsets[piece] - before) * per_character
    boxes[:, 2] -= (offsets[stops][word] - offsets[piece + 1]) * per_character
    spaced = whole.spaced & (piece == starts[word])
    return replace(
        whole, vocabulary=list(vocabulary), text=texts[piece], boxes=boxes, spaced=spaced, drawn=np.arange(len(word))
    )
