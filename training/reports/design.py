"""A template's way of printing its records."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from training.reports.bands import Band
from training.reports.fields import Field, Row
from training.reports.ink import Block

Filler = Callable[[], list[Block]]
"""Makes material that holds no records."""


class Printed(NamedTuple):
    header: Block
    blocks: list[Block]
    answers: list[Row]


@dataclass
class Design:
    """How one record is printed."""

    bands: list[Band]
    header: Block = field(default_factory=Block)
    gap: float = 0
    """Lines between records."""
    divider: str = "none"
    """Also "rule", "box" or "zebra"."""
    splits: bool = False
    tabular: bool = False
    """The first band is a table's row, in which totals and headings can be printed too."""
    grouped_by: list[Field] = field(default_factory=list)
    """The first columns, if they are printed once for each group."""
    group_size: float = 9
    """The most records that a typical group may have."""
    shuffles: bool = False
    """Neighbouring bands sometimes change places."""
    pause: Field | None = None
    """The time that breaks between records also have."""
    heading_rows: bool = False
    """Headings are rows of the table."""
    hierarchy: float = 0
    """The indent of each level of those."""
    sparse: bool = False
    """Most of the text belongs to no record."""
    merged: bool = False
    """What a group shares always stands in a tall cell beside it."""
    footed: bool = False
    """The innermost heading comes after its records, or is the page's footer."""
    together: Callable[[list[Row]], Printed] | None = None
    """Prints a whole group, where records share their lines."""
    opening: Filler = list
    """Comes before each innermost group's records."""
    between: Filler = list
    """Comes after each record."""
    closing: Filler = list
    """Comes after each innermost group's records."""

    @property
    def keyed(self) -> bool:
        """Whether every row has a key, which headings and totals lack."""
        return any(each.kind in ("serial", "code", "date") and not each.blank for each in self.bands[0].fields)

    @property
    def fields(self) -> list[Field]:
        return [each for band in self.bands for each in band.fields if each not in self.grouped_by]
