"""Records as CSV, JSON Lines or a table, in UTF-8."""

import csv
import io
import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO

from suchlike.escaping import printable

if TYPE_CHECKING:
    from suchlike.records.results import Record, Records

SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "table"}

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_CURRENCY = r"(?:[A-Z]{0,2}[$¢-¥\u20a0-\u20c0]|[A-Z]{3} )"
_NUMBER = r"[.,]?\d+(?:[.,'’ ]\d+)*\.?(?:[eE][-+]?\d+)?"
_UNIT = rf"(?:{_CURRENCY}|[%‰]|°?[^\W\d_]{{0,3}})"
_HARMLESS = re.compile(rf"[-－]+|[+＋]|[-+－＋] ?(?:{_CURRENCY} ?)?{_NUMBER} ?{_UNIT}")


class Writer:
    """Takes the records of one document after another. `sourced` adds a column that names each one's document."""

    def __init__(self, file: BinaryIO, *, sourced: bool) -> None:
        self._file, self._sourced = file, sourced

    def write(self, records: "Records") -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write what had to wait for the last record."""

    def _header(self, records: "Records") -> list[str]:
        return [*map(printable, records.fields), *["_source"] * self._sourced]

    def _cells(self, record: "Record") -> list[str]:
        return [printable(text or "") for text in (*record.values(), *[record.source] * self._sourced)]

    def _put(self, lines: Iterable[str]) -> None:
        self._file.writelines(f"{line}\n".encode() for line in lines)
        self._file.flush()


class Csv(Writer):
    _started = False

    def write(self, records: "Records") -> None:
        header = [] if self._started else [self._header(records)]
        self._started = True
        self._put(csv_text(chain(header, map(self._cells, records))).splitlines())


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(cell) else cell


class JsonLines(Writer):
    def write(self, records: "Records") -> None:
        encode = json.JSONEncoder(ensure_ascii=False).encode
        self._put(printable(encode(_flat(record))) for record in records)


def _flat(record: "Record") -> dict[str, object]:
    own = {"_source": record.source, "_page": record.page, "_cost": record.cost, "_doubts": record.doubts}
    return {**record, **own, "_boxes": record.boxes}


class Table(Writer):
    def __init__(self, file: BinaryIO, *, sourced: bool) -> None:
        super().__init__(file, sourced=sourced)
        self._names: list[str] = []
        self._rows: list[list[str]] = []

    def write(self, records: "Records") -> None:
        self._names = [*self._header(records), "_doubts"]
        self._rows += [[*self._cells(record), printable("; ".join(record.doubts))] for record in records]

    def finish(self) -> None:
        from suchlike.write.terminal import lay_out, terminal_width

        shown = slice(None if any(row[-1] for row in self._rows) else -1)
        self._put(lay_out(self._names[shown], [row[shown] for row in self._rows], terminal_width(self._file)))


WRITERS: dict[str, type[Writer]] = {"csv": Csv, "jsonl": JsonLines, "table": Table}
