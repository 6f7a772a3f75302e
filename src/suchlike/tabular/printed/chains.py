"""Pieces on successive pages into one table."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from suchlike.arrays import Ints
from suchlike.tabular.printed.pieces import LOOKS, Piece, joint

_SHIFT = 40  # points by which facing pages may move a table sideways


class Chain:
    """A table's pieces, and the cells of them all. Repeated headers are left out, and split rows are whole."""

    def __init__(self, piece: Piece) -> None:
        self.pieces, self._widest = [piece], piece
        self.places, self.texts, self.kept = [piece.places], list(piece.texts), [np.arange(len(piece.texts))]
        self.height, self.width = piece.shape

    def extend(self, piece: Piece) -> bool:
        """Add a piece if it continues the table."""
        last = self.pieces[-1]
        if piece.page.number != last.page.number + 1 or not _adjoins(last, piece):
            return False
        repeated = _repeated_rows(self.pieces[0], piece)
        if not repeated and _has_own_header(piece):
            return False
        wider = piece.shape[1] > self.width
        columns = _columns(self._widest, piece) if wider else _columns(piece, self._widest)
        if columns is None:
            return False
        kept = np.flatnonzero(piece.places[:, 1] >= repeated)
        places = piece.places[kept] + np.array([0, 1, 0, 1]) * (self.height - repeated)
        if wider:
            self.places = [_moved(each, columns) for each in self.places]
            self._widest, self.width = piece, piece.shape[1]
        else:
            places = _moved(places, columns)
        rest = self._rejoin(places, [piece.texts[at] for at in kept.tolist()])
        places, kept = places[rest:] - np.array([0, 1, 0, 1]) * (rest > 0), kept[rest:]
        self.pieces.append(piece)
        self.places.append(places)
        self.kept.append(kept)
        self.texts += [piece.texts[at] for at in kept.tolist()]
        self.height = int(places[:, 3].max(initial=self.height))
        return True

    def _rejoin(self, places: Ints, texts: list[str]) -> int:
        """Add the first row's texts to the cells above if a page break split them, and say how many there were."""
        before, first = self.places[-1], places[(places[:, 1] == self.height) & (places[:, 3] == self.height + 1)]
        texts, ending = texts[: len(first)], np.flatnonzero(before[:, 3] == self.height)
        above = dict(zip(before[ending, 0].tolist(), (ending + len(self.texts) - len(before)).tolist(), strict=True))
        if not texts or np.count_nonzero(places[:, 1] == self.height) > len(texts) or set(first[:, 0]) - above.keys():
            return 0
        cells = [above[col] for col in first[:, 0].tolist()]
        always_named = np.count_nonzero(before[:, 0] == 0) >= len(np.unique(before[:, 1])) - 1
        unnamed = always_named and first[0, 0] > 0 and all(any(map(str.isalpha, text)) for text in texts)
        run_on = any(
            text[0].islower() and self.texts[cell][0].isupper() for cell, text in zip(cells, texts, strict=True)
        )
        if not (unnamed or (run_on and len(texts) < len(above))):
            return 0
        for cell, text in zip(cells, texts, strict=True):
            self.texts[cell] += joint(self.texts[cell], text) + text
        return len(texts)


def chains(pieces: Iterable[Piece]) -> Iterator[Chain]:
    """A lone row is a table only as the start or the end of a longer one."""
    chain = None
    for piece in pieces:
        if chain is None or not chain.extend(piece):
            if chain and chain.height > 1:
                yield chain
            chain = Chain(piece)
    if chain and chain.height > 1:
        yield chain


def _adjoins(last: Piece, piece: Piece) -> bool:
    """Whether all that stands between them is on both pages."""
    before, after = last.margins, piece.margins
    ends = before.below.repeats(after.below) or len(before.below.telling) < 2  # a footer may be on one page only
    return after.continued or (ends and after.above.repeats(before.above))


def _rows(piece: Piece) -> Iterator[str]:
    bounds = piece.places[:, 1].searchsorted(np.arange(piece.shape[0] + 1)).tolist()
    return ("".join("".join(piece.texts[start:stop]).split()) for start, stop in pairwise(bounds))


def _repeated_rows(first: Piece, piece: Piece) -> int:
    """How many of the first piece's header rows the other starts with."""
    count = next(
        (at for at, (one, other) in enumerate(zip(_rows(first), _rows(piece), strict=False)) if one != other), None
    )
    headers = int(first.places[first.looks[:, LOOKS.index("th")] > 0, 3].max(initial=0))
    return min(min(first.shape[0], piece.shape[0]) if count is None else count, headers)


def _has_own_header(piece: Piece) -> bool:
    """The top row of a page often passes for a header, so it must also look unlike the last row."""
    top, bottom = (piece.looks[piece.places[:, 1] == row].mean(axis=0) for row in piece.places[[0, -1], 1])
    digits = [
        np.mean([piece.texts[at][-1].isdigit() for at in np.flatnonzero(piece.places[:, 1] == row)])
        for row in piece.places[[0, -1], 1]
    ]
    return bool(
        top[0] > 0.5 and (np.abs(top - bottom)[1:].max() > 0.5 or digits[1] - digits[0] > 0.2 or piece.shape[0] == 1)
    )


def _columns(narrower: Piece, wider: Piece) -> Ints | None:
    """The column of the wider piece for each of the other's, which may lack those that are blank on its page."""
    if len(narrower.cuts) == len(wider.cuts):
        shifts = narrower.middles - wider.middles
        alike = np.abs(shifts).min() < _SHIFT and np.ptp(shifts) < np.ptp(wider.box[::2]) / 3
        return np.arange(len(shifts)) if alike else None
    columns = wider.cuts.searchsorted(narrower.middles)
    return columns if (np.diff(columns) > 0).all() and 2 * len(columns) > len(wider.cuts) else None


def _moved(places: Ints, columns: Ints) -> Ints:
    return np.column_stack([columns[places[:, 0]], places[:, 1], columns[places[:, 2] - 1] + 1, places[:, 3]])
