"""Records as CSV, JSON Lines or a table, in UTF-8, or as a workbook."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from suchlike.escaping import printable

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.conventions.reading import Value
    from suchlike.records.results import Records
    from suchlike.records.values import Box

TEXT_SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "table"}
SUFFIXES = {**TEXT_SUFFIXES, ".xlsx": "xlsx"}

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_CURRENCY = r"(?:[A-Z]{0,2}[$¢-¥\u20a0-\u20c0]|[A-Z]{3} )"
_NUMBER = r"[.,]?\d+(?:[.,'’ ]\d+)*\.?(?:[eE][-+]?\d+)?"
_UNIT = rf"(?:{_CURRENCY}|[%‰]|°?[^\W\d_]{{0,3}})"
_HARMLESS = re.compile(rf"[-－]+|[+＋]|[-+－＋] ?(?:{_CURRENCY} ?)?{_NUMBER} ?{_UNIT}")


class Entry(NamedTuple):
    """A record without its document, which can so be let go. It is small enough to pass between processes."""

    values: list[str | None]
    source: str
    page: int | None
    cost: float
    doubts: list[str]
    boxes: "dict[str, list[Box]]"


def entries(records: "Records", *, placed: bool) -> list[Entry]:
    """Boxes take time to work out, and are empty unless they are `placed`."""
    return [
        Entry(list(each.values()), each.source, each.page, each.cost, each.doubts, each.boxes if placed else {})
        for each in records
    ]


class Row(NamedTuple):
    """An entry as one format shows it."""

    values: Sequence["Value"]
    own: dict[str, object]  # those of our keys that the format shows


class Writer:
    """Takes the records of one document after another. `sourced` adds a column that names each one's document.

    With `convert` nothing is written before the last, since all of a column's values decide its convention.
    """

    _streams = True
    placed = False
    """Whether the format shows the records' boxes."""

    def __init__(self, file: BinaryIO, *, sourced: bool, convert: bool = False) -> None:
        self._file, self._sourced, self._convert = file, sourced, convert
        self._fields: list[str] = []
        self._held: list[Row] = []
        self.columns: list[Column] = []
        """What `finish` converted."""

    def write(self, records: "Records") -> None:
        self.add(records.fields, entries(records, placed=self.placed))

    def add(self, fields: list[str], records: Sequence[Entry]) -> None:
        """Take some more records, of one document. A long one comes in several parts."""
        self._fields = fields
        rows = (Row(record.values, self._own(record)) for record in records)
        if self._streams and not self._convert:
            self._emit(rows)
        else:
            self._held += rows

    def finish(self) -> None:
        """Write what had to wait for the last record."""
        if self._convert:
            from suchlike.conventions.column import convert_rows

            self.columns = convert_rows(self._fields, [list(map(_text, row.values)) for row in self._held])
            values = zip(*(column.values for column in self.columns), strict=True)
            self._held = [Row(each, row.own) for each, row in zip(values, self._held, strict=True)]
        if self._held:
            self._emit(self._held)

    def _own(self, record: Entry) -> dict[str, object]:
        return {"_source": record.source} if self._sourced else {}

    def _emit(self, rows: Iterable[Row]) -> None:
        raise NotImplementedError

    def _put(self, lines: Iterable[str]) -> None:
        self._file.writelines(f"{line}\n".encode() for line in lines)
        self._file.flush()


def _text(value: "Value") -> str | None:
    return None if value is None else str(value)


def spelled(value: object) -> str:
    """A number with a point and neither groups nor exponent, a date as in ISO 8601, or text as it is."""
    if isinstance(value, str):
        return value
    return "" if value is None else format(value, "f" if isinstance(value, Decimal) else "")


def _cells(values: Iterable[object]) -> list[str]:
    return [printable(spelled(value)) for value in values]


class Csv(Writer):
    _started = False

    def _emit(self, rows: Iterable[Row]) -> None:
        header = [] if self._started else [_cells([*self._fields, *["_source"] * self._sourced])]
        self._started = True
        self._put(csv_text(chain(header, (_cells([*row.values, *row.own.values()]) for row in rows))).splitlines())


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(cell) else cell


class JsonLines(Writer):
    placed = True

    def _own(self, record: Entry) -> dict[str, object]:
        own = {"_source": record.source, "_page": record.page, "_cost": record.cost, "_doubts": record.doubts}
        return {**own, "_boxes": record.boxes}

    def _emit(self, rows: Iterable[Row]) -> None:
        encode = json.JSONEncoder(ensure_ascii=False, default=_for_json).encode
        self._put(printable(encode(dict(zip(self._fields, row.values, strict=True)) | row.own)) for row in rows)


def _for_json(value: Decimal | date) -> float | str:
    return float(value) if isinstance(value, Decimal) else value.isoformat()


class _Whole(Writer):
    """A format that needs every row before the first, and shows doubts if there are any."""

    _streams = False

    def _own(self, record: Entry) -> dict[str, object]:
        return {**super()._own(record), "_doubts": "; ".join(record.doubts)}

    def _shown(self) -> list[str]:
        return [key for key in self._held[0].own if any(row.own[key] for row in self._held)]


class Table(_Whole):
    def _emit(self, rows: Iterable[Row]) -> None:
        from suchlike.write.terminal import lay_out, terminal_width

        keys = self._shown()
        cells = [_cells([*row.values, *map(row.own.get, keys)]) for row in rows]
        self._put(lay_out(_cells([*self._fields, *keys]), cells, terminal_width(self._file)))


class Workbook(_Whole):
    def add(self, fields: list[str], records: Sequence[Entry]) -> None:
        from suchlike.write.sheets import check_size

        texts = (printable(text) for record in records for text in record.values if text)
        if records:
            check_size(f"With {records[0].source}, the sheet", 1 + len(self._held) + len(records), len(fields), texts)
        super().add(fields, records)

    def _emit(self, rows: Iterable[Row]) -> None:
        from suchlike.conventions.column import Column
        from suchlike.write.sheets import workbook

        values, owns = zip(*rows, strict=True)
        columns = self.columns or list(map(Column, self._fields, zip(*values, strict=True)))
        with workbook(self._file) as book:
            book.sheet("Records").put_columns(
                [*columns, *(Column(key, [own[key] for own in owns]) for key in self._shown())]
            )


TEXT_WRITERS: dict[str, type[Writer]] = {"csv": Csv, "jsonl": JsonLines, "table": Table}
WRITERS = {**TEXT_WRITERS, "xlsx": Workbook}
