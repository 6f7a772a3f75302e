"""What the model sees of cells, of the rows and columns that they form, and of whole tables."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, changes, intern, table, tally
from suchlike.attributes.lexicon import USUAL_ATTRIBUTE, Lexicon
from suchlike.attributes.shapes import shapes
from suchlike.attributes.terms import OPENING, class_terms, phrase_terms, word_terms
from suchlike.network import chance
from suchlike.tabular.grids import MARKS, Grids

_HELD = slice(MARKS.index("images"), MARKS.index("tables") + 1)


class Cells:
    """The cells that have text. The others count only as gaps in their lines."""

    def __init__(self, grids: Grids) -> None:
        self.grids = grids
        known = {"": 0}
        texts = intern(grids.texts, known)
        self.filled = np.flatnonzero(texts)
        self.text, self.distinct = texts[self.filled] - 1, list(known)[1:]
        openings = [text[:OPENING] for text in self.distinct]
        self.words, self.phrases = word_terms(openings), phrase_terms(openings)
        self.classes = class_terms(grids.classes)
        self._shapes, types = shapes(self.distinct, openings)
        keys = (types[self.text], self.text, *(grids.styles[self.filled].T % 1_000_003))
        self.rows = Lines(grids, self.filled, grids.row, grids.rowspan, grids.heights, grids.col, grids.colspan)
        self.cols = Lines(grids, self.filled, grids.col, grids.colspan, grids.widths, grids.row, grids.rowspan)
        number = self._shapes[self.text, 0]
        self._contrasts = table(
            *(lines.share_alike(key) for lines in (self.rows, self.cols) for key in keys),
            *((1 - number) * lines.mean_around(number) for lines in (self.rows, self.cols)),
            (grids.colspan > 1)[self.filled],
            (grids.rowspan > 1)[self.filled],
        )

    def weigh(self, lexicon: Lexicon) -> None:
        """Complete the features with what a lexicon knows of the words."""
        grids, filled = self.grids, self.filled
        words, phrases = lexicon.of_texts(self.words, len(self.distinct)), lexicon.look_up(self.phrases.terms)
        classes = lexicon.of_texts(self.classes, len(grids.classes))
        self.likelihood: Floats = np.zeros(len(grids.texts))
        either = np.where(phrases[:, 2] > 0, phrases[:, 0], words[:, 0])
        self.likelihood[filled] = (either + USUAL_ATTRIBUTE * (words[:, 2] > 0)).clip(0, 1)[self.text]
        own = np.hstack([words * 2, phrases * 2, self._shapes])[self.text]
        named = classes[grids.cell_classes[filled], 0] * 2
        self.features: Floats = np.hstack([own, grids.marks[filled], named, self._contrasts])
        self._table_classes = classes[grids.table_classes, 1:3]

    def table_features(self) -> Floats:
        grids, count = self.grids, len(self.grids)
        sizes = np.bincount(grids.table, minlength=count)
        held = (np.bincount(grids.table, mark, count) / np.maximum(sizes, 1) for mark in grids.marks[:, _HELD].T)
        filled = np.bincount(grids.table[self.filled], minlength=count)
        return table(
            grids.table_marks,
            self._table_classes * 2,
            *held,
            filled / np.maximum(sizes, 1),
            sizes / np.maximum(grids.heights * grids.widths, 1),
            *(_size(each) for each in (grids.heights, grids.widths, self.rows.count, self.cols.count)),
            *(lines.count[:, None] == [1, 2] for lines in (self.rows, self.cols)),
        )


class Lines:
    """The rows, or the columns, in which some text starts."""

    def __init__(
        self, grids: Grids, filled: Ints, along: Ints, extent: Ints, sizes: Ints, across: Ints, breadth: Ints
    ) -> None:
        self._grids, self._filled = grids, filled
        self._slots = (np.cumsum(sizes) - sizes)[grids.table] + along
        self._order = np.argsort(self._slots[filled], kind="stable")
        starts = changes(self._slots[filled][self._order])
        self._starts = np.flatnonzero(starts)
        self.of = np.empty(len(filled), np.intp)
        self.of[self._order] = np.cumsum(starts) - 1
        self._heads = heads = filled[self._order[self._starts]]
        self.table, self.position = grids.table[heads], along[heads]
        self.count = np.bincount(self.table, minlength=len(grids))
        self.first = (np.cumsum(self.count) - self.count)[self.table]
        self.rank = np.arange(len(heads)) - self.first
        self.size = np.bincount(self.of, minlength=len(heads))
        self._extent, self._across, self._breadth = extent, across, breadth
        self._room = (grids.heights + grids.widths - sizes)[self.table]

    def __len__(self) -> int:
        return len(self.table)

    def share_alike(self, keys: Ints) -> Floats:
        """For each cell, the share of the others in its line that have the same key."""
        shares: Floats = (tally(self.of << 32 | keys) - 0.99) / (self.size[self.of] - 0.99)
        return shares

    def mean_around(self, values: Floats) -> Floats:
        means: Floats = (np.bincount(self.of, values, len(self)) / self.size)[self.of]
        return means

    def means(self, features: Floats, weights: Floats) -> Floats:
        weights = (weights / self._extent[self._filled] ** 2).astype(np.float32)
        weights /= np.bincount(self.of, weights, len(self))[self.of]
        return np.add.reduceat(features[self._order] * weights[self._order, None], self._starts)

    def running(self, values: Floats) -> tuple[Floats, Floats]:
        """Sums over the earlier lines of the same table, and over the later ones."""
        sums = np.cumsum(values, axis=0, dtype=np.float64)
        return sums - values - (sums[self.first] - values[self.first]), sums[self._last] - sums

    @property
    def _last(self) -> Ints:
        return self.first + self.count[self.table] - 1

    def shifted(self, values: Floats, step: int) -> Floats:
        """The values of the line that lies some steps on, or 0 if there is none."""
        there = np.arange(len(self)) + step
        shifted = values.take(there, axis=0, mode="clip")
        shifted[(there < self.first) | (there > self._last)] = 0
        return shifted

    def highest(self, values: Floats) -> Floats:
        """For each table."""
        highest = np.zeros(len(self.count))
        np.maximum.at(highest, self.table, values)
        return highest

    def places(self) -> Floats:
        """Where each line stands, how full it is, and what its cells without text hold."""
        grids, slots = self._grids, self._slots[self._heads]
        several = (self.size > 1).astype(np.float32)
        fullness = self.size / self.highest(self.size)[self.table]
        covered = np.bincount(self.of, self._breadth[self._filled], len(self)) / self._room
        everything = np.bincount(self._slots)[slots]
        own = table(
            fullness,
            several,
            covered,
            _size(self.size),
            self.size / everything,
            np.bincount(self._slots, self._breadth)[slots] / self._room,
            self._across[self._heads] > 0,
            *(np.bincount(self._slots, mark)[slots] / everything for mark in grids.marks[:, _HELD].T),
        )
        earlier, later = self.running(np.column_stack([several, fullness > 0.7]))
        gap = np.diff(self.position, prepend=0) > 1
        return table(
            own,
            self.shifted(own, -1),
            self.shifted(own, 1),
            self.rank[:, None] == [0, 1, 2],
            _size(self.rank),
            self.rank % 2,
            earlier == 0,
            earlier == 1,
            later == 0,
            _size(later[:, 0]),
            np.where(self.rank == 0, self.position > 0, gap),
        )

    def features(self, means: Floats, around: Floats) -> Floats:
        """`around` holds features of each table."""
        later = self.running(means * self.size[:, None])[1] / np.maximum(self.running(self.size)[1], 1)[:, None]
        parts = [means, self.shifted(means, 1), self.shifted(means, -1), later, self.places(), around[self.table]]
        return np.hstack(parts, dtype=np.float32)

    def verdicts(self, odds: Floats) -> Floats:
        """For each table, how its lines were judged."""
        chances, count = chance(odds), len(self.count)
        mean = np.bincount(self.table, chances, count) / np.maximum(self.count, 1)
        early = (self.highest(chances * (self.rank == rank)) for rank in range(2))
        return table(self.highest(chances), self.highest(odds.clip(-8, 8) / 8 + 1), mean, *early)

    def pooled(self, means: Floats, weights: Floats) -> Floats:
        """For each table, the weighted mean of its lines' features. It fades where the weights add up to little."""
        pooled = np.zeros((len(self.count), means.shape[1]), np.float32)
        weights = weights / (np.bincount(self.table, weights)[self.table] + 0.1)
        pooled[self.count > 0] = np.add.reduceat(means * weights[:, None], np.flatnonzero(self.rank == 0))
        return pooled

    def of_cells(self, chosen: Flags) -> Flags:
        return chosen[self.of]


def _size(counts: Ints | Floats) -> Floats:
    sizes: Floats = np.log2(1 + np.minimum(counts, 30)) / 3
    return sizes
