"""The ligatures fi and fl, where a font's Unicode map gives only their last letter."""

import numpy as np

from suchlike.arrays import median
from suchlike.read.characters import NO_SPACE, Characters
from suchlike.read.runs import Runs

_NARROWEST_EM = 0.45  # of the ligature; the letter alone is about a quarter of an em
_WIDER = (1.7, 2.8)  # times the width of the letter alone
_SAME_EM = 0.01


def with_whole_ligatures(characters: Characters, runs: Runs) -> Characters:
    """Such an i is twice as wide as the others of its style."""
    code, _, run, _, start, end, _ = characters
    narrow = ((code == ord("i")) | (code == ord("l"))).nonzero()[0]
    widths = (end[narrow] - start[narrow]) / runs.em[run[narrow]]
    wide = widths > _NARROWEST_EM
    if np.count_nonzero(wide) in (0, len(wide)):
        return characters
    # The letters of a ligature that is mapped in full share its box.
    wide &= (end[narrow] != end[narrow - 1]) & (end[narrow] != end.take(narrow + 1, mode="wrap"))
    style, found = runs.style[run[narrow]], list[int]()
    for index in set(style[wide].tolist()):
        alone = widths[(style == index) & (widths <= _NARROWEST_EM)]
        if len(alone) and runs.styles[index].font:
            ratio = widths / median(alone)
            likely = narrow[wide & (style == index) & (ratio > _WIDER[0]) & (ratio < _WIDER[1])].tolist()
            found += [at for at in likely if _in_proportional_word(characters, at, runs.em[run[at]])]
    if not found:
        return characters
    found.sort()
    whole = characters.take(np.insert(np.arange(len(code)), found, found))
    added = np.arange(len(found)) + found
    whole.code[added], whole.space[added + 1] = ord("f"), NO_SPACE
    return whole


def _in_proportional_word(characters: Characters, at: int, em: float) -> bool:
    """Whether a small letter follows, and its neighbours are not all as wide, as they are in a typewriter's font."""
    code, _, _, space, start, end, _ = characters
    near = slice(max(at - 2, 0), at + 3)
    followed = at + 1 < len(code) and space[at + 1] == NO_SPACE and chr(code[at + 1]).islower()
    return bool(followed and np.ptp(end[near] - start[near]) > _SAME_EM * em)
