"""Examples in CSV, by whichever separator."""

import csv
import io
import re

from suchlike.errors import ExampleError
from suchlike.records.saved.grid import Grid, Named, Row

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\r\n])"?[,; \t]*(?=[\r\n])', re.IGNORECASE)  # Excel's first line
_GUARD = re.compile(r"^'(?=[-+=@＝＋－＠])")  # put before formula-like text, by spreadsheets and in our own output
_RULE = re.compile(r"-{3,}|:-+:?|-+:")  # under each name of a Markdown table


def read_delimited(text: str, name: str) -> list[Named]:
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() :]
    grids, failures = {}, []
    for separator in separators:
        try:
            if rows := _split(text, separator):
                grids[separator] = Grid.of(rows)
        except (csv.Error, ValueError) as error:
            failures.append(error)
    ranked = sorted(grids, key=lambda separator: _fit(grids[separator]), reverse=True)
    divided = bool(ranked) and len(grids[ranked[0]].header.filled) > 1
    if failures and not divided:
        raise ExampleError(
            f"{name} is not sound CSV ({failures[0]}). Quote whole values, and double quotes inside them."
        )
    if not ranked:
        raise ExampleError(f"{name} is empty. Give it a header of field names, and a record under that.")
    best, *others = ranked
    if divided and others and _fit(grids[others[0]]) == _fit(grids[best]):
        raise ExampleError(
            f"{name} could be separated by {best!r} or by {others[0]!r}."
            f" Say which in a first line, such as: sep={others[0]}"
        )
    return grids[best].examples(name, f", put quotes round values that hold {best!r},")


def _fit(grid: Grid) -> tuple[bool, bool, bool, int, int]:
    """Orders the readings of one file, the likeliest last."""
    header, rows = grid
    width = len(header.filled)
    divided = width > 1 and any(len(row.cells) > 1 for row in rows)
    even = divided and all(len(row.cells) == len(header.cells) for row in rows)
    return even, divided, bool(rows), -header.line, width


def _split(text: str, separator: str) -> list[Row]:
    """The rows that hold something."""
    # Strict reading reports a quote that is never closed, but would also refuse a space after a closing one.
    text = re.sub(f'" +(?={re.escape(separator)}|\r?$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows = (Row(reader.line_num, [_GUARD.sub("", cell.strip()) for cell in cells]) for cells in reader)
    return [row for row in rows if not all(map(_RULE.fullmatch, filter(None, row.cells)))]
