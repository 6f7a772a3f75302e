"""An example put to the test: the records that it gives on a sample, and how well they explain it."""

from collections import Counter
from dataclasses import dataclass

from suchlike.common import Place
from suchlike.errors import ExampleError
from suchlike.layout.spelling import squeeze
from suchlike.read.document import Document
from suchlike.records import costs
from suchlike.records.attempt import find_example
from suchlike.records.guesses import Guess, guesses
from suchlike.records.proposing.repeats import weight
from suchlike.records.proposing.scan import Scan
from suchlike.records.proposing.wording import value_type
from suchlike.records.values import Speller

_GUESSES = 3  # as many as there are anchors for the likeliest reading
_NEAR = 0.15  # share by which the matches may be more or fewer than expected
_RAGGED = 0.3  # worth of a value that is not exactly one item
_ODD = 0.5  # worth of a value of another type than most of its field
_DOUBTED = 0.15  # cost of records that are all expected to be wrong
_FINER = 0.05  # exponent on the number of records: two side by side explain as much as each alone


@dataclass(frozen=True)
class Trial:
    example: dict[str, str]
    rows: list[dict[str, str]]
    values: dict[Place, float]  # what each value explains, by the place of its first word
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

    def trial(self, example: dict[str, str], expected: int) -> Trial | None:
        """None if the example cannot be learned, or nothing is like it. About `expected` records should be."""
        if not (guess := self._guess(example, expected)):
            return None
        speller = Speller(guess.fields[0].scene.graph)
        records = [guess.matches.stretches(index) for index in range(len(guess.matches.anchors))]
        rows = [{name: speller.text(each) for name, each in record.items()} for record in records]
        if len({tuple(row.items()) for row in rows}) < 2:
            return None
        sorts = Counter((name, _is_text(text)) for row in rows for name, text in row.items())
        filled = Counter(name for row in rows for name in row)
        values: dict[Place, float] = {}
        for record, row in zip(records, rows, strict=True):
            for name, text in row.items():
                usual = sorts[name, _is_text(text)] / filled[name]
                (place,) = speller.boxes([(record[name][0][0],) * 2])
                values[place] = self._explained(text) * (_ODD + (1 - _ODD) * usual)
        if not any(values.values()):
            return None
        full = filled.total() / len(rows) / len(example)
        right = guess.expected_right / len(rows)
        worth = sum(values.values()) * full**0.25 * (1 - _DOUBTED * (1 - right)) * len(rows) ** _FINER
        return Trial(example, rows, values, worth)

    def _guess(self, example: dict[str, str], expected: int) -> Guess | None:
        """Learning weighs ten or so guesses. Here the number of records is known, so the first to find them will do."""
        sample, networks = self._sample.suited_to([example]), costs.load()
        try:
            found = find_example(sample, example, networks)
        except ExampleError:
            return None
        tried = []
        for guess in guesses(sample.text_pages, example, found, networks):
            tried.append((abs(len(guess.matches.anchors) / expected - 1), guess))
            # Half as many or fewer are a sign of page columns, which later guesses try.
            abreast = all(len(each.matches.anchors) <= (0.5 + _NEAR / 2) * expected for _, each in tried)
            if tried[-1][0] < _NEAR or (len(tried) >= _GUESSES and not abreast):
                break
        return min(tried, key=lambda each: each[0])[1].finished(networks) if tried else None

    def _explained(self, text: str) -> float:
        key = squeeze(text)
        return weight(text) * (1 if key in self._values else 0 if key in self._others else _RAGGED)


def _is_text(text: str) -> bool:
    return value_type(text) == "text"
