"""The layout graph: words in reading order, grouped into lines, phrases and blocks, with their relations."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, distinct, intern, latest, over_ranges, roots, run_down, spread
from suchlike.layout import spelling
from suchlike.layout.columns import Columns
from suchlike.layout.furniture import find_furniture
from suchlike.layout.lines import find_lines, find_phrases, gaps
from suchlike.layout.sheet import Sheet
from suchlike.layout.words import STRIDE
from suchlike.layout.wrapping import Hyphens

LEADING_EM = 1.6  # lines of one block lie closer than this, from baseline to baseline
ALIGNED = 1.5  # points by which aligned edges may differ
_BINS = 200  # across the widest line: finer than a character
_RANKS = 12  # of prominence; smaller print shares the lowest


class Graph:
    """Words are numbered in reading order. A relation gives another word for each, or -1 if there is none.

    `x0` and `x1` are measured as if every page lay on the example's page, and every column on the first.
    """

    def __init__(
        self, sheet: Sheet, shifts: Floats | None = None, columns: Columns | None = None, hyphens: Hyphens = "guess"
    ) -> None:
        words = sheet.words
        self.sheet, self.columns, self.hyphens = sheet, columns or Columns(), hyphens
        self.shifts = shifts = np.zeros(len(words.pages), np.float32) if shifts is None else shifts
        self.lines, self.phrases, self.ruled = sheet.lines, sheet.phrases, sheet.rules.before
        self.column: Ints = np.zeros(len(words), np.intp)
        self.region: Ints = words.page
        if len(self.columns) > 1:
            column, region = self.columns.divide(sheet, shifts)
            order, self.lines = find_lines(words, region)
            words, self.column, self.region = words.take(order), column[order], region[order]
            self.ruled = self.ruled[order] & ~self.lines.starts
            self.phrases = find_phrases(words, self.lines, self.ruled)
        self.words = words
        origin = shifts[words.page] + np.array([0, *self.columns.offsets], np.float32)[self.column]
        self.x0: Floats = words.boxes[:, 0] - origin
        self.x1: Floats = words.boxes[:, 2] - origin
        self.y, self.em, self.gap = words.baselines, words.em, gaps(words, self.lines)
        self.kind: Ints = sheet.spellings.kind[words.text]
        self.numeric: Flags = self.kind <= spelling.Kind.NUMERIC
        self.glued: Flags = ~words.spaced & (self.gap < 0.5)  # to the word before, with no space between

    def __len__(self) -> int:
        return len(self.words)

    def rules_between(self, words: Ints, others: Ints) -> Ints:
        return self.sheet.rules.between(self.words.drawn[words], self.words.drawn[others])

    def drop(self, uppers: Ints, lowers: Ints) -> Floats:
        """Ems from baseline to baseline. It is infinite across regions, and where a word is missing."""
        known = (uppers >= 0) & (lowers >= 0) & (self.region[uppers] == self.region[lowers])
        return np.where(known, (self.y[lowers] - self.y[uppers]) / self.em[lowers], np.inf)

    # Text

    @cached_property
    def labels(self) -> list[str]:
        """The vocabulary, spelled as labels."""
        return spelling.labels(self.words.vocabulary)

    @cached_property
    def phrase_labels(self) -> list[str]:
        return _joined(list(map(self.labels.__getitem__, self.words.text.tolist())), self.phrases.first)

    @cached_property
    def line_labels(self) -> list[str]:
        return _joined(self.phrase_labels, self.phrases.of[self.lines.first])

    @cached_property
    def furniture(self) -> Flags:
        """For each line: whether it is a running header or footer."""
        heads = self.lines.first
        text = intern(self.line_labels, {})
        return find_furniture(self.words.page[heads], self.column[heads], self.y[heads], self.em[heads], text)

    # Adjacency

    def _nearest(self, counted: Flags, *, downward: bool) -> Ints:
        """For each word, the nearest of the counted words that lie straight under or over it."""
        left = self.x0.min()
        scale = (_BINS - 2) / max(float(self.x1.max() - left), 1)
        first, last = (np.maximum((x - left) * scale, 0).astype(np.intp) for x in (self.x0 + 0.5, self.x1 - 0.5))
        first = np.minimum(first, last)
        row = (self.lines.of + 1) * _BINS
        word, cell = spread(row + first, np.where(counted, row + last + 1, 0))
        grid = np.full((len(self.lines) + 2, _BINS), len(self) if downward else -1, np.int32)
        grid.ravel()[cell] = word
        if downward:
            run_down(np.minimum, grid[::-1])
            return over_ranges(np.minimum, grid.ravel(), row + _BINS + first, row + _BINS + last)
        run_down(np.maximum, grid)
        return over_ranges(np.maximum, grid.ravel(), row - _BINS + first, row - _BINS + last)

    @cached_property
    def _under(self) -> tuple[Ints, Ints]:
        everything = self._nearest(self.words.upright, downward=True)
        body = self._nearest(self.words.upright & ~self.furniture[self.lines.of], downward=True)
        return np.append(everything, 0), np.append(body, 0)

    def under(self, firsts: Ints, lasts: Ints, *, past_furniture: bool = False) -> Ints:
        """The first word under each stretch of a line, in the next column or page if need be."""
        found = over_ranges(np.minimum, self._under[past_furniture], firsts, lasts)
        return np.where(found < len(self), found, -1)

    def phrase_start(self, words: Ints) -> Ints:
        return np.where(words < 0, -1, self.phrases.first[self.phrases.of[words]])

    def phrase_end(self, words: Ints) -> Ints:
        return self.phrases.last[self.phrases.of[words]]

    def line_start(self, lines: Ints) -> Ints:
        return np.where((lines < 0) | (lines >= len(self.lines)), -1, self.lines.first.take(lines, mode="clip"))

    @cached_property
    def above(self) -> Ints:
        """The start of the phrase over each word's phrase."""
        over = np.maximum.reduceat(self._nearest(self.words.upright, downward=False), self.phrases.first)
        return self.phrase_start(over)[self.phrases.of]

    @cached_property
    def below(self) -> Ints:
        return self.phrase_start(self.under(self.phrases.first, self.phrases.last))[self.phrases.of]

    @cached_property
    def reached(self) -> Floats:
        """For each word, its line and the rightmost edge on it so far as one rising number."""
        return np.maximum.accumulate(self.lines.of * STRIDE + self.x1)

    @cached_property
    def drawn_next(self) -> Ints:
        return np.append(np.argsort(self.words.drawn), -1)[self.words.drawn + 1]

    # Alignment and blocks

    @cached_property
    def aligned(self) -> Flags:
        """For each phrase: whether it shares its left edge, right edge or middle with the one above."""
        above = self.above[self.phrases.first]
        x0, x1 = self.x0[self.phrases.first], self.x1[self.phrases.last]
        left, right = x0 - x0[self.phrases.of[above]], x1 - x1[self.phrases.of[above]]
        aligned: Flags = (above >= 0) & (np.abs([left, right, (left + right) / 2]).min(axis=0) < ALIGNED)
        return aligned

    @cached_property
    def block(self) -> Ints:
        """For each phrase, the first phrase of its block: a paragraph, a heading or a table cell."""
        heads = self.phrases.first
        above = self.above[heads]
        upper = self.phrases.of[above]
        tail = self.phrases.last[upper]
        alone = self.lines.starts[heads] & (self.phrases.last == self.lines.last[self.lines.of[heads]])
        joins = (self.drop(above, heads) < LEADING_EM) & (self.rules_between(heads, above) == 0)
        joins &= self.words.style[tail] == self.words.style[heads]
        joins &= (self.drawn_next[tail] == heads) | (alone & self.aligned)
        return roots(np.where(joins, upper, np.arange(len(heads))))

    @cached_property
    def block_end(self) -> Ints:
        """For each phrase, the last word of its block."""
        ends = np.zeros(len(self.phrases), np.intp)
        np.maximum.at(ends, self.block, self.phrases.last)
        return ends[self.block]

    # Superiority

    @cached_property
    def superior(self) -> Ints:
        """The start of the last line before each word that begins in larger or bolder print."""
        prominence = np.array([round(style.size) * 2 + style.bold for style in self.words.styles])
        ranks = np.minimum(np.searchsorted(distinct(-prominence), -prominence), _RANKS)[self.words.style]
        leading = np.where(self.furniture, _RANKS, ranks[self.lines.first])
        lines = np.stack([latest(leading < rank) for rank in range(int(ranks.max()) + 1)])
        return self.line_start(lines[ranks, self.lines.of])

    @cached_property
    def stack(self) -> Ints:
        """For each phrase, the topmost of the like phrases that stand one over another with it."""
        heads = self.phrases.first
        above = self.above[heads]
        digits = self.kind <= spelling.Kind.CODE
        alike = (self.words.style[above] == self.words.style[heads]) & (above >= 0)
        alike &= (digits[above] >= digits[heads]) | (self.kind[above] == spelling.Kind.PUNCTUATION)
        return roots(np.where(alike, self.phrases.of[above], np.arange(len(heads))))

    @cached_property
    def header(self) -> Ints:
        """The start of the phrase over each word's stack: in a table, the column's heading."""
        return self.above[self.phrases.first[self.stack]][self.phrases.of]


def _joined(texts: list[str], firsts: Ints) -> list[str]:
    return [" ".join(texts[start:stop]) for start, stop in pairwise([*firsts.tolist(), len(texts)])]
