"""Raised and lowered figures that touch a number, and would otherwise read as more of its digits."""

import numpy as np

from suchlike.layout.words import Words

_SHIFT_EM = (0.12, 0.7)  # rounding moves a baseline by less, and the next line is further away


def marks_on_numbers(words: Words) -> dict[int, int]:
    """For each such word: 1 if it is raised and -1 if lowered. And 0 for the number that it touches."""
    touching = np.flatnonzero(~words.spaced[1:] & words.upright[1:])
    rises = words.baselines[touching] - words.baselines[touching + 1]
    marks = {}
    for word, rise in zip(touching[rises != 0].tolist(), rises[rises != 0].tolist(), strict=True):
        size, following = (words.styles[words.style[each]].size for each in (word, word + 1))
        shifted = _SHIFT_EM[0] * max(size, following) < abs(rise) < _SHIFT_EM[1] * max(size, following)
        if shifted and words.spell(word)[-1:].isdigit() and words.spell(word + 1)[:1].isdigit():
            side = 1 if rise > 0 else -1
            leads = size < following or (size == following and rise < 0)
            marks.update({word: -side, word + 1: 0} if leads else {word: 0, word + 1: side})
    return marks
