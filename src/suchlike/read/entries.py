"""What is filled in, set among the words of the page."""

import textwrap

import numpy as np

from suchlike.read.forms import Entry
from suchlike.read.frame import Frame
from suchlike.read.objects import corners
from suchlike.read.page import Style
from suchlike.read.runs import ASCENT
from suchlike.read.words import Words

_SIZE = 10.0  # points, where the page has no text to go by
_CHARACTER_EM, _LEADING_EM = 0.5, 1.2


def with_entries(words: Words, entries: list[Entry], frame: Frame, first_run: int) -> Words:
    """Each entry's lines are set in the middle of its box, at the size of the page's usual text."""
    size = max(words.styles[np.bincount(words.style).argmax()].size, 1) if words.texts else _SIZE
    texts, boxes, runs = [], [], []
    places = frame.boxes(*corners(np.array([entry.bounds for entry in entries]).T)).tolist()
    for run, (entry, (x0, top, x1, bottom)) in enumerate(zip(entries, places, strict=True), first_run):
        room = max(int((x1 - x0) / size / _CHARACTER_EM), 1) if bottom - top > 2 * size else len(entry.text)
        wrap = textwrap.TextWrapper(room, break_long_words=False, break_on_hyphens=False).wrap
        lines = [line for paragraph in entry.text.splitlines() for line in wrap(paragraph)]
        y = (top + bottom - size * (1 + _LEADING_EM * (len(lines) - 1))) / 2
        for line in lines:
            x, step = x0, (x1 - x0 if len(line) == 1 else min(size * _CHARACTER_EM, (x1 - x0) / len(line)))
            for text in line.split():
                texts.append(text)
                boxes.append((x, y, x + step * len(text), y + size))
                runs.append(run)
                x += step * (len(text) + 0.5)
            y += size * _LEADING_EM
    added, true = np.array(boxes).reshape(-1, 4), np.ones(len(texts), np.bool_)
    return Words(
        words.texts + texts,
        np.vstack((words.boxes, added)),
        np.append(words.baselines, added[:, 1] + ASCENT * size),
        [*words.styles, Style("", size, bold=False, italic=False, colour=0)],
        np.append(words.style, np.full(len(texts), len(words.styles))),
        np.append(words.run, np.array(runs, np.intp)),
        np.append(words.spaced, true),
        np.append(words.upright, true),
    )


def in_place(words: Words, first_run: int) -> Words:
    """What is filled in is drawn last. Each run moves after the word on its left, or else the nearest over it.

    The row of underscores on which it is written is dropped.
    """
    ranks, own = np.arange(len(words.texts), dtype=np.float64), words.run < first_run
    if not own.any():
        return words
    index, (x0, top, x1, bottom) = np.flatnonzero(own), words.boxes[own].T
    blanks, kept = np.array([set(words.texts[word]) == {"_"} for word in index.tolist()]), np.ones(len(own), np.bool_)
    for run in sorted(set(words.run[~own].tolist())):
        members = np.flatnonzero(words.run == run)
        left, upper, right, lower = words.boxes[members[0]]
        level = (top < (upper + lower) / 2) & (bottom > (upper + lower) / 2)
        kept[index[level & blanks & (x0 < right) & (x1 > left)]] = False
        if (before := level & (x0 < left)).any():
            rank = index[np.where(before, x1, -np.inf).argmax()]
        elif level.any():
            rank = index[np.where(level, x0, np.inf).argmin()] - 1
        else:
            rank = index[np.lexsort((x1, np.where(top < upper, bottom.round(), -np.inf)))[-1]]
        ranks[members] = rank + 0.5
    order = ranks.argsort(kind="stable")
    return words.take(order[kept[order]])
