"""What the model sees of the rows and columns of tables."""

from functools import cached_property

import numpy as np

from suchlike.arrays import Floats, Ints, changes, run_down, table
from suchlike.network import chance
from suchlike.tabular.grids import HELD, Grids


def scaled(counts: Ints | Floats) -> Floats:
    sizes: Floats = np.log2(1 + np.minimum(counts, 30)) / 3
    return sizes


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

    def like_next(self, keys: Ints, step: int = 1) -> Floats:
        """For each cell, whether the one some steps along its line has the same keys: 1 or -1, or 0 at the end."""
        ahead = np.empty_like(self._order)
        ahead[self._order] = np.roll(self._order, -step)
        alike: Floats = (keys == keys.take(ahead, axis=0)).astype(np.float32) * 2 - 1
        alike[(self.of[ahead] != self.of) | (ahead <= np.arange(len(ahead)))] = 0
        return alike

    def mean_around(self, values: Floats) -> Floats:
        means: Floats = (np.bincount(self.of, values, len(self)) / self.size)[self.of]
        return means

    def means(self, features: Floats, weights: Floats) -> Floats:
        weights = (weights / self._extent[self._filled] ** 2).astype(np.float32)
        weights /= np.bincount(self.of, weights, len(self))[self.of]
        ordered = features.take(self._order, axis=0)
        ordered *= weights[self._order, None]
        return np.add.reduceat(ordered, self._starts)

    def _running(self, values: Floats) -> tuple[Floats, Floats]:
        """Sums over the earlier lines of the same table, and over the later ones."""
        sums = np.cumsum(values, axis=0, dtype=np.float64)
        return sums - values - (sums[self.first] - values[self.first]), sums[self._last] - sums

    @cached_property
    def _last(self) -> Ints:
        return self.first + self.count[self.table] - 1

    def shifted(self, values: Floats, step: int) -> Floats:
        """The values of the line that lies some steps on, or 0 if there is none."""
        there = np.arange(len(self)) + step
        shifted = values.take(there, axis=0, mode="clip")
        shifted[(there < self.first) | (there > self._last)] = 0
        return shifted

    def highest(self, values: Floats | Ints) -> Floats:
        """For each table."""
        highest = np.zeros(len(self.count))
        np.maximum.at(highest, self.table, values.astype(float))  # many times as slow if it has to cast
        return highest

    @cached_property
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
            scaled(self.size),
            self.size / everything,
            np.bincount(self._slots, self._breadth)[slots] / self._room,
            self._across[self._heads] > 0,
            *(np.bincount(self._slots, mark)[slots] / everything for mark in grids.marks[:, HELD].T),
        )
        earlier, later = self._running(np.column_stack([several, fullness > 0.7]))
        gap = np.diff(self.position, prepend=0) > 1
        return table(
            own,
            self.shifted(own, -1),
            self.shifted(own, 1),
            self.rank[:, None] == [0, 1, 2],
            scaled(self.rank),
            self.rank % 2,
            earlier == 0,
            earlier == 1,
            later == 0,
            scaled(later[:, 0]),
            np.where(self.rank == 0, self.position > 0, gap),
        )

    def features(self, means: Floats, around: Floats) -> Floats:
        """`around` holds features of each table."""
        sizes, sums = np.cumsum(self.size), means * self.size[:, None]
        run_down(np.add, sums)
        later = (sums[self._last] - sums) / np.maximum(sizes[self._last] - sizes, 1)[:, None]
        parts = [means, self.shifted(means, 1), self.shifted(means, -1), later, self.places, around[self.table]]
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
