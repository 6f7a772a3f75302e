"""Page columns: strips of the page that repeat one another's edges."""

from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats, Ints, changes, distinct, median, tally
from suchlike.layout.sheet import Sheet

MAX_COLUMNS = 6
_TYPES = 8  # the commonest pairs of style and numeric or not; rarer ones are pooled
_BINS = 1000  # across the widest page: about a point each
_PULL = 0.3  # share of the densest ink that a gutter would rather cross than lie far from its column's edge
_LARGE = 1.2  # times the usual font size
_OVERHANG_EM = 1.0  # a line may poke this far into the next column without spanning it


@dataclass(frozen=True)
class Columns:
    """For each column after the first: where it begins, and how far right of the first it lies."""

    gutters: tuple[float, ...] = ()
    offsets: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if len(self.gutters) != len(self.offsets) or len(self) > MAX_COLUMNS:
            raise ValueError("each column needs a gutter and an offset")

    def __len__(self) -> int:
        return len(self.gutters) + 1

    def at(self, x: Floats) -> Ints:
        return np.searchsorted(self.gutters, x)

    def divide(self, sheet: Sheet, shifts: Floats) -> tuple[Ints, Ints]:
        """Each word's column, and its region: regions are numbered in reading order.

        A line that spans columns is a region of its own, and parts those above it from those below.
        """
        words, lines, phrases = sheet.words, sheet.lines, sheet.phrases
        x0, x1 = words.boxes[:, 0] - shifts[words.page], words.boxes[:, 2] - shifts[words.page]
        overhang = _OVERHANG_EM * words.em[phrases.first]
        crosses = self.at(x0[phrases.first] + overhang) < self.at(x1[phrases.last] - overhang)
        middles, line = (x0[phrases.first] + x1[phrases.last]) / 2, lines.of[phrases.first]
        # A short heading centred over three columns crosses no gutter, but stands alone and large.
        centre = np.array([page.width / 2 for page in words.pages])[sheet.page]
        centred = np.abs((sheet.x0 + sheet.x1) / 2 - centre) < overhang
        crosses |= centred & (np.bincount(line)[line] == 1) & (words.em[phrases.first] > _LARGE * median(words.em))
        spans = np.bincount(line, crosses)[lines.of] > 0
        column = np.where(spans, 0, self.at(middles)[phrases.of])
        band = np.cumsum(changes(words.page) | changes(spans))
        return column, band * len(self) + column


@dataclass(frozen=True)
class Proposal:
    columns: Columns
    likeness: float  # the mean cosine between the first column's edges and each other's
    evidence: tuple[float, ...]


class Edges:
    """Histograms of where phrases of each type start and end, over all pages."""

    def __init__(self, sheet: Sheet, shifts: Floats) -> None:
        self._sheet = sheet
        self._scale = _BINS / max(page.width for page in sheet.words.pages)
        self._x0, self._x1 = (self._bins(x - shifts[sheet.page]) for x in (sheet.x0, sheet.x1))
        types = sheet.words.style[sheet.phrases.first] * 2 + sheet.numeric
        self._type = np.minimum(np.argsort(np.argsort(-np.bincount(types), kind="stable"))[types], _TYPES)
        counts = np.zeros((2, _TYPES + 1, 2 * _BINS))
        for side, x in enumerate((self._x0, self._x1)):
            np.add.at(counts[side], (self._type, x), 1)
        self._counts = counts + np.roll(counts, 1, axis=2) + np.roll(counts, -1, axis=2)
        opened, closed = (np.bincount(x, minlength=2 * _BINS).cumsum() for x in (self._x0, self._x1))
        self._cover = opened - closed

    def _bins(self, x: Floats) -> Ints:
        return np.asarray(np.rint(x * self._scale).clip(1, _BINS - 2), np.intp)

    def proposals(self) -> list[Proposal]:
        """The best way to part the pages into two columns, into three, and so on."""
        inked = np.flatnonzero(self._cover > 0.05 * self._cover.max())
        if not len(inked) or inked[-1] - inked[0] < _BINS / 5:
            return []
        weights = self._counts.reshape(-1, 2 * _BINS) ** 0.75
        return [self._propose(weights, int(inked[0]), int(inked[-1]), count) for count in range(2, MAX_COLUMNS + 1)]

    def _propose(self, weights: Floats, left: int, right: int, count: int) -> Proposal:
        pitch = (right - left) / count
        start = max(left - 3, 0)
        first = weights[:, start : start + int(pitch)]
        width = first.shape[1]
        overlap = np.fft.irfft((np.fft.rfft(weights) * np.fft.rfft(first, 2 * _BINS).conj()).sum(axis=0))[start:]
        offsets, gutters, cosines = [0], [], []
        for number in range(1, count):
            step = offsets[-1] / (number - 1) if number > 1 else pitch
            low, high = (0.85, 1.15) if number > 1 else (0.9, 1 + 0.7 / count)
            low, high = offsets[-1] + int(low * step), offsets[-1] + int(high * step) + 1
            offset = low + int(np.round(overlap[low:high], 3).argmax())
            size = np.linalg.norm(first) * np.linalg.norm(weights[:, start + offset : start + offset + width])
            cosines.append(float(overlap[offset] / max(size, 1)))
            window = self._cover[left + offset - int(pitch / 5) : left + offset + 2]
            clearest = (window / self._cover.max() + np.linspace(_PULL, 0, len(window))).argmin()
            gutters.append(left + offset - int(pitch / 5) + int(clearest) - 1)
            offsets.append(offset)
        columns = Columns(*(tuple(round(x / self._scale, 1) for x in xs) for xs in (gutters, offsets[1:])))
        crossed = self._cover[gutters] / self._cover.max()
        evidence = (min(cosines), max(cosines), crossed.max(), crossed.mean(), *self._habits(gutters, offsets))
        return Proposal(columns, float(np.mean(cosines)), tuple(map(float, evidence)))

    def _habits(self, gutters: list[int], offsets: list[int]) -> tuple[float, ...]:
        """Whether the strips behave like columns of a page rather than columns of one table."""
        words, phrases = self._sheet.words, self._sheet.phrases
        column = np.searchsorted(gutters, self._x0)
        line, count = self._sheet.lines.of[phrases.first], len(offsets)
        drawn = column[np.argsort(words.drawn[phrases.first])]
        filled = np.bincount(distinct(line * count + column) // count)
        place = (self._x0 - np.array(offsets)[column]) // 8
        text = words.text[phrases.first].astype(np.int64)
        shape = self._sheet.spellings.shape[text].astype(np.int64)

        def shared(keys: Ints) -> Floats:
            return np.asarray(tally(keys) > tally(keys * count + column), np.float32)

        wordy = ~self._sheet.numeric
        sizes = np.bincount(column, minlength=count)
        return (
            min(np.count_nonzero(np.diff(drawn)) / len(filled) / count, 1),
            float(np.mean(filled == count)),
            float(np.mean(filled == 1)),
            float((shared(text * _BINS + place) * wordy).sum() / max(wordy.sum(), 1)),
            float(shared(shape * _BINS + place).mean()),
            sizes.min() / sizes.max(),
            float(np.abs(np.diff(offsets) / offsets[1] - 1).max()),
        )

    def echoes(self, phrases: Ints, columns: Columns) -> Floats:
        """For some phrases and each column: how common their type of edge is there, beside where it is most so."""
        offsets = np.rint(np.array([0, *columns.offsets]) * self._scale).astype(np.intp)
        moves = offsets - offsets[columns.at(self._x0[phrases] / self._scale)][:, None]
        types = self._type[phrases][:, None]
        left, right = (
            self._counts[side, types, np.clip(x[phrases][:, None] + moves, 0, _BINS)]
            for side, x in enumerate((self._x0, self._x1))
        )
        counts = np.where((left.max(axis=1) >= right.max(axis=1))[:, None], left, right)
        shares: Floats = counts / counts.max(axis=1, keepdims=True)
        return shares
