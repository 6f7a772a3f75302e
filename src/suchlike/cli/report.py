"""A line for each document, with its outcome."""

import json
from typing import TYPE_CHECKING, Any, BinaryIO

from suchlike.escaping import printable
from suchlike.write.rows import csv_text

if TYPE_CHECKING:
    from suchlike.batch.result import Result

SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_KEYS = ("source", "outcome", "pages", "count", "doubted", "error", "warnings")


class Report:
    def __init__(self, file: BinaryIO, form: str) -> None:
        self._file, self._form = file, form
        if form == "csv":
            file.write(csv_text([_KEYS]).encode())

    def add(self, result: "Result[Any]") -> None:
        row = {key: getattr(result, key) for key in _KEYS}
        row["warnings"] = warnings = [*result.warnings, *(f"{each.capitalize()}." for each in result.drift)]
        if self._form == "csv":
            row["warnings"] = " ".join(warnings)
            self._file.write(csv_text([[printable(str(each)) for each in row.values()]]).encode())
        else:
            self._file.write(f"{printable(json.dumps(row, ensure_ascii=False))}\n".encode())
