"""Dropping and merging the columns that exist only for the table's looks."""

from collections.abc import Set

from suchlike.tabular.reading.lines import Line

COLONS = frozenset(":：")


def clear_colons(header: list[Line], body: list[Line]) -> None:
    """Blank each column that holds nothing but the colon between a key and its value."""
    for place in range(1, len(body[0]) - 1):
        own = [line for line in header + body if line[place] is not line[place - 1] and line[place] is not None]
        if all(cell.text in COLONS and not cell.links for line in own if (cell := line[place])):
            for line in own:
                line[place] = None


def merge_columns(header: list[Line], body: list[Line], cols: list[int], key_cols: Set[int]) -> list[int]:
    """Merge, in every line, the neighbours that are one column to a reader. Returns the grid column of each."""
    lines = header + body
    kept: list[tuple[int, Line]] = []
    for col, cells in zip(cols, zip(*lines, strict=True), strict=True):
        column: Line = list(cells)
        if not any(column):
            continue
        if kept and _fit(kept[-1][1], column):
            first, left = kept[-1]
            if _within(column, left):
                continue
            alike = (first in key_cols) == (col in key_cols)
            if alike and ((gone := _within(left, column)) or _linked(left, column, len(header))):
                kept[-1] = (col if gone else first, [one or other for one, other in zip(left, column, strict=True)])
                continue
        kept.append((col, column))
    if len(kept) < len(cols):
        for row, line in enumerate(lines):
            line[:] = [column[row] for _, column in kept]
    return [col for col, _ in kept]


def _fit(left: Line, right: Line) -> bool:
    """Whether no row has a different cell in each."""
    for one, other in zip(left, right, strict=True):
        if one is not other and one is not None and other is not None:
            return False
    return True


def _within(column: Line, other: Line) -> bool:
    return all(cell is None or cell is beside for cell, beside in zip(column, other, strict=True))


def _linked(left: Line, right: Line, start: int) -> bool:
    """Without a value that spans both, which of two columns a mark stands in may be what it means."""
    return any(one is other is not None for one, other in zip(left[start:], right[start:], strict=True))
