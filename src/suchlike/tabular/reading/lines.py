"""The grid without its blanks, and with each span spread over its places."""

from bisect import bisect_left
from collections.abc import Iterable

from suchlike.tabular.cell import Cell

Line = list[Cell | None]  # a row, with None for a blank
Path = tuple[str, ...]


def spread(cells: list[Cell]) -> tuple[list[int], dict[int, Line]]:
    """The columns in which something starts, and a line across them for each row in which something does."""
    filled = [cell for cell in cells if cell.text or cell.links]
    cols, rows = sorted({cell.col for cell in filled}), sorted({cell.row for cell in filled})
    places = {col: place for place, col in enumerate(cols)}
    lines: dict[int, Line] = {row: [None] * len(cols) for row in rows}
    for cell in filled:
        if cell.rowspan == 1 == cell.colspan:
            lines[cell.row][places[cell.col]] = cell
            continue
        start, end = places[cell.col], bisect_left(cols, cell.col + cell.colspan)
        for row in rows[bisect_left(rows, cell.row) : bisect_left(rows, cell.row + cell.rowspan)]:
            lines[row][start:end] = [cell] * (end - start)
    return cols, lines


def distinct(cells: Iterable[Cell | None]) -> list[Cell]:
    """Each cell once, however many places it spans."""
    return list({id(cell): cell for cell in cells if cell is not None}.values())


def text_of(line: Line) -> str:
    return " ".join(cell.text for cell in distinct(line) if cell.text)


def name_of(text: str) -> str:
    """A label is broken over lines only to make it fit."""
    return " ".join(text.split("\n")) if "\n" in text else text


def path_of(cells: Iterable[Cell | None]) -> Path:
    """The names in a stack of headers. One that is spanned or repeated counts once."""
    path: Path = ()
    last = ""
    for cell in cells:
        if cell is not None and cell.text and cell.text != last:
            last = cell.text
            path += (name_of(last),)
    return path


def paths_of(header: list[Line], width: int) -> list[Path]:
    return list(map(path_of, zip(*header, strict=True))) if header else [()] * width
