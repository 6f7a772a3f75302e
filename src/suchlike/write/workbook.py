"""Tables as an Excel workbook, each on a sheet of its own."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import BinaryIO

from suchlike.escaping import printable, printable_lines
from suchlike.tabular.table import Cell, Table
from suchlike.write.sheets import Sheet, check_size, workbook
from suchlike.write.tables import Convert, asides, typed

_LONGEST_NAME = 31 - len(" (99999)")  # Excel's limit, less room to tell sheets apart
_UNFIT_FOR_NAME = re.compile(r"[\[\]:*?/\\'\U00010000-\U0010ffff\ufffe\uffff]")


def check_fit(table: Table) -> None:
    """Refuse a table that a sheet could hold only by cutting it."""
    texts = [_caption(table), *map(_text, table.cells)]
    check_size(table.label, table.shape[0] + bool(table.caption), table.shape[1], texts)


def write_workbook(tables: Iterable[Table], file: BinaryIO, convert: Convert | None = None) -> None:
    """Each as it was printed or, converted, as records under its asides. All must have passed `check_fit`."""
    with workbook(file) as book:
        for table in tables:
            if convert:
                book.put_records(_sheet_name(table), *typed(table, convert), asides(table))
            else:
                with book.sheet(_sheet_name(table)) as sheet:
                    _fill(sheet, table)


def _sheet_name(table: Table) -> str:
    index = f" {table.index}"
    stem = _UNFIT_FOR_NAME.sub("_", printable(PurePath(table.source).stem))
    return stem[: _LONGEST_NAME - len(index)] + index


def _fill(sheet: Sheet, table: Table) -> None:
    sheet.put_text(0, 0, _caption(table), "caption")
    for cell, role in sorted(zip(table.cells, table.roles, strict=True), key=lambda each: each[0].row):
        sheet.put_text(bool(table.caption) + cell.row, cell.col, _text(cell), role, cell.rowspan, cell.colspan)


def _caption(table: Table) -> str:
    return printable_lines(table.caption)


def _text(cell: Cell) -> str:
    return printable_lines("\n".join(filter(None, [cell.text, *map(str, cell.links)])))
