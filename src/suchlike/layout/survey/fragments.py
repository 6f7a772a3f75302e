"""Fragments: phrases, cut again wherever a cell might end. Each has a neighbour on every side."""

from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.lines import Runs, gaps
from suchlike.layout.scripts import marks_on_numbers
from suchlike.layout.sheet import Sheet
from suchlike.layout.survey.rays import nearest_boxes
from suchlike.read.scripts import as_script

LEFT, UP, RIGHT, DOWN = range(4)  # as the sides of a box
_SPACE_CHARACTERS = 1.15  # no typed space is wider than the characters beside it, even in a fixed-width font
_NARROWEST_GAP_EM = 0.45
_BETWEEN_NUMBERS_EM = 0.33  # just over a space, which may part thousands
_SCRIPT_EM = 0.1
_RULE_CHARACTERS = "-=_─━═+|"
_SHORTEST_RULE = 6  # characters


class Fragments:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, words = sheet, sheet.words
        self._lengths = np.fromiter(map(len, words.vocabulary), np.intp)[words.text]
        em, gap = words.em, gaps(words, sheet.lines)
        character = (words.boxes[:, 2] - words.boxes[:, 0]) / self._lengths / em
        numeric = np.array([each[-1:].isdigit() or each[1:2].isdigit() for each in words.vocabulary])[words.text]
        space = np.maximum(_SPACE_CHARACTERS * np.maximum(character, np.roll(character, 1)), _NARROWEST_GAP_EM)
        space[numeric & np.roll(numeric, 1)] = _BETWEEN_NUMBERS_EM
        typed = np.array([not each.lstrip(_RULE_CHARACTERS) for each in words.vocabulary])[words.text]
        typed &= self._lengths >= _SHORTEST_RULE
        self.runs = Runs(sheet.phrases.starts | (gap > space) | typed | np.roll(typed, 1))
        first = self.runs.first
        self.typed_rule: Flags = typed[first]
        self.boxes: Floats = np.hstack(
            [np.minimum.reduceat(words.boxes[:, :2], first), np.maximum.reduceat(words.boxes[:, 2:], first)]
        )
        # A raised mark must not decide the fragment's size or level: the word with most ink does.
        bulk = (self._lengths * em**3).clip(0, 2**30).astype(np.int64)
        main = np.maximum.reduceat(bulk << 32 | np.arange(len(words)), first) & 0xFFFFFFFF
        rise = (words.baselines[main][self.runs.of] - words.baselines) / em[main][self.runs.of]
        self.rise: Ints = np.sign(rise).astype(np.intp) * (np.abs(rise) > _SCRIPT_EM) * (em < em[main][self.runs.of])
        """For each word: 1 if it is a superscript, and -1 if a subscript."""
        for word, side in marks_on_numbers(words).items():
            self.rise[word] = side
        self.page, self.style, self.upright, self.em = (
            words.page[main],
            words.style[main],
            words.upright[main],
            em[main],
        )
        self.boxes[self.upright, 1::2] = words.boxes[main[self.upright], 1::2]
        self.middles: Floats = np.stack([self.boxes[:, axis] + self.boxes[:, axis + 2] for axis in (0, 1)]) / 2
        """A row for each axis."""
        self.line: Ints = sheet.lines.of[first]

    def __len__(self) -> int:
        return len(self.runs)

    def on_page(self, page: int) -> Ints:
        return np.arange(*self.page.searchsorted([page, page + 1]))

    @cached_property
    def texts(self) -> list[str]:
        words = self.sheet.words
        joints = np.where(np.append(self.runs.starts[1:], True), 2, np.roll(words.spaced, -1))
        spelled = list(map(words.vocabulary.__getitem__, words.text.tolist()))
        for word in np.flatnonzero(self.rise * words.upright).tolist():
            spelled[word] = as_script(spelled[word], raised=self.rise[word] > 0)
        pieces = chain.from_iterable(zip(spelled, map(("", " ", " ").__getitem__, joints.tolist()), strict=True))
        text = "".join(pieces).replace("\0", "\ufffd")
        starts = np.append(0, np.cumsum(self._lengths + (joints > 0))[self.runs.last]).tolist()
        return [text[start : stop - 1] for start, stop in pairwise(starts)]

    @cached_property
    def neighbours(self) -> Ints:
        """A column for each side: the nearest fragment straight out from it on its page, or -1."""
        found = np.full((len(self), 4), -1)
        real = np.flatnonzero(~self.typed_rule)
        boxes = self.boxes[real] + np.outer(self.em[real], [0, 0.2, 0, -0.2])  # lines may touch; their middles do not
        for axis in (0, 1):
            found[real, axis::2] = np.append(real, -1)[nearest_boxes(self.page[real], boxes, axis)]
        return found
