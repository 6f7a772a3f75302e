"""Examples in an Excel workbook. The only place that meets openpyxl."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time
from typing import Any

import openpyxl

from suchlike.errors import ExampleError
from suchlike.records.saved.grid import Grid, Named, Row

MAX_UNPACKED = 20_000_000  # bytes: ordinary sheets shrink to a tenth
MAX_CELLS = 1_000_000  # in a sheet, counting the empty ones between filled ones
_CURRENCY = re.compile(r"(?<!\[)[$¢-¥\u20a0-\u20c0]")  # in a number format, where `[$` only opens a locale


def read_workbook(content: bytes, name: str) -> list[Named]:
    """Those of the sheet that was open, or else of the only one with a table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about parts that openpyxl could not save again
            grids, active = _grids(content, name)
    except ExampleError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise ExampleError(f"{name} is not a sound xlsx workbook ({error}). Save it as xlsx or CSV.") from None
    if not grids:
        raise ExampleError(f"{name} is empty. Give it a header of field names, and a record under that.")
    ranks = {title: (bool(grid.rows), len(grid.header.filled) > 1, title == active) for title, grid in grids.items()}
    best, *others = [title for title, rank in ranks.items() if rank == max(ranks.values())]
    if others:
        raise ExampleError(f"{name} has tables on {best!r} and {others[0]!r}. Save it with the example's sheet open.")
    return grids[best].examples(name)


def _grids(content: bytes, name: str) -> tuple[dict[str, Grid], str]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise ExampleError(f"{name} unpacks to over 20 MB. An example file needs only a header and a record.")
    shown, typed = (openpyxl.load_workbook(io.BytesIO(content), True, data_only=each) for each in (True, False))
    sheets = [sheet for sheet in shown.worksheets if sheet.sheet_state == "visible"]
    rows = {sheet.title: _rows(sheet, typed[sheet.title], name) for sheet in sheets}
    return {title: Grid.of(each) for title, each in rows.items() if each}, getattr(shown.active, "title", "")


def _rows(shown: Any, typed: Any, name: str) -> list[Row]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs state them wrongly
    rows, size = [], 0
    for line, (cells, sources) in enumerate(zip(shown.rows, typed.rows, strict=True), 1):
        if (size := size + len(cells)) > MAX_CELLS:
            raise ExampleError(f"{name} has over {MAX_CELLS:,} cells. An example needs only a header and a record.")
        for cell, source in zip(cells, sources, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise ExampleError(f"{name}: the formula in {source.coordinate} has no saved result. Type its value.")
        if (row := Row(line, list(map(_text, cells)))).filled:
            rows.append(row)
    return rows


def _text(cell: Any) -> str:
    """A number keeps the unit that its cell shows, since that was typed too."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if cell.data_type != "n" or value is None:
        return "" if value is None else str(value).strip()
    if "%" in cell.number_format and not re.search(r'["\\] ?%', cell.number_format):
        return f"{value * 100:.15g}%"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"  # as many as a spreadsheet shows
    return "".join(_CURRENCY.findall(cell.number_format)[:1]) + digits
