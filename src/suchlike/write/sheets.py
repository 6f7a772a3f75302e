"""An Excel workbook's sheets and cells. The only place that meets XlsxWriter."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from suchlike.conventions.column import Column
from suchlike.conventions.reading import Value
from suchlike.errors import DocumentError
from suchlike.escaping import printable_lines
from suchlike.files import staged
from suchlike.naming import Names

# Excel's limits. XlsxWriter passes over what exceeds them with only a return code.
ROWS, COLUMNS, CHARACTERS = 1_048_576, 16_384, 32_767
_FIRST_DAY = date(1900, 3, 1)  # Excel has no earlier year, and takes that one for a leap year
_NARROWEST, _WIDEST = 8, 60  # characters in a column

_PLAIN = {"num_format": "@", "valign": "top", "text_wrap": True}
_ROLES = {"value": _PLAIN, "attribute": _PLAIN | {"bold": True}, "caption": {"num_format": "@", "italic": True}}


def check_size(label: str, rows: int, columns: int, texts: Iterable[str]) -> None:
    """Refuse what a sheet could hold only by cutting it."""
    longest = max((len(text.encode("utf-16-le")) // 2 for text in texts), default=0)
    for size, limit, what in (
        (rows, ROWS, "rows"),
        (columns, COLUMNS, "columns"),
        (longest, CHARACTERS, "characters in a cell"),
    ):
        if size > limit:
            raise DocumentError(f"{label} has {size:,} {what}, and Excel allows {limit:,}. Use CSV for it.")


class Book:
    """Each row goes to disk as the next begins, so sheets are filled one at a time, from the top down."""

    def __init__(self, path: Path) -> None:
        self.native = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self._names = Names(str.casefold)
        self.roles = {role: self.native.add_format(look) for role, look in _ROLES.items()}
        self.typed = cache(lambda code: self.native.add_format({"num_format": code, "valign": "top"}))

    @contextmanager
    def sheet(self, name: str) -> Iterator["Sheet"]:
        native = self.native.add_worksheet(name + self._names.suffix(name))
        native.write_blank(0, 0, None, self.roles["value"])  # XlsxWriter leaves the file of an empty sheet open
        try:
            yield Sheet(self, native)
        finally:
            native._opt_close()  # or each sheet would keep a file open. Closing the book opens it again

    def put_records(
        self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Value]], asides: Sequence[str] = ()
    ) -> None:
        """On as many sheets as they need, each with the asides and the header."""
        rest = iter(rows)
        first = list(islice(rest, 1))
        while True:
            with self.sheet(name) as sheet:
                sheet.put_records(columns, islice(chain(first, rest), ROWS - len(asides) - 1), asides)
            if not (first := list(islice(rest, 1))):
                return


@contextmanager
def workbook(file: BinaryIO) -> Iterator[Book]:
    with staged(file) as path:
        yield (book := Book(path))
        try:
            book.native.close()
        except FileCreateError as error:
            raise error.args[0] from None


class Sheet:
    def __init__(self, book: Book, native: Any) -> None:
        self._book, self._native = book, native
        self._widths: dict[int, int] = {}

    def put_text(self, row: int, col: int, text: str, role: str, rowspan: int = 1, colspan: int = 1) -> None:
        look = self._book.roles[role]
        if rowspan > 1 or colspan > 1:
            self._native.merge_range(row, col, row + rowspan - 1, col + colspan - 1, "")  # a look would end the row
        if text:
            self._native.write_string(row, col, text, look)
            if colspan == 1 and role != "caption":
                self._widen(col, max(map(_width, text.split("\n"))))

    def put_records(self, columns: Sequence[Column], rows: Iterable[Sequence[Value]], asides: Sequence[str]) -> None:
        """Names over values. Only what was converted is typed."""
        for row, text in enumerate(asides):
            self.put_text(row, 0, text, "caption")
        self._native.freeze_panes(len(asides) + 1, 0)
        for col, column in enumerate(columns):
            self.put_text(len(asides), col, printable_lines(column.name), "attribute")
        looks = [self._book.typed(_number_format(column)) for column in columns]
        for row, values in enumerate(rows, len(asides) + 1):
            for col, value in enumerate(values):
                if isinstance(value, str) or (isinstance(value, date) and value < _FIRST_DAY):
                    self.put_text(row, col, printable_lines(str(value)), "value")
                elif value is not None:
                    self._native.write(row, col, value, looks[col])
                    self._widen(col, len(str(value)) + len(columns[col].unit) + 1)

    def _widen(self, col: int, width: int) -> None:
        if (width := min(max(width, _NARROWEST), _WIDEST)) > self._widths.get(col, 0):
            self._widths[col] = width
            self._native.set_column(col, col, min(width + 2, _WIDEST))


def _width(line: str) -> int:
    """Most characters that take three bytes are twice as wide as the rest."""
    return (len(line) + len(line.encode())) // 2


def _number_format(column: Column) -> str:
    """One that shows every printed place, and the unit."""
    if column.kind == "date":
        return "yyyy-mm-dd"
    exponents = [int(value.as_tuple().exponent) for value in column.values if isinstance(value, Decimal)]
    places = max(-min(exponents, default=0) - 2 * (column.unit == "%"), 0)
    digits = "0" + "." * bool(places) + "0" * places
    return digits + (column.unit if column.unit in ("", "%") else f' "{column.unit}"')
