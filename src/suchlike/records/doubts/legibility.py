"""The values in which OCR was unsure of a character."""

import numpy as np

from suchlike.arrays import Flags
from suchlike.records.doubts.taken import Taken

HARD_TO_READ = "hard to read in the scan"


def hard_to_read(taken: Taken) -> Flags:
    """For each record and field. Words are told by their places, since learning may have cut them."""
    words = taken.graph.words
    unsure = np.zeros(len(words), np.bool_)
    for index, page in enumerate(words.pages):
        if page.unsure is not None:
            own = np.flatnonzero(words.page == index)
            middles = (words.boxes[own, None, :2] + words.boxes[own, None, 2:]) / 2
            unsure[own] = ((middles >= page.unsure[:, :2]) & (middles <= page.unsure[:, 2:])).all(axis=2).any(axis=1)
    if not unsure.any():
        return np.zeros_like(taken.filled)
    values: Flags = np.append(taken.over_words(np.logical_or, unsure), False)[taken.value_of]
    return values
