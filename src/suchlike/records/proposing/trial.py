"""An example put to the test: the records that it gives on a sample, and how well they explain it."""

import warnings
from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from suchlike.errors import ExampleError, SuchlikeWarning
from suchlike.layout.spelling import squeeze
from suchlike.read.document import Document
from suchlike.records.learn import learn
from suchlike.records.proposing.repeats import weight
from suchlike.records.proposing.scan import Scan
from suchlike.records.proposing.wording import value_type
from suchlike.records.values import Box

_RAGGED = 0.3  # worth of a value that is not exactly one item
_ODD = 0.5  # worth of a value of another type than most of its field
_DOUBTED = 0.15  # cost of doubts on every record
_FINER = 0.05  # exponent on the number of records: two side by side explain as much as each alone


@dataclass(frozen=True)
class Trial:
    example: dict[str, str]
    rows: list[dict[str, str]]
    values: dict[Box | str, float]  # what each value explains, by its first line or, on a web page, its text
    worth: float

    @property
    def size(self) -> int:
        """The characters in all its records."""
        return sum(len(squeeze(text)) for row in self.rows for text in row.values())

    def overlap(self, other: "Trial") -> float:
        """The share of this one's text that the other explains too."""
        return sum(each for box, each in self.values.items() if box in other.values) / sum(self.values.values())


class Judge:
    def __init__(self, sample: Document, scans: list[Scan]) -> None:
        self._sample = sample
        self._values = {squeeze(item.text) for scan in scans for item in scan.values}
        self._others = {squeeze(item.text) for scan in scans for item in scan.items} - self._values

    def trial(self, example: dict[str, str]) -> Trial | None:
        """None if the example cannot be learned, or nothing is like it."""
        try:
            with warnings.catch_warnings(action="ignore", category=SuchlikeWarning):
                records = list(learn(self._sample, like=example).extract(self._sample))
        except ExampleError:
            return None
        rows = [{name: text for name, text in record.items() if text} for record in records]
        if len({tuple(row.items()) for row in rows}) < 2:
            return None
        sorts = Counter((name, _is_text(text)) for row in rows for name, text in row.items())
        filled = Counter(name for row in rows for name in row)
        values: dict[Box | str, float] = {}
        for record, row in zip(records, rows, strict=True):
            boxes = record.boxes
            for name, text in row.items():
                usual = sorts[name, _is_text(text)] / filled[name]
                values[boxes[name][0] if boxes.get(name) else text] = self._explained(text) * (
                    _ODD + (1 - _ODD) * usual
                )
        if not any(values.values()):
            return None
        full = filled.total() / len(rows) / len(example)
        sure = 1 - _DOUBTED * fmean(bool(record.doubts) for record in records)
        return Trial(example, rows, values, sum(values.values()) * full**0.25 * sure * len(rows) ** _FINER)

    def _explained(self, text: str) -> float:
        key = squeeze(text)
        return weight(text) * (1 if key in self._values else 0 if key in self._others else _RAGGED)


def _is_text(text: str) -> bool:
    return value_type(text) == "text"
