"""A CSV file of examples, as people and spreadsheets save it."""

import csv
import io
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from suchlike.errors import ExampleError

MAX_BYTES = 1_000_000
_SEPARATORS = ",;\t|"
_FENCE = "```"  # round text that was copied from Markdown
_DECLARED = re.compile(r'"?sep=([^\r\n])"?[,; \t]*(?=[\r\n])', re.IGNORECASE)  # Excel's first line
_GUARD = re.compile(r"^'(?=[-+=@])")  # put before formula-like text, by spreadsheets and in our own output


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


class Table(NamedTuple):
    separator: str
    header: Row
    rows: list[Row]

    @property
    def fit(self) -> tuple[bool, bool, bool, int, int]:
        """Orders the readings of one file, the likeliest last."""
        width = len(self.header.filled)
        divided = width > 1 and any(len(row.cells) > 1 for row in self.rows)
        even = divided and all(len(row.cells) == len(self.header.cells) for row in self.rows)
        return even, divided, bool(self.rows), -self.header.line, width


def read_table(path: str | os.PathLike[str]) -> tuple[list[str], list[list[str]]]:
    """The header's names, and each row with a cell for each name."""
    name = os.fspath(path)
    separator, header, rows = _likeliest(_read_text(name), name)
    if not rows:
        raise ExampleError(f"{name} has only a header, on line {header.line}. Add a record under the field names.")
    for row in rows:
        if row.filled[-1] > header.filled[-1]:
            raise ExampleError(
                f"{name}: line {row.line} has more cells than the header on line {header.line} has names."
                f" Name every column, put quotes round values that hold {separator!r}, and remove any title."
            )
    columns = sorted({column for row in (header, *rows) for column in row.filled})
    names, *values = [[row.cells[i] if i < len(row.cells) else "" for i in columns] for row in (header, *rows)]
    return names, values


def _read_text(name: str) -> str:
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise ExampleError(f"Cannot read the example file {name}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_BYTES:
        raise ExampleError(f"{name} is over 1 MB. An example file needs only a header and a record.")
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode("utf-8-sig")
    raise ExampleError(f'{name} is not a CSV file in UTF-8. In a spreadsheet, save it as "CSV UTF-8".')


def _likeliest(text: str, name: str) -> Table:
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() :]
    tables, failures = [], []
    for separator in separators:
        try:
            if rows := _split(text, separator):
                tables.append(_without_title(separator, rows))
        except (csv.Error, ValueError) as error:
            failures.append(error)
    tables.sort(key=lambda table: table.fit, reverse=True)
    if failures and not (tables and len(tables[0].header.filled) > 1):
        raise ExampleError(
            f"{name} is not sound CSV ({failures[0]}). Quote whole values, and double quotes inside them."
        )
    if not tables:
        raise ExampleError(f"{name} is empty. Give it a header of field names, and a record under that.")
    best, *others = tables
    for other in others:
        if other.fit == best.fit and len(best.header.filled) > 1:
            raise ExampleError(
                f"{name} could be separated by {best.separator!r} or by {other.separator!r}."
                f" Say which in a first line, such as: sep={other.separator}"
            )
    return best


def _split(text: str, separator: str) -> list[Row]:
    """The rows that hold something."""
    # Strict reading reports a quote that is never closed, but would also refuse a space after a closing one.
    text = re.sub(f'" +(?={re.escape(separator)}|\r?$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows = (Row(reader.line_num, [_GUARD.sub("", cell.strip()) for cell in cells]) for cells in reader)
    return [row for row in rows if row.filled and not row.cells[0].startswith(_FENCE)]


def _without_title(separator: str, rows: list[Row]) -> Table:
    """Rows of one cell, over a table of several columns, are its title."""
    start = next((index for index, row in enumerate(rows[:-1]) if len(row.filled) > 1), 0)
    return Table(separator, rows[start], rows[start + 1 :])
