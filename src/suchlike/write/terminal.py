"""Rows as plain text for a person to read. Rich's own tables take seconds for a few thousand rows."""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import BinaryIO

from rich.cells import cell_len, chop_cells

_GAP = "  "
_NARROWEST = 12  # cells: text wrapped tighter than this is easier to read as a list
_NUMERIC = re.compile(r"[-–—]*|[-+−(]?[$€£¥]?[\d.,]+[%)]?")


def terminal_width(file: BinaryIO) -> int:
    return shutil.get_terminal_size().columns if file.isatty() else sys.maxsize


def lay_out(names: list[str], rows: list[list[str]], width: int) -> Iterator[str]:
    """The lines of a table or, if its columns cannot fit, of a list with a line for each field. No text is cut."""
    widths = [max(map(_width, column)) for column in zip(names, *rows, strict=True)]
    room = width - len(_GAP) * (len(names) - 1)
    for limit in range(max(*widths, _NARROWEST), _NARROWEST - 1, -1):
        if sum(fitted := [min(each, limit) for each in widths]) <= room:
            return _table(names, rows, fitted)
    return _list(names, rows, width)


def _table(names: list[str], rows: list[list[str]], widths: list[int]) -> Iterator[str]:
    numeric = [any(column) and all(map(_NUMERIC.fullmatch, column)) for _, *column in zip(names, *rows, strict=True)]
    for row in (names, ["─" * each for each in widths], *rows):
        yield from _lines(row, widths, numeric)


def _list(names: list[str], rows: list[list[str]], width: int) -> Iterator[str]:
    for row in rows or [[""] * len(names)]:
        yield "─" * width
        yield from lay_out_record(names, row, width)


def lay_out_record(names: list[str], row: list[str], width: int) -> Iterator[str]:
    """A line for each field, with its name."""
    left = min(max(map(cell_len, names)), max(width // 3, _NARROWEST))
    widths = [left, max(min(width - left - len(_GAP), max(map(_width, row))), _NARROWEST)]
    for pair in zip(names, row, strict=True):
        yield from _lines(pair, widths, [False, False])


def _lines(cells: Sequence[str], widths: list[int], numeric: list[bool]) -> Iterator[str]:
    for line in zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
        yield _GAP.join(map(_padded, line, widths, numeric)).rstrip()


def _padded(text: str, width: int, numeric: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if numeric else text + padding


def _width(text: str) -> int:
    return max(map(cell_len, text.split("\n")))


def _wrapped(text: str, width: int) -> list[str]:
    if "\n" in text:
        return [line for part in text.split("\n") for line in _wrapped(part, width)]
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines += chop_cells(word, width)
    return lines
