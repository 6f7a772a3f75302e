"""Stretches of a document that may be records of one kind, and the most typical of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, lru_cache
from math import log
from statistics import fmean
from typing import NamedTuple

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.scan import Scan
from suchlike.records.proposing.wording import says_something, value_type

Part = tuple[Hashable, int]  # a place in a record, and how many of the record's items had it before

MOST_AGAIN = 5  # items of a record in places that it has used already, as the lines of an address are
USUAL = 0.5  # share of the records that have a part which is not optional
_OPTIONAL = 0.15  # share of the records that must have a part, or it is no field
_SPARSE = 0.04  # the same for a column, which the survey vouches for
_AGAIN = 0.6  # worth of each further item in one place: a page of rows repeats as surely as a row does
_TWIN = 0.3  # cost of a value that its record prints twice, so that an example could mean either
_UNUSUAL = 0.3  # cost of values that are all e times as long or as short as is usual
_RARE_TOTALS = 0.7  # share of the records; a word for a total in more is one of their labels
_ASIDE = 3.0  # cost of a word for a total, and of a page break
_LENGTH = 0.8  # exponent on a value's words: near one, so that cutting text finer explains little more
_MOST_FIELDS = 20  # of a card; a table has as many as it has columns
_PLAIN_WORDS = 12  # a longer value says no more for being a field, or prose would outweigh every table


@lru_cache(maxsize=8192)
def weight(text: str) -> float:
    """How much of a document a value explains."""
    if value_type(text) == "link" or not says_something(text):
        return 0.2
    return float(min(max(len(text.split()), len(text) / 8), _PLAIN_WORDS) ** _LENGTH)


def sort_of(item: Item) -> str:
    kind = value_type(item.text)
    return "mark" if not says_something(item.text) else kind if kind in ("text", "link") else "figure"


class Repeats:
    def __init__(self, scan: Scan, units: list[list[Item]], place: Callable[[Item], Hashable]) -> None:
        self.scan, self.units = scan, units
        self.parts: dict[Item, Part] = {}
        for unit in units:
            seen: Counter[Hashable] = Counter()
            for item in unit:
                self.parts[item] = (key := place(item), seen[key])
                seen[key] += 1
        self._uses = Counter(self.parts.values())

    def part_of(self, piece: Item) -> Part:
        """Also for a piece that was cut from an item."""
        return next(part for item, part in self.parts.items() if item.stretches is piece.stretches)

    def share(self, item: Item) -> float:
        """Of the other units, those that have an item in this one's part."""
        return (self._uses[self.parts[item]] - 1) / max(len(self.units) - 1, 1)

    @cached_property
    def _looks(self) -> Counter[tuple[Part, int, str]]:
        return Counter((part, item.style, sort_of(item)) for item, part in self.parts.items())

    @cached_property
    def _lengths(self) -> dict[Part, float]:
        lengths = defaultdict(list)
        for item, part in self.parts.items():
            lengths[part].append(len(item.text))
        return {part: fmean(each) for part, each in lengths.items()}

    def _likeness(self, item: Item) -> float:
        part = self.parts[item]
        return self._looks[part, item.style, sort_of(item)] / self._uses[part]

    @cached_property
    def promise(self) -> float:
        """How much text repeats from unit to unit."""
        return sum(
            weight(item.text) * self.share(item) * self._likeness(item) * _AGAIN ** part[1]
            for item, part in self.parts.items()
        )

    def fields(self, unit: list[Item]) -> list[Item]:
        least = _SPARSE if self.scan.by_cells else _OPTIONAL
        return [item for item in unit if self.share(item) >= least and self._is_field(item)]

    def _is_field(self, item: Item) -> bool:
        """A mark is a value in a table, and an ornament elsewhere."""
        return says_something(item.text) or self.scan.seat(item) is not None

    def typical(self) -> Iterator[list[Item]]:
        """The fields of each unit, the fullest and most ordinary first."""
        ranked = sorted(self.units, key=self._fitness, reverse=True)
        return (self._bounded(self.fields(unit)) for unit in ranked)

    def _bounded(self, fields: list[Item]) -> list[Item]:
        """The search for a match takes time that grows steeply with the number of fields that look alike."""
        again = [item for item in fields if self.parts[item][1]]
        usual = [item for item in again if self.share(item) >= USUAL][:MOST_AGAIN]
        fields = [item for item in fields if item not in again or item in usual]
        loose = sorted((item for item in fields if not self.scan.seat(item)), key=self.share, reverse=True)
        return [item for item in fields if item not in loose[_MOST_FIELDS:]]

    def _fitness(self, unit: list[Item]) -> float:
        if not (fields := self.fields(unit)):
            return -_ASIDE * 2
        full = sum(
            (self._likeness(item) - 0.3) * (1 if says_something(item.text) else 0.2) * min(self.share(item) + 0.3, 1)
            for item in fields
        )
        strays = sum(item not in fields and item.first < fields[-1].first for item in unit)
        twins = len(fields) - len({item.text for item in fields})
        broken = len({int(self.scan.graph.region[word]) for item in fields for word in (item.first, item.last)}) > 1
        total = self.scan.says_total(fields[0]) and self._totals_are_rare
        unusual = fmean(abs(log(len(item.text) / self._lengths[self.parts[item]])) for item in fields)
        return full - _UNUSUAL * unusual - strays - _TWIN * twins - _ASIDE * (broken + total)

    @cached_property
    def _totals_are_rare(self) -> bool:
        return sum(self.scan.says_total(unit[0]) for unit in self.units) <= _RARE_TOTALS * len(self.units)


class Kind(NamedTuple):
    """A kind of record that a document may have, and its worth before it is matched."""

    worth: float
    repeats: Repeats
