"""The header and the records among the rows of a sheet or of a CSV file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from suchlike.errors import ExampleError

Named = tuple[Sequence[object], Sequence[object]]  # the names of one example's fields, and their values

_FIGURE = re.compile(r"[\W\d]+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    header: Row
    rows: list[Row]

    @classmethod
    def of(cls, rows: list[Row]) -> "Grid":
        """Rows of one cell over several columns are a title. So are sparse rows over a row of nothing but names."""
        start = next((index for index, row in enumerate(rows[:-1]) if len(row.filled) > 1), 0)
        width = max(len(row.filled) for row in rows)
        dense = next(index for index, row in enumerate(rows) if 2 * len(row.filled) > width)
        if start < dense < len(rows) - 1 and not any(map(_FIGURE.fullmatch, rows[dense].cells)):
            start = dense
        return cls(rows[start], rows[start + 1 :])

    def examples(self, name: str, advice: str = "") -> list[Named]:
        header, rows = self
        if not rows:
            raise ExampleError(f"{name} has only a header, on line {header.line}. Add a record under the field names.")
        for row in rows:
            if row.filled[-1] > header.filled[-1]:
                raise ExampleError(
                    f"{name}: line {row.line} has more cells than the header on line {header.line} has names."
                    f" Name every column{advice} and remove any title."
                )
        columns = sorted({column for row in (header, *rows) for column in row.filled})
        if not header.at(0) and all(row.at(0) == str(number) for number, row in enumerate(rows)):
            del columns[0]  # the index that pandas saves
        names, *values = [list(map(row.at, columns)) for row in (header, *rows)]
        return [(names, each) for each in values]
