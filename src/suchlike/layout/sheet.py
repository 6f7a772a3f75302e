"""Pages read straight across, before anything is known about their columns."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern
from suchlike.layout import spelling
from suchlike.layout.lines import find_lines, find_phrases
from suchlike.layout.rules import Rules
from suchlike.layout.words import Words

MAX_SHIFT = 80  # points: facing pages, and other months' margins, differ by less
_LANDMARKS = 24


class Landmark(NamedTuple):
    """A place at which phrases of one type start or end."""

    x: int
    side: str  # "left" or "right"
    numeric: bool
    weight: float


@dataclass(frozen=True)
class Spellings:
    """The shape and kind of each entry of a vocabulary."""

    shapes: list[str]
    shape: Ints
    kind: Ints


class Sheet:
    def __init__(self, words: Words) -> None:
        order, self.lines = find_lines(words, words.page)
        self.words = words.take(order)
        self.rules = Rules(self.words, self.lines)
        self.phrases = find_phrases(self.words, self.lines, self.rules.before)
        self.page: Ints = self.words.page[self.phrases.first]
        self.x0: Floats = self.words.boxes[self.phrases.first, 0]
        self.x1: Floats = self.words.boxes[self.phrases.last, 2]

    @cached_property
    def spellings(self) -> Spellings:
        known: dict[str, int] = {}
        shape = intern(spelling.shapes(self.words.vocabulary), known)
        return Spellings(list(known), shape, np.array([spelling.kind(each) for each in known])[shape])

    @cached_property
    def numeric(self) -> Flags:
        """Whether each phrase starts with a number."""
        return self.spellings.kind[self.words.text[self.phrases.first]] <= spelling.Kind.NUMERIC

    def landmarks(self, page: int) -> list[Landmark]:
        """The commonest edges of a page, by which other pages can be laid over it."""
        found = []
        for side, edges in (("left", self.x0), ("right", self.x1)):
            keys = (np.rint(edges).astype(np.intp) * 2 + self.numeric)[self.page == page]
            for key, count in zip(*np.unique(keys, return_counts=True), strict=True):
                if count > 1 or side == "left":
                    found.append(Landmark(int(key // 2), side, bool(key % 2), round(float(count) ** 0.5, 1)))
        return sorted(sorted(found, key=lambda landmark: -landmark.weight)[:_LANDMARKS])

    def shifts(self, landmarks: list[Landmark]) -> Floats:
        """How far each page lies to the right of the one that gave the landmarks."""
        pages, span = len(self.words.pages), 2 * MAX_SHIFT + 1
        votes = np.zeros((pages, span))
        for landmark in landmarks:
            offsets = np.rint((self.x0 if landmark.side == "left" else self.x1) - landmark.x).astype(np.intp)
            near = (np.abs(offsets) <= MAX_SHIFT) & (self.numeric == landmark.numeric)
            counts = np.bincount(self.page[near] * span + offsets[near] + MAX_SHIFT, minlength=votes.size)
            votes += landmark.weight * np.sqrt(counts.reshape(votes.shape))
        votes[:, 1:-1] += (votes[:, :-2] + votes[:, 2:]) / 4
        # Pages on the same side of the binding speak for a page that holds too little to speak for itself.
        side = np.array([page.number % 2 for page in self.words.pages])
        for parity in set(side.tolist()):
            votes[side == parity] += votes[side == parity].mean(axis=0) / 2
        clear = votes.max(axis=1) > 2 * votes[:, MAX_SHIFT]
        clear &= votes.max(axis=1) > 0.3 * sum(landmark.weight**2 for landmark in landmarks)
        return np.where(clear, votes.argmax(axis=1) - MAX_SHIFT, 0).astype(np.float32)
