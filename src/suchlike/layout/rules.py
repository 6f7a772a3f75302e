"""Where a page's rules part its words."""

import numpy as np

from suchlike.arrays import Flags, Ints, run_down, spread
from suchlike.layout.lines import Runs
from suchlike.layout.words import STRIDE, Words

_BINS = 160  # across the widest page: about a character each
_MIDDLE_EM = 0.3  # the middle of a line lies this far above its baseline


class Rules:
    """Rules set against the lines that run across whole pages."""

    def __init__(self, words: Words, lines: Runs) -> None:
        boxes = np.concatenate([page.rules for page in words.pages]).astype(np.float64)
        page_tops = np.repeat(np.arange(len(words.pages)), [len(page.rules) for page in words.pages]) * STRIDE
        heads = lines.first
        middles = np.where(words.upright, words.baselines - _MIDDLE_EM * words.em, STRIDE / 2)[heads]
        middles = np.maximum.accumulate(words.page[heads] * STRIDE + middles)
        top, bottom = (np.searchsorted(middles, page_tops + boxes[:, side]) for side in (1, 3))
        level = boxes[:, 2] - boxes[:, 0] > boxes[:, 3] - boxes[:, 1]

        rule, line = spread(top[~level], bottom[~level])
        crossings = np.sort(line * STRIDE + boxes[~level, 0][rule])
        # A rule may graze a word, but one through its middle is a stroke over it.
        reach = np.minimum(words.boxes[:, 2] - words.boxes[:, 0], words.em) / 2
        right = np.searchsorted(crossings, lines.of * STRIDE + words.boxes[:, 0] + reach)
        left = np.searchsorted(crossings, lines.of * STRIDE + np.roll(words.boxes[:, 2] - reach, 1))
        self.before: Flags = (right > left) & ~lines.starts
        """Whether a rule stands between each word and the one before it."""

        scale = (_BINS - 1) / max(page.width for page in words.pages)
        x0, x1 = (np.clip(boxes[level, side] * scale, 0, _BINS - 1).astype(np.intp) for side in (0, 2))
        rule, bins = spread(x0, x1 + 1)
        self._counts = np.zeros((len(lines) + 1, _BINS), np.int32)
        if len(rule):
            self._counts[top[level][rule], bins] = 1
            run_down(np.add, self._counts)
        self._row, self._bin = np.empty((2, len(words)), np.intp)
        self._row[words.drawn] = lines.of * _BINS
        self._bin[words.drawn] = np.clip((words.boxes[:, 0] + words.boxes[:, 2]) / 2 * scale, 0, _BINS - 1)

    def between(self, drawn: Ints, other: Ints) -> Ints:
        """The rules met on going up or down from each word to the line of another, by drawing order."""
        bins = self._bin[drawn]
        counts: Ints = np.abs(self._counts.take(self._row[drawn] + bins) - self._counts.take(self._row[other] + bins))
        return counts
