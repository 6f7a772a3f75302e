"""Tables drawn as text, with their attribute lines given."""

from collections.abc import Iterable

from suchlike.tabular.table import Cell, Table


def drawn(*lines: str, rows: Iterable[int] = (), cols: Iterable[int] = (), caption: str = "") -> Table:
    """Cells are parted by `|`. A `<` continues the cell to its left, and a `^` the one above."""
    grid = [[text.strip(" ") for text in line.split("|")] for line in lines]
    cells = []
    for row, texts in enumerate(grid):
        for col, text in enumerate(texts):
            if text not in ("<", "^"):
                below = [each[col] if col < len(each) else "" for each in grid[row + 1 :]]
                cells.append(Cell(row, col, _span(below, "^"), _span(texts[col + 1 :], "<"), text))
    return Table("page.html", 0, "data", 1.0, list(rows), list(cols), cells, (len(grid), max(map(len, grid))), caption)


def _span(following: list[str], mark: str) -> int:
    return next(count for count, text in enumerate([*following, ""], 1) if text != mark)
