"""Tables as an Excel workbook, each as it was printed on a sheet of its own."""

import io
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, BinaryIO

import xlsxwriter

from suchlike.errors import DocumentError
from suchlike.escaping import printable, printable_lines
from suchlike.naming import Names
from suchlike.tabular.table import Cell, Table

# Excel's limits. XlsxWriter passes over what exceeds them with only a return code.
_ROWS, _COLUMNS, _CHARACTERS, _NAME = 1_048_576, 16_384, 32_767, 31
_ROOM_FOR_SUFFIX = len(" (99999)")
_UNFIT_FOR_NAME = re.compile(r"[\[\]:*?/\\'\U00010000-\U0010ffff\ufffe\uffff]")
_NARROWEST, _WIDEST = 8, 60  # characters in a column


def check_fit(table: Table) -> None:
    """Refuse a table that a sheet could hold only by cutting it."""
    longest = max(len(text.encode("utf-16-le")) // 2 for text in (_caption(table), *map(_text, table.cells)))
    for size, limit, what in (
        (table.shape[0] + bool(table.caption), _ROWS, "rows"),
        (table.shape[1], _COLUMNS, "columns"),
        (longest, _CHARACTERS, "characters in a cell"),
    ):
        if size > limit:
            raise DocumentError(f"{table.label} has {size:,} {what}, and Excel allows {limit:,}. Use CSV for it.")


def write_workbook(tables: Iterable[Table], file: BinaryIO) -> None:
    """Every table must have passed `check_fit`."""
    content = io.BytesIO()  # XlsxWriter would wrap a failed write in an error of its own
    book, names = xlsxwriter.Workbook(content, {"in_memory": True}), Names(str.casefold)
    plain = {"num_format": "@", "valign": "top", "text_wrap": True}
    formats = {
        "value": book.add_format(plain),
        "attribute": book.add_format(plain | {"bold": True}),
        "caption": book.add_format({"num_format": "@", "italic": True}),
    }
    for table in tables:
        name = _sheet_name(table)
        _fill(book.add_worksheet(name + names.suffix(name)), table, formats)
    book.close()
    file.write(content.getbuffer())


def _sheet_name(table: Table) -> str:
    index = f" {table.index}"
    stem = _UNFIT_FOR_NAME.sub("_", printable(PurePath(table.source).stem))
    return stem[: _NAME - _ROOM_FOR_SUFFIX - len(index)] + index


def _fill(sheet: Any, table: Table, formats: dict[str, Any]) -> None:
    top = int(bool(table.caption))
    if top:
        sheet.write_string(0, 0, _caption(table), formats["caption"])
    widths: dict[int, int] = {}
    for cell, role in zip(table.cells, table.roles, strict=True):
        row, text = top + cell.row, _text(cell)
        if cell.rowspan > 1 or cell.colspan > 1:
            sheet.merge_range(row, cell.col, row + cell.rowspan - 1, cell.col + cell.colspan - 1, "", formats[role])
        if text:
            sheet.write_string(row, cell.col, text, formats[role])
            if cell.colspan == 1:
                widths[cell.col] = max(widths.get(cell.col, _NARROWEST), *map(_width, text.split("\n")))
    for col, width in widths.items():
        sheet.set_column(col, col, min(width + 2, _WIDEST))


def _width(line: str) -> int:
    """Most characters that take three bytes are twice as wide as the rest."""
    return (len(line) + len(line.encode())) // 2


def _caption(table: Table) -> str:
    return printable_lines(table.caption)


def _text(cell: Cell) -> str:
    return printable_lines("\n".join(filter(None, [cell.text, *map(str, cell.links)])))
