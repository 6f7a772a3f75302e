"""Where the cells of an HTML table fall: the standard's algorithm for forming a table (section 4.9.12.1)."""

from itertools import pairwise

import numpy as np

from suchlike.arrays import Ints, changes
from suchlike.limits import Limits


class TooLargeError(Exception):
    """Tables exceed a limit. The message completes a sentence that starts with the document's name."""


def place(
    table: Ints, row: Ints, rowspan: Ints, colspan: Ints, heights: Ints, limits: Limits
) -> tuple[Ints, Ints, Ints]:
    """Each cell's column and colspan, and each table's width. Columns past the last cell's start are dropped."""
    before = np.cumsum(colspan) - colspan
    col = before - np.maximum.accumulate(before * (changes(row) | changes(table)))
    bounds = list(pairwise(np.searchsorted(table, np.arange(len(heights) + 1)).tolist()))
    room = limits.cells
    for number in np.flatnonzero(np.bincount(table, rowspan > 1)).tolist():
        cells, height = slice(*bounds[number]), int(heights[number])
        col[cells], colspan[cells] = _around_rowspans(
            row[cells], rowspan[cells], colspan[cells], room // height, limits
        )
        room -= height * int(col[cells].max())
    widths = np.zeros(len(heights), np.intp)
    np.maximum.at(widths, table, col + 1)
    check_room(int(heights @ widths), limits.cells, limits)
    return col, np.minimum(colspan, widths[table] - col), widths


def _around_rowspans(
    rows: Ints, rowspans: Ints, colspans: Ints, widest: int, limits: Limits
) -> tuple[list[int], list[int]]:
    """A cell that would run into one from above, which browsers print over it, stops short."""
    free_from: list[int] = []  # for each column, the first row that no cell covers
    cols, widths, col, previous = [], [], 0, -1
    for row, rowspan, colspan in zip(rows.tolist(), rowspans.tolist(), colspans.tolist(), strict=True):
        if row != previous:
            col, previous = 0, row
        while col < len(free_from) and free_from[col] > row:
            col += 1
        if col + colspan > len(free_from):
            check_room(col, widest, limits)
            free_from += [0] * (col + colspan - len(free_from))
        width = 1
        while width < colspan and free_from[col + width] <= row:
            width += 1
        if rowspan > 1:
            free_from[col : col + width] = [row + rowspan] * width
        cols.append(col)
        widths.append(width)
        col += colspan
    return cols, widths


def check_room(count: int, room: int, limits: Limits) -> None:
    if count > room:
        raise TooLargeError(limits.refusal("cells", "has tables of too many rows times columns").removesuffix("."))
