"""Records as users receive them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from suchlike.errors import SuchlikeError
from suchlike.layout.graph import Graph
from suchlike.records.match import Matches
from suchlike.records.template import Stretch
from suchlike.records.values import Box, Speller

if TYPE_CHECKING:
    import pandas

_SURE = 1.0  # log odds: a closer call than about three to one is worth a look


class Record(Mapping[str, str | None]):
    """One record: its fields as printed text, or None where it lacks one."""

    def __init__(self, records: "Records", index: int, values: dict[str, str | None]) -> None:
        self._records, self._index, self._values = records, index, values

    def __getitem__(self, field: str) -> str | None:
        return self._values[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Record({self._values!r})"

    @property
    def source(self) -> str:
        return self._records.source

    @property
    def page(self) -> int:
        """The page of the record itself; its context may be on an earlier one."""
        words = self._records.graph.words
        return words.pages[int(words.page[self._records.matches.anchors[self._index]])].number

    @property
    def cost(self) -> float:
        """The cost of the edits that turn the example into this record."""
        return round(float(self._records.matches.costs[self._index]), 2)

    @property
    def doubts(self) -> list[str]:
        """Reasons to check this record."""
        matches, doubts = self._records.matches, list(self._records.doubts)
        choices = zip(matches.starts[self._index].tolist(), matches.margins[self._index].tolist(), strict=True)
        for name, extents, (start, margin) in zip(matches.names, matches.extents, choices, strict=True):
            if margin < _SURE:
                anchors = start == matches.anchors[self._index]
                doubts.append("may be no record" if anchors else f"{name}: a near tie")
            elif extents.margins.get(start, _SURE) < _SURE:
                doubts.append(f"{name}: may end elsewhere")
        return doubts

    @property
    def boxes(self) -> dict[str, list[Box]]:
        """For each field that the record has, `(page, x0, top, x1, bottom)` for each line of its value."""
        return {name: self._records.speller.boxes(each) for name, each in self._stretches().items()}

    def _stretches(self) -> dict[str, list[Stretch]]:
        return self._records.matches.stretches(self._index)


class Records(Sequence[Record]):
    """A document's records in reading order. Each is spelled out when it is asked for."""

    def __init__(self, source: str, fields: list[str], graph: Graph, matches: Matches, doubts: list[str]) -> None:
        self.source, self.fields, self.graph, self.matches = source, fields, graph, matches
        self.doubts = doubts
        """Reasons to check all of them."""

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.graph)

    def __len__(self) -> int:
        return len(self.matches.anchors)

    def __getitem__(self, index: int | slice) -> Record | list[Record]:  # type: ignore[override]
        if isinstance(index, slice):
            return [self._record(each) for each in range(len(self))[index]]
        return self._record(range(len(self))[index])

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, range(len(self)))

    def _record(self, index: int) -> Record:
        values: dict[str, str | None] = dict.fromkeys(self.fields)
        for name, stretches in self.matches.stretches(index).items():
            values[name] = self.speller.text(stretches)
        return Record(self, index, values)

    def __repr__(self) -> str:
        return f"<{len(self)} records of {self.source!r}: {', '.join(self.fields)}>"

    def to_pandas(self) -> "pandas.DataFrame":
        """A frame with a column of text for each field."""
        try:
            import pandas
        except ImportError as error:
            raise SuchlikeError("to_pandas needs pandas. Install it with: pip install pandas") from error
        return pandas.DataFrame([dict(record) for record in self], columns=self.fields, dtype="string")
