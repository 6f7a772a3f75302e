"""The unit of a proposal: a piece of text that a user would type as one value, or a label."""

from collections.abc import Hashable
from dataclasses import dataclass

from suchlike.records.template import Stretch


@dataclass(eq=False)
class Item:
    stretches: list[Stretch]  # one for each line
    text: str
    style: int
    is_label: bool = False
    label: str = ""  # printed just before a value
    slot: Hashable = None  # equal for items that are set alike and in the same place

    @property
    def first(self) -> int:
        return self.stretches[0][0]

    @property
    def last(self) -> int:
        return self.stretches[-1][1]

    @property
    def is_value(self) -> bool:
        return not self.is_label
