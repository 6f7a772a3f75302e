"""Dot leaders, which lead the eye from a label to its value and are no part of either."""

import numpy as np

from suchlike.arrays import Flags, among
from suchlike.read.characters import Characters
from suchlike.read.codes import DIGIT, DOT
from suchlike.read.runs import Runs

_FEWEST = 4  # dots: three are an ellipsis
_WIDEST = 2.0  # ems between dots; further apart, they stand for empty cells
_TOUCHING = 0.1  # ems: under half of the narrowest space
_SPACE = 0.7  # ems: above a fixed-width space
_ELLIPSIS = ord("…")


def without_leaders(characters: Characters, runs: Runs) -> Characters:
    dot = characters.kind & DOT
    if not np.count_nonzero(dot[1:] & dot[:-1]):
        return characters
    dropped = _leaders(characters, runs)
    return characters.without(dropped) if dropped.any() else characters


def _leaders(characters: Characters, runs: Runs) -> Flags:
    code, kind, run, _, start, end, baseline = characters
    dots = np.flatnonzero(kind & DOT)

    # The gap before each character and after the last, in ems; infinite between lines.
    gaps = np.full(len(code) + 1, np.inf)
    em = runs.em[run[1:]]
    level = (np.abs(baseline[1:] - baseline[:-1]) < em / 2) & (start[1:] >= start[:-1])
    gaps[1:-1][level] = ((start[1:] - end[:-1]) / em)[level]
    before, after = gaps[dots], gaps[dots + 1]

    continues = np.concatenate(([False], dots[1:] - dots[:-1] == 1)) & (before < _WIDEST)
    row = (~continues).cumsum() - 1
    last = np.concatenate((~continues[1:], [True]))
    # A dot belongs to the text that it touches, if a gap or a new run parts it from the other dots.
    own_run = run[dots]
    with_last, with_next = run[dots - 1] == own_run, run.take(dots + 1, mode="clip") == own_run
    full_stop = ~continues & (before < _TOUCHING) & ((after >= _TOUCHING) | (with_last & ~with_next))
    decimal = last & (after < _TOUCHING) & ((before >= _TOUCHING) | (with_next & ~with_last))
    decimal &= kind.take(dots + 1, mode="clip") & DIGIT != 0
    free = ~(full_stop | decimal)
    # Chinese and Japanese write their ellipsis as two of "…", so each counts as a dot and a half.
    weight = free * np.where(code[dots] == _ELLIPSIS, 1.5, 1)
    leader = free & (np.bincount(row, weight) >= _FEWEST)[row]

    # Spaced leaders keep to columns. That gives away the few dots after a long label, and one that touches it.
    alone = (before >= _TOUCHING) & (after >= _TOUCHING)
    column = start[dots].round(1)
    in_column = among(column, column[leader & alone])
    # So does a step wider than any typed space, which a full stop keeps only by chance.
    in_column |= (after > _SPACE) & np.isclose(after, np.roll(after, -1), atol=_TOUCHING) & np.roll(leader, -1)
    dropped = np.zeros(len(code), np.bool_)
    dropped[dots] = leader | (in_column & (alone | (full_stop & ~last)))
    return dropped
