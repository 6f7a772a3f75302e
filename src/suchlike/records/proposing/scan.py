"""A sample of pages as items, each with its slot and its label."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.layout.columns import Columns, Edges
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.survey.survey import Survey
from suchlike.layout.totals import say_total
from suchlike.layout.words import Words
from suchlike.read.page import Page
from suchlike.records.proposing.cells import Cells, Seat, surveyed
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.labelling import find_labels
from suchlike.records.proposing.slots import find_slots, refine_slots
from suchlike.records.proposing.splitting import Splitter

_LIKE_COLUMNS = 0.4  # likeness of strips below which they are never page columns
_FLOWS = 2


class Scan:
    """Of pages read straight across, or in some columns."""

    def __init__(self, graph: Graph, cells: Cells) -> None:
        self.graph, self.cells = graph, cells
        headed = {block for block, seat in cells.seats.items() if seat.heading}
        self.items = Splitter(graph, cells.block[graph.words.drawn], headed).items()
        self._owners = {
            word: item for item in self.items for first, last in item.stretches for word in range(first, last + 1)
        }
        find_slots(graph, self.items)
        find_labels(graph, self.items, cells.seats, self._owners)
        refine_slots(graph, self.items)

    @classmethod
    def of(cls, pages: Sequence[Page], *, printed: bool, marked: Flags | None = None) -> Self:
        """No item crosses the edge of the `marked` words. The survey knows only printed pages."""
        survey = Survey(pages) if printed else None
        sheet = survey.fragments.sheet if survey else Sheet(Words.of(pages))
        fullest = int(np.bincount(sheet.page).argmax())
        graph = Graph(sheet, sheet.shifts(sheet.landmarks(fullest)) if printed else None)
        cells = surveyed(survey) if survey else Cells(graph.block[graph.phrases.of][np.argsort(graph.words.drawn)])
        if marked is not None:
            seats = {2 * block + side: seat for block, seat in cells.seats.items() for side in (0, 1)}
            cells = Cells(2 * cells.block + marked, seats)
        return cls(graph, cells)

    def in_columns(self) -> list["Scan"]:
        """The same pages, read in each of the likeliest sets of columns."""
        sheet, shifts = self.graph.sheet, self.graph.shifts
        proposals = sorted(Edges(sheet, shifts).proposals(), key=lambda each: -each.likeness)[:_FLOWS]
        flows: list[Columns] = [each.columns for each in proposals if each.likeness > _LIKE_COLUMNS]
        return [Scan(Graph(sheet, shifts, columns), self.cells) for columns in flows]

    @cached_property
    def values(self) -> list[Item]:
        """Without running headers and footers."""
        return [item for item in self.items if item.is_value and not self.is_furniture(item)]

    @cached_property
    def by_slot(self) -> dict[object, list[Item]]:
        slots = defaultdict(list)
        for item in self.items:
            if item.is_value:
                slots[item.slot].append(item)
        return slots

    @cached_property
    def _totals(self) -> Flags:
        return say_total(self.graph)

    @cached_property
    def space_above(self) -> Floats:
        """For each line, in ems from the baseline before. It is infinite at the top of a page or column."""
        heads = self.graph.lines.first
        space = self.graph.drop(np.append(-1, heads[:-1]), heads)
        return np.where(np.roll(self.graph.furniture, 1), np.inf, space)

    def line(self, item: Item) -> int:
        return int(self.graph.lines.of[item.first])

    def page(self, item: Item) -> int:
        return self.graph.words.pages[int(self.graph.words.page[item.first])].number

    def seat(self, item: Item) -> Seat | None:
        return self.cells.seats.get(item.block)

    def above(self, item: Item) -> Item | None:
        return self._owners.get(int(self.graph.above[item.first]))

    def prominence(self, item: Item) -> int:
        style = self.graph.words.styles[int(self.graph.words.style[item.first])]
        return round(style.size) * 2 + style.bold

    def is_furniture(self, item: Item) -> bool:
        return bool(self.graph.furniture[self.line(item)]) and self.seat(item) is None

    def says_total(self, item: Item) -> bool:
        return bool(self._totals[self.line(item)])
