"""A column's values as numbers or dates if one convention fits them all, and as text if not."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from suchlike.conventions.amounts import amount_of
from suchlike.conventions.dates import is_date, read_dates
from suchlike.conventions.numbers import read_numbers
from suchlike.conventions.reading import Kind, Reading, UnsureError, Value
from suchlike.conventions.vocabulary import is_currency
from suchlike.errors import SuchlikeWarning

# Not NFKC, which would turn 12² into 122.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("−‐‑‒–—―’ʼ￥￡￦٪", "-------''¥£₩%", "\u200e\u200f\u200b"),
}
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
_PLACEHOLDER = re.compile(r"-+|\.{2,}|…+|n/?a|n\.a\.?|#n/a", re.IGNORECASE)
LONGEST = 60  # characters: no number or date has more


@dataclass(frozen=True)
class Column:
    name: str
    values: Sequence[Value]
    kind: Kind = "text"
    convention: str = ""  # such as "numbers like 1.234,5" or "dates, day first"
    unit: str = ""  # the currency that was taken off, or "%" if the values are percentages as fractions
    placeholders: int = 0  # values such as "n/a" that became missing ones
    reason: str = ""  # why it stays text, if it looks like numbers or dates

    @property
    def complaint(self) -> str:
        return f"{self.name} stays text: {self.reason}." if self.reason else ""


def convert_rows(names: Sequence[str], rows: Sequence[Sequence[str | None]]) -> list[Column]:
    return [convert_column(name, [row[index] for row in rows]) for index, name in enumerate(names)]


class Converter:
    """For rows that are too many to hold: it sees them all once, and keeps only each column's different values."""

    def __init__(self, names: Sequence[str], rows: Iterable[Sequence[str | None]]) -> None:
        counts: list[Counter[str | None]] = [Counter() for _ in names]
        for row in rows:
            for count, text in zip(counts, row, strict=True):
                count[text] += 1
        self.columns: list[Column] = []
        self._meanings: list[dict[str | None, Value]] = []
        for name, count in zip(names, counts, strict=True):
            column = convert_column(name, list(count))
            meanings = dict(zip(count, column.values, strict=True))
            emptied = sum(count[text] for text, value in meanings.items() if value is None and text and text.strip())
            self.columns.append(replace(column, placeholders=emptied))
            self._meanings.append(meanings)

    def converted(self, row: Sequence[str | None]) -> list[Value]:
        return [meanings[text] for meanings, text in zip(self._meanings, row, strict=True)]


def convert_column(name: str, texts: Sequence[str | None]) -> Column:
    """The name only serves to tell codes, such as those under `zip`, from numbers."""
    plains = {text: plain(text) for text in dict.fromkeys(texts) if text and text.strip()}
    filled = {text: each for text, each in plains.items() if not _is_placeholder(each)}
    distinct = list(dict.fromkeys(filled.values()))
    try:
        reading = _read(name, distinct)
    except UnsureError as error:
        return Column(name, texts, reason=str(error))
    if reading is None:
        return Column(name, texts)
    meanings = dict(zip(distinct, reading.values, strict=True))
    values = [meanings[filled[text]] if text in filled else None for text in texts]
    placeholders = sum(text in plains and text not in filled for text in texts)
    return Column(name, values, reading.kind, reading.convention, reading.unit, placeholders)


def warn_of_text(source: str, columns: Iterable[Column], *, stacklevel: int) -> None:
    for column in columns:
        if column.reason:
            warnings.warn(f"{source}: {column.complaint}", SuchlikeWarning, stacklevel=stacklevel + 1)


def _read(name: str, texts: Sequence[str]) -> Reading | None:
    """None for a column that is mostly words, which nobody expects to be converted."""
    short = [text for text in texts if len(text) <= LONGEST]
    dates, numbers = sum(map(is_date, short)), sum(amount_of(text) is not None for text in short)
    if not short or 2 * max(dates, numbers) < len(texts):
        return None
    if len(short) < len(texts):
        raise UnsureError(f"a value has more than {LONGEST} characters")
    return read_dates(texts) if dates >= numbers else read_numbers(name, texts)


def plain(text: str) -> str:
    if not text.isascii():
        text = _FOREIGN_DIGIT.sub(
            lambda found: str(int(found[0])), unicodedata.normalize("NFC", text).translate(_PLAIN)
        )
    # A line break parts two values, where a space might only part thousands.
    return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())


def _is_placeholder(text: str) -> bool:
    """Accounts keep the currency beside a dash: `$ -`."""
    unit = text.strip("- ")
    return bool(_PLACEHOLDER.fullmatch(text)) or ("-" in text and bool(unit) and is_currency(unit))
