"""Signs of trouble: numbers from 0, for nothing amiss, up to about 1, under the words that name them to a user."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, tally

Signs = dict[str, list[Floats | Flags]]
_CERTAIN = 8.0  # log odds


def unsure(odds: Floats) -> Floats:
    """From 0 for certainty to 1 for even odds, and on to 1.5 for odds against."""
    doubt: Floats = 1 - odds.clip(-_CERTAIN / 2, _CERTAIN) / _CERTAIN
    return doubt


def rarity(keys: Flags | Floats | Ints, groups: Ints) -> Floats:
    """How much rarer each key is in its group than the group's keys usually are. Where all differ, none is rare."""
    counts = tally(keys.astype(np.intp) * (groups[-1] + 1) + groups)
    usual = np.bincount(groups, counts) / np.bincount(groups).clip(1)
    rarities: Floats = np.tanh(np.log(usual[groups] / counts, dtype=np.float32).clip(0) / 3)
    return rarities


def deviation(measures: Floats, groups: Ints, least: float) -> Floats:
    """From -1 to 1: how far each measure lies from its group's mean. `least` is a spread that means nothing."""
    sizes = np.bincount(groups).clip(1)
    off = measures - (np.bincount(groups, measures) / sizes)[groups]
    deviations: Floats = np.tanh(off / ((np.bincount(groups, np.abs(off)) / sizes)[groups] + least) / 4)
    return deviations
