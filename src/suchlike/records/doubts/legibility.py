"""The values with a character that OCR was unsure of, or that its font does not name."""

import numpy as np

from suchlike.arrays import Flags
from suchlike.records.doubts.taken import Taken

HARD_TO_READ = "hard to read in the scan"
UNKNOWN = "has a character that cannot be read"


def with_unknown(taken: Taken) -> Flags:
    """For each record and field."""
    words = taken.graph.words
    return _holding(taken, np.array(["\ufffd" in text for text in words.vocabulary])[words.text])


def hard_to_read(taken: Taken) -> Flags:
    """For each record and field. Words are told by their places, since learning may have cut them."""
    words = taken.graph.words
    unsure = np.zeros(len(words), np.bool_)
    for index, page in enumerate(words.pages):
        if page.unsure is not None:
            own = np.flatnonzero(words.page == index)
            middles = (words.boxes[own, None, :2] + words.boxes[own, None, 2:]) / 2
            inside = (middles >= page.unsure[:, :2]) & (middles <= page.unsure[:, 2:])
            unsure[own] = np.any(inside.all(axis=2), axis=1)
    return _holding(taken, unsure)


def _holding(taken: Taken, flagged: Flags) -> Flags:
    if not flagged.any():
        return np.zeros_like(taken.filled)
    values: Flags = np.append(taken.over_words(np.logical_or, flagged), False)[taken.value_of]
    return values
