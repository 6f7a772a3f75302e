"""Records as users receive them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, overload

import numpy as np

from suchlike.common import Medium, Place
from suchlike.extras import needing
from suchlike.records.doubts.drift import drift
from suchlike.records.doubts.explaining import Edit, NearMiss
from suchlike.records.passages import Passage

if TYPE_CHECKING:
    import pandas

Condition = Callable[["Record"], bool]


class Record(Mapping[str, str | None]):
    """One record: its fields as printed text, or None where it lacks one."""

    def __init__(self, records: "Records", passage: Passage, index: int) -> None:
        self._records, self._passage, self._index = records, passage, index
        self._stretches = passage.matches.stretches(index)
        self._values: dict[str, str | None] = dict.fromkeys(records.fields)
        self._values.update(zip(self._stretches, map(passage.speller.text, self._stretches.values()), strict=True))

    def __getitem__(self, field: str) -> str | None:
        return self._values[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def values(self) -> ValuesView[str | None]:
        return self._values.values()

    def __repr__(self) -> str:
        return f"Record({self._values!r})"

    @property
    def source(self) -> str:
        return self._records.source

    @property
    def page(self) -> int | None:
        """The page of the record itself; its context may be on an earlier one. A web page has none."""
        return self._passage.record_pages[self._index] if self._records.medium == "pdf" else None

    @property
    def cost(self) -> float:
        """The cost of the edits that turn the example into this record."""
        return round(float(self._passage.matches.costs[self._index]), 2)

    @property
    def doubts(self) -> list[str]:
        """Reasons to check this record."""
        return [*self._records.doubts, *self._passage.review.doubts[self._index]]

    @cached_property
    def edits(self) -> list[Edit]:
        """What became of each field of the example. Fields out of order or split over lines add to their costs."""
        return list(self._passage.explainer.edits(self._index))

    @property
    def boxes(self) -> dict[str, list[Place]]:
        """For each field that the record has, `(page, x0, top, x1, bottom)` for each line of its value."""
        return self.places if self._records.medium == "pdf" else {}

    @property
    def places(self) -> dict[str, list[Place]]:
        """As `boxes`, but for a web page too: there they are places in its text as that is set out."""
        return {name: self._passage.speller.boxes(each) for name, each in self._stretches.items()}


class Records(Sequence[Record]):
    """A document's records in reading order. Each is spelled out when it is asked for."""

    def __init__(
        self,
        source: str,
        fields: list[str],
        passages: list[Passage],
        doubts: list[str],
        *,
        medium: Medium = "pdf",
        conditions: Sequence[Condition] = (),
    ) -> None:
        self.source, self.fields, self.medium = source, fields, medium
        self._learning_doubts = doubts
        self.passages = [self._meeting(conditions, each) for each in passages] if conditions else passages
        self._firsts = [0, *accumulate(len(each.matches.anchors) for each in self.passages)]
        self.excluded = sum(len(each.matches.anchors) for each in passages) - len(self)
        """How many matches were left out because they fail a condition."""

    @cached_property
    def doubts(self) -> list[str]:
        """Reasons to check all of them: trouble in learning, or a layout that has drifted from the wrapper's."""
        return [*self._learning_doubts, *drift([each.review.likeness for each in self.passages])]

    @cached_property
    def unclaimed(self) -> list[int]:
        """The numbers of the pages with record-like text that no match took. A web page counts as page 1."""
        pages = [page for each in self.passages for page in each.unclaimed_pages]
        return pages if self.medium == "pdf" else [1] * bool(pages)

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """The lines that were nearly taken for records, in reading order, each with why it was not."""
        misses = [miss for each in self.passages for miss in each.near_misses]
        return misses if self.medium == "pdf" else [replace(each, page=None) for each in misses]

    def _meeting(self, conditions: Sequence[Condition], passage: Passage) -> Passage:
        records = (Record(self, passage, index) for index in range(len(passage.matches.anchors)))
        kept = np.fromiter((all(holds(record) for holds in conditions) for record in records), bool)
        return passage.take(kept)

    def __len__(self) -> int:
        return self._firsts[-1]

    @overload
    def __getitem__(self, index: int) -> Record: ...

    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...

    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        passage = bisect_right(self._firsts, index) - 1
        return Record(self, self.passages[passage], index - self._firsts[passage])

    def __iter__(self) -> Iterator[Record]:
        return (Record(self, each, index) for each in self.passages for index in range(len(each.matches.anchors)))

    def __repr__(self) -> str:
        return f"<{len(self)} records of {self.source!r}: {', '.join(self.fields)}>"

    def to_pandas(self, *, convert: bool = False) -> "pandas.DataFrame":
        """A frame with a column of text for each field or, with `convert`, of numbers and dates where they are such."""
        if convert:
            from suchlike.records.conversion import frame

            return frame(self)
        with needing("pandas"):
            import pandas
        return pandas.DataFrame([dict(record) for record in self], columns=self.fields, dtype="string")
