"""Accents that are glyphs of their own, put on their letters."""

import unicodedata

import numpy as np

from suchlike.read.characters import NO_SPACE, Characters
from suchlike.read.codes import ACCENT, COMBINING, MARK
from suchlike.read.runs import Runs

_DOTTED = {"ı": "i", "ȷ": "j"}  # TeX takes the dot off to make room for the accent


def with_accents(characters: Characters, runs: Runs) -> Characters:
    code, kind, run, space, start, end, baseline = characters
    accents = (kind & (ACCENT | MARK) != 0).nonzero()[0].tolist()
    if not accents:
        return characters
    order = np.arange(len(code), dtype=np.float64)
    kept = np.ones(len(code), np.bool_)
    for accent in accents:
        letter = _letter_under(characters, accent, runs.size[run[accent]])
        if letter is None:
            continue
        if letter > accent:
            space[letter] = space[accent]
        code[accent] = COMBINING.get(int(code[accent]), code[accent])
        base = chr(code[letter])
        composed = unicodedata.normalize("NFC", _DOTTED.get(base, base) + chr(code[accent]))
        if len(composed) == 1:
            code[letter], kept[accent] = ord(composed), False
        for column in run, start, end, baseline:
            column[accent] = column[letter]
        space[accent], order[accent] = NO_SPACE, letter + 0.5
    ranks = order.argsort(kind="stable")
    return characters.take(ranks[kept[ranks]])


def _letter_under(characters: Characters, accent: int, size: float) -> int | None:
    code, kind, _, space, start, end, baseline = characters
    middle = (start[accent] + end[accent]) / 2
    for letter in accent + 1, accent - 1:
        if (
            0 <= letter < len(code)
            and start[letter] < middle < end[letter]
            and abs(baseline[letter] - baseline[accent]) < size / 2
            and chr(code[letter]).isalpha()
            and not kind[letter] & ACCENT
        ):
            return letter
    # A combining mark has no advance, so its box says little.
    return accent - 1 if accent and kind[accent] & MARK and space[accent] == NO_SPACE else None
