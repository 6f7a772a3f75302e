"""Labels that nobody gave: from what a table's own markup makes plain, and from a model's confident verdicts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from suchlike.arrays import Flags, Floats, Ints
from suchlike.tabular.grids import MARKS, TABLE_MARKS, Grids
from suchlike.tabular.model import Model
from suchlike.tabular.recognise import recognise
from suchlike.tabular.teaching.samples import Sample, in_parts

CONFIDENT = 0.9  # the chance that a model must give its own verdict on a table's kind
_MOSTLY_LINKS = 0.9  # of the cells with text
_MANY_FIELDS = 0.25  # of the cells


class _Table:
    """The cells of one table, as the rules see them."""

    def __init__(self, grids: Grids, index: int, cells: slice) -> None:
        self.row, self.col, self._marks = grids.row[cells], grids.col[cells], grids.marks[cells]
        self.filled: Flags = np.fromiter(map(bool, grids.texts[cells]), bool)
        self.th = self.holds("th")
        self.presentation = bool(grids.table_marks[index, TABLE_MARKS.index("presentation")])

    def holds(self, mark: str) -> Flags:
        marks: Floats = self._marks[:, MARKS.index(mark)]
        return marks > 0

    def headings(self) -> list[int]:
        """The leading rows of `th` alone. One with a single text is a title."""
        body = self.row[self.filled & ~self.th]
        rows, counts = np.unique(self.row[self.filled & (self.row < min(body, default=0))], return_counts=True)
        chosen: Ints = rows[counts > 1]
        return list(map(int, chosen))

    def keys(self, below: int) -> list[int]:
        """The columns of `th` alone, each with a value to its right. Rows of one cell are titles or notes."""
        body = (self.row > below) & (np.bincount(self.row)[self.row] > 1)
        keys, values = (set(self.col[body & self.filled & each].tolist()) for each in (self.th, ~self.th))
        return sorted(keys) if 0 in keys and not keys & values and all(key + 1 in values for key in keys) else []

    def is_layout(self) -> bool:
        pictured = self.holds("images") & ~self.filled
        return bool(
            self.presentation
            or np.unique(self.row[self.filled]).size < 2
            or self.col.max() == 0
            or self.holds("tables").any()
            or (self.holds("fields") | self.holds("choices")).mean() >= _MANY_FIELDS
            or self.holds("all_link")[self.filled].mean() >= _MOSTLY_LINKS
            or (self.col.max() == 1 and pictured[self.col == 0].all())
        )


def by_markup(samples: Sequence[Sample]) -> list[Sample]:
    """The tables, with labels where a rule applies."""
    return [
        _marked(sample, _Table(grids, index, slice(*span)))
        for part, grids in in_parts(samples)
        for index, (sample, span) in enumerate(zip(part, pairwise(grids.bounds), strict=True))
    ]


def _marked(sample: Sample, table: _Table) -> Sample:
    """A table whose markup points both ways, such as a form under `th`, gets no label."""
    if not table.filled.any():
        return sample
    rows = table.headings()
    keys = table.keys(max(rows, default=-1))
    if table.is_layout():
        return sample if rows or keys else replace(sample, kind="layout", labels="markup")
    if not rows and not keys:
        return sample
    # Under headings, a first column may name things or their properties. Only an empty corner tells: a matrix.
    corner = table.filled[np.isin(table.row, rows) & (table.col == 0)].any()
    cols = keys if not rows else None if corner == bool(keys) else keys
    return replace(sample, kind="data", attribute_rows=rows, attribute_cols=cols, labels="markup")


def by_model(samples: Sequence[Sample], model: Model) -> list[Sample]:
    """The tables, with the model's verdicts as labels where it is confident."""
    verdicts = (verdict for _, grids in in_parts(samples) for verdict in recognise(grids, model).tables)
    return [
        replace(sample, kind=kind, attribute_rows=rows, attribute_cols=cols, labels="self")
        if max(score, 1 - score) >= CONFIDENT
        else sample
        for sample, (kind, score, rows, cols) in zip(samples, verdicts, strict=True)
    ]
