"""Records as CSV, JSON, JSON Lines or a table, in UTF-8, or as a workbook, a Parquet file or a database."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from suchlike.common import Place
from suchlike.escaping import printable

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.conventions.reading import Kind, Value
    from suchlike.records.results import Records
    from suchlike.write.spool import Spool

TEXT_SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "table"}
BINARY_SUFFIXES = {".xlsx": "xlsx", ".parquet": "parquet", ".sqlite": "sqlite", ".sqlite3": "sqlite", ".db": "sqlite"}
SUFFIXES = {**TEXT_SUFFIXES, ".json": "json", **BINARY_SUFFIXES}

_OWN_KINDS: "dict[str, Kind]" = {"_source": "text", "_page": "integer", "_cost": "decimal", "_doubts": "text"}
_PART = 1_000  # lines of CSV that are put together at once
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
    boxes: "dict[str, list[Place]]"


def entries(records: "Records", *, placed: bool) -> list[Entry]:
    """Boxes take time to work out, and are empty unless they are `placed`."""
    return [
        Entry(list(each.values()), each.source, each.page, each.cost, each.doubts, each.boxes if placed else {})
        for each in records
    ]


class Row(NamedTuple):
    """An entry as one format shows it."""

    values: Sequence["Value"]
    own: dict[str, Any]  # those of our keys that the format shows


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
        self._started = False
        self.columns: list[Column] = []
        """What `finish` converted, each with its different values."""

    def write(self, records: "Records") -> None:
        self.add(records.fields, entries(records, placed=self.placed))

    def add(self, fields: list[str], records: Sequence[Entry]) -> None:
        """Take some more records, of one document. A long one comes in several parts."""
        self._fields = fields
        if self._streams and not self._convert:
            self._emit(Row(record.values, self._own(record)) for record in records)
        else:
            self._held.extend((record.values, self._own(record)) for record in records)

    def finish(self) -> None:
        """Write what had to wait for the last record."""
        if self._convert:
            from suchlike.conventions.column import Converter

            converter = Converter(self._fields, (values for values, _ in self._held))
            self.columns = converter.columns
            self._emit(Row(converter.converted(values), own) for values, own in self._held)
        elif not self._streams:
            self._emit(Row(*each) for each in self._held)

    @cached_property
    def _held(self) -> "Spool[tuple[list[str | None], dict[str, object]]]":
        from suchlike.write.spool import Spool

        return Spool()

    def _own(self, record: Entry) -> dict[str, object]:
        return {"_source": record.source} if self._sourced else {}

    def _emit(self, rows: Iterable[Row]) -> None:
        raise NotImplementedError

    def _put(self, lines: Iterable[str]) -> None:
        self._file.writelines(f"{line}\n".encode() for line in lines)
        self._file.flush()


def spelled(value: object) -> str:
    """A number with a point and neither groups nor exponent, a date as in ISO 8601, or text as it is."""
    if isinstance(value, str):
        return value
    return "" if value is None else format(value, "f" if isinstance(value, Decimal) else "")


def _cells(values: Iterable[object]) -> list[str]:
    return [printable(spelled(value)) for value in values]


class Csv(Writer):
    def _emit(self, rows: Iterable[Row]) -> None:
        header = [] if self._started else [_cells([*self._fields, *["_source"] * self._sourced])]
        self._started = True
        lines = chain(header, (_cells([*row.values, *row.own.values()]) for row in rows))
        while part := list(islice(lines, _PART)):
            self._put([csv_text(part).removesuffix("\n")])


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
        self._put(self._objects(rows))

    def _objects(self, rows: Iterable[Row]) -> Iterator[str]:
        encode = json.JSONEncoder(ensure_ascii=False, default=_for_json).encode
        return (printable(encode(dict(zip(self._fields, row.values, strict=True)) | row.own)) for row in rows)


class Json(JsonLines):
    """An array with an object on each line."""

    def _emit(self, rows: Iterable[Row]) -> None:
        for text in self._objects(rows):
            self._file.write(f"{',' if self._started else '['}\n{text}".encode())
            self._started = True

    def finish(self) -> None:
        super().finish()
        self._put(["\n]" if self._started else "[]"])


def _for_json(value: Decimal | date) -> float | str:
    return float(value) if isinstance(value, Decimal) else value.isoformat()


class _Whole(Writer):
    """A format that needs every row before the first, and shows doubts if there are any."""

    _streams = False
    _doubted = False

    def add(self, fields: list[str], records: Sequence[Entry]) -> None:
        self._doubted |= any(record.doubts for record in records)
        super().add(fields, records)

    def _own(self, record: Entry) -> dict[str, object]:
        cost, doubts = Decimal(str(record.cost)), "; ".join(record.doubts) or None
        return {"_source": record.source, "_page": record.page, "_cost": cost, "_doubts": doubts}

    def _shown(self) -> list[str]:
        return ["_source"] * self._sourced + ["_doubts"] * self._doubted

    def _emit(self, rows: Iterable[Row]) -> None:
        from suchlike.conventions.column import Column

        keys = self._shown()
        fields = self.columns or [Column(name, ()) for name in self._fields]
        columns = [*fields, *(Column(key, (), _OWN_KINDS[key]) for key in keys)]
        self._store(columns, ([*row.values, *map(row.own.get, keys)] for row in rows))

    def _store(self, columns: list["Column"], rows: Iterable[list["Value"]]) -> None:
        raise NotImplementedError


class Table(_Whole):
    def _store(self, columns: list["Column"], rows: Iterable[list["Value"]]) -> None:
        from suchlike.write.terminal import lay_out, terminal_width

        if cells := list(map(_cells, rows)):
            self._put(lay_out(_cells(column.name for column in columns), cells, terminal_width(self._file)))


class Workbook(_Whole):
    def add(self, fields: list[str], records: Sequence[Entry]) -> None:
        from suchlike.write.sheets import check_size

        if records:
            texts = (printable(text) for record in records for text in record.values if text)
            check_size(f"A record of {records[0].source}", 1, len(fields), chain(fields, texts))
        super().add(fields, records)

    def _store(self, columns: list["Column"], rows: Iterable[list["Value"]]) -> None:
        from suchlike.write.sheets import workbook

        with workbook(self._file) as book:
            book.put_records("Records", columns, rows)


class _Typed(_Whole):
    """A format for programs, whose columns are the same in every run."""

    def _shown(self) -> list[str]:
        return list(_OWN_KINDS)


class Parquet(_Typed):
    def __init__(self, file: BinaryIO, *, sourced: bool, convert: bool = False) -> None:
        super().__init__(file, sourced=sourced, convert=convert)
        from suchlike.write.parquet import write_parquet  # now, so that a missing pyarrow costs no wait

        self._write = write_parquet

    def _store(self, columns: list["Column"], rows: Iterable[list["Value"]]) -> None:
        self._write(self._file, columns, rows)


class Sqlite(_Typed):
    def _store(self, columns: list["Column"], rows: Iterable[list["Value"]]) -> None:
        from suchlike.write.sqlite import database

        with database(self._file) as tables:
            tables.add("records", columns, rows)


TEXT_WRITERS: dict[str, type[Writer]] = {"csv": Csv, "jsonl": JsonLines, "table": Table}
WRITERS = {**TEXT_WRITERS, "json": Json, "xlsx": Workbook, "parquet": Parquet, "sqlite": Sqlite}
