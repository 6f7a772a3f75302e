"""The cells of many tables in one set of arrays, before anything is known about their meaning."""

from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats, Ints

MARKS = (
    *("bold", "italic", "heading", "link", "shaded", "coloured", "centred", "right", "small", "large", "head"),
    *("th", "all_link", "images", "fields", "choices", "tables", "blocks"),
)
HELD = slice(MARKS.index("images"), MARKS.index("tables") + 1)  # what a cell may hold in place of text
TABLE_MARKS = ("border", "presentation", "full_width", "unpadded", "caption", "shaded", "centred")


@dataclass(frozen=True)
class Grids:
    """Cells stand table by table and row by row. A medium leaves at 0 the marks that it does not have."""

    table: Ints
    row: Ints
    col: Ints
    rowspan: Ints
    colspan: Ints
    texts: list[str]
    marks: Floats  # a column for each of `MARKS`, from 0 to 1
    styles: Ints  # two columns, equal for cells that look alike: of the cell's box, and of its text
    classes: list[str]  # what the author called some styles
    cell_classes: Ints  # two columns of indexes into `classes`: for the cell and for its row
    # For each table:
    heights: Ints
    widths: Ints
    table_marks: Floats  # a column for each of `TABLE_MARKS`
    table_classes: Ints

    def __len__(self) -> int:
        return len(self.heights)

    @property
    def bounds(self) -> list[int]:
        """Where each table's cells start, and where the last one's stop."""
        bounds: list[int] = np.searchsorted(self.table, np.arange(len(self) + 1)).tolist()
        return bounds
