"""Words into lines, and lines into phrases: the stretches that wide gaps and rules set apart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, among, changes, latest
from suchlike.layout.words import STRIDE, Words

SAME_BASELINE_EM = 0.2  # producers jitter the cells of one row by less
SAME_LINE_EM = 0.7  # a cell centred beside two lines lies about 0.6 em from each
PHRASE_GAP_EM = 0.8  # above one fixed-width space (0.6), below two
OVERLAP_EM = 0.35  # kerning and slanted letters overlap by less
_CELL_GAP_EM = 0.4  # wider than a space in a proportional font
_COLUMN_CELLS = 4  # fewer line up by chance


@dataclass(frozen=True)
class Runs:
    """Consecutive words in groups."""

    starts: Flags

    @cached_property
    def of(self) -> Ints:
        """Each word's group."""
        return np.cumsum(self.starts) - 1

    @cached_property
    def first(self) -> Ints:
        return np.flatnonzero(self.starts)

    @cached_property
    def last(self) -> Ints:
        return np.append(self.first[1:] - 1, len(self.starts) - 1)

    def __len__(self) -> int:
        return len(self.first)


def find_lines(words: Words, region: Ints) -> tuple[Ints, Runs]:
    """The order that reads each region line by line, and the lines of the words in that order."""
    em, x0, x1 = words.em, words.boxes[:, 0], words.boxes[:, 2]
    baselines = _without_scripts(words)
    # Turned text follows its region's other text, a run at a time.
    region = np.where(words.upright, 0, words.run + 1) + region.astype(np.int64) * (int(words.run.max()) + 2)
    baselines = np.where(words.upright, baselines, 0)
    order = np.lexsort((baselines, region))
    steps = np.diff(baselines[order], prepend=0)
    levels = Runs(changes(region[order]) | (steps > SAME_BASELINE_EM * em[order]))

    heads = order[levels.first]
    reach = SAME_LINE_EM * np.minimum(em[heads[1:]], em[heads[:-1]])
    near = (np.diff(baselines[heads]) < reach) & (np.diff(region[heads]) == 0)
    starts = levels.starts.copy()
    top = 0
    for level in (np.flatnonzero(near) + 1).tolist():
        top = level - 1 if starts[levels.first[level - 1]] else top
        upper, lower = (
            order[levels.first[top] : levels.first[level]],
            order[levels.first[level] : levels.last[level] + 1],
        )
        if baselines[heads[level]] - baselines[heads[top]] < reach[level - 1] and not _overlap(x0, x1, upper, lower):
            starts[levels.first[level]] = False
    line = np.empty(len(words))
    line[order] = np.cumsum(starts) * STRIDE
    across = line + np.where(words.upright, x0, 0)
    return _untangled(words, line, across, np.lexsort((words.drawn, across))), Runs(starts)


def _untangled(words: Words, line: Floats, across: Floats, order: Ints) -> Ints:
    """Text that spills over the next cell is read to its end before that cell is."""
    x0, x1, em = words.boxes[:, 0], words.boxes[:, 2], words.em
    left, right = order[:-1], order[1:]
    clash = (line[left] == line[right]) & words.upright[left] & (x0[right] - x1[left] < -OVERLAP_EM * em[right])
    if not clash.any():
        return order
    drawn = np.argsort(words.drawn, kind="stable")
    gap = (x0[drawn] - np.roll(x1[drawn], 1)) / em[drawn]
    cells = Runs(changes(line[drawn]) | (gap < -OVERLAP_EM) | (gap > PHRASE_GAP_EM))
    tangled = np.logical_or.reduceat(among(drawn, np.append(left[clash], right[clash])), cells.first)[cells.of]
    across[drawn[tangled]] = across[drawn[cells.first[cells.of[tangled]]]]
    return np.lexsort((words.drawn, across))


def _without_scripts(words: Words) -> Floats:
    """Baselines, with a raised or lowered piece set on that of the word that it touches."""
    order = np.argsort(words.drawn, kind="stable")
    own = words.spaced[order] | changes(words.page[order])
    baselines = np.empty_like(words.baselines)
    baselines[order] = words.baselines[order[np.where(own, np.arange(len(own)), latest(own))]]
    return np.where(np.abs(baselines - words.baselines) < words.em, baselines, words.baselines)


def _overlap(x0: Floats, x1: Floats, upper: Ints, lower: Ints) -> bool:
    """Whether more than a point of any upper word lies over a lower one."""
    opened = np.searchsorted(np.sort(x0[upper]), x1[lower] - 1)
    return bool((opened > np.searchsorted(np.sort(x1[upper]), x0[lower] + 1)).any())


def gaps(words: Words, lines: Runs) -> Floats:
    """The space before each word, in ems. It is infinite at the start of a line."""
    em = words.em
    widths = (words.boxes[:, 0] - np.roll(words.boxes[:, 2], 1)) / np.maximum(em, np.roll(em, 1))
    return np.where(lines.starts, np.inf, np.where(words.upright, widths, 0))


def find_phrases(words: Words, lines: Runs, ruled: Flags) -> Runs:
    """A phrase ends at a wide gap, at a rule, and where the file goes on to draw something else."""
    gap = gaps(words, lines)
    starts = (
        (gap > PHRASE_GAP_EM) | ((gap < -OVERLAP_EM) & words.spaced) | ruled | (np.diff(words.drawn, prepend=0) != 1)
    )
    # A cell that fills its column is one space from the next, but keeps to the edge of the cells over and under it.
    inner = starts & ~lines.starts
    apart = (gap > _CELL_GAP_EM) & changes(words.run)
    in_table = words.spaced & (np.bincount(lines.of, inner)[lines.of] + apart >= 2)
    for x in (words.boxes[:, 0], np.roll(words.boxes[:, 2], 1)):
        _, edge, count = np.unique(words.page * STRIDE + np.rint(x * 2), return_inverse=True, return_counts=True)
        parted = np.bincount(edge, inner)
        starts |= in_table & ((parted >= _COLUMN_CELLS) & (parted > count / 2))[edge]
    return Runs(starts)
