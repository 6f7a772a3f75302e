"""A sample of pages as items, each with its slot and its label."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.layout.columns import Edges
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.survey.survey import Survey
from suchlike.layout.totals import say_total
from suchlike.layout.words import Words
from suchlike.read.page import Page
from suchlike.records.proposing.abreast import columns_of_labels
from suchlike.records.proposing.cells import Cells, Seat, surveyed
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.labelling import find_labels, with_hanging_lines
from suchlike.records.proposing.slots import find_slots, refine_slots
from suchlike.records.proposing.splitting import Splitter
from suchlike.records.proposing.web_cells import marked_up

_LIKE_COLUMNS = 0.4  # likeness of strips below which they are never page columns
_FLOWS = 2
_JUST_OVER_EM = 4.0  # a column's heading may be a blank line or two away; a page's header is further
_RULE_EM = 1.0  # a rule parts lines as a blank line does


class Scan:
    """With `by_cells`, a cell under a heading is one value. Otherwise it is split as any paragraph is."""

    def __init__(self, graph: Graph, cells: Cells | None, *, by_cells: bool, marked: Flags | None = None) -> None:
        """No item crosses the edge of the `marked` words, which come in the order of drawing."""
        self.graph, self._cells, self.by_cells = graph, cells, by_cells
        self.is_web = graph.words.pages[0].from_tree
        drawn = graph.words.drawn
        block = cells.block[drawn] if cells else graph.block[graph.phrases.of]
        block = 2 * block + (0 if marked is None else marked[drawn])
        seated = cells.seats.items() if cells and by_cells else ()
        headed = {2 * number + side for number, seat in seated if seat.heading for side in (0, 1)}
        self.items = Splitter(graph, block, headed).items()
        owners = _owners(self.items)
        find_slots(graph, self.items)
        find_labels(graph, self.items, self.seat, owners)
        self.items = with_hanging_lines(graph, self.items, owners)
        self._owners = _owners(self.items)
        refine_slots(graph, self.items)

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
    def by_line(self) -> dict[int, list[Item]]:
        return {line: list(items) for line, items in groupby(self.items, self.line)}

    @cached_property
    def _totals(self) -> Flags:
        return say_total(self.graph)

    @cached_property
    def space_above(self) -> Floats:
        """For each line, in ems from the baseline before. It is infinite at the top of a page or column."""
        heads = self.graph.lines.first
        before = np.append(-1, heads[:-1])
        space = self.graph.drop(before, heads) + _RULE_EM * (self.graph.rules_between(heads, before) > 0)
        return np.where(np.roll(self.graph.furniture, 1), np.inf, space)

    def drawn(self, item: Item) -> list[int]:
        """Its words' places in the order of drawing."""
        return [word for first, last in item.stretches for word in self.graph.words.drawn[first : last + 1].tolist()]

    def line(self, item: Item) -> int:
        return int(self.graph.lines.of[item.first])

    def page(self, item: Item) -> int:
        return self.graph.words.pages[int(self.graph.words.page[item.first])].number

    def seat(self, item: Item) -> Seat | None:
        cells = self._cells
        return cells.seats.get(int(cells.block[self.graph.words.drawn[item.first]])) if cells else None

    def is_named(self, item: Item) -> bool:
        """By its label, or by its column's heading."""
        return bool(item.label or ((seat := self.seat(item)) and seat.heading))

    def above(self, item: Item) -> Item | None:
        """The item just over it."""
        lower = np.array([item.first])
        upper = self.graph.above[lower]
        return self._owners.get(int(upper[0])) if self.graph.drop(upper, lower)[0] < _JUST_OVER_EM else None

    def prominence(self, item: Item) -> int:
        style = self.graph.words.styles[int(self.graph.words.style[item.first])]
        return round(style.size) * 2 + style.bold

    def is_furniture(self, item: Item) -> bool:
        return bool(self.graph.furniture[self.line(item)]) and self.seat(item) is None

    def says_total(self, item: Item) -> bool:
        return bool(self._totals[self.line(item)])


def _owners(items: list[Item]) -> dict[int, Item]:
    return {word: item for item in items for first, last in item.stretches for word in range(first, last + 1)}


def printed_scans(pages: Sequence[Page], marked: Flags | None = None) -> Iterator[Scan]:
    """With whole cells first. Then with split ones: straight across, and in the likeliest columns."""
    survey = Survey(pages)
    sheet, cells = survey.fragments.sheet, surveyed(survey)
    shifts = sheet.shifts(sheet.landmarks(int(np.bincount(sheet.page).argmax())))
    across = Graph(sheet, shifts)
    yield Scan(across, cells, by_cells=True, marked=marked)
    yield (split := Scan(across, cells, by_cells=False, marked=marked))
    proposals = sorted(Edges(sheet, shifts).proposals(), key=lambda each: -each.likeness)[:_FLOWS]
    flows = [each.columns for each in proposals if each.likeness > _LIKE_COLUMNS]
    if not flows and (labelled := columns_of_labels(across, split.items)):
        flows = [labelled]
    yield from (Scan(Graph(sheet, shifts, each), cells, by_cells=False, marked=marked) for each in flows)


def web_scans(pages: Sequence[Page], markup: bytes, marked: Flags | None = None) -> list[Scan]:
    """With whole cells, if there is a table. Then as the tree's roles part the text."""
    graph = Graph(Sheet(Words.of(pages)))
    plain = Scan(graph, None, by_cells=False, marked=marked)
    cells = marked_up(graph, markup)
    return [Scan(graph, cells, by_cells=True, marked=marked), plain] if cells else [plain]
