"""The cells of a web page's tables, found again among its words."""

from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

import numpy as np

from suchlike.errors import DocumentError
from suchlike.layout.graph import Graph
from suchlike.layout.spelling import squeeze
from suchlike.read.source import Opened
from suchlike.records.proposing.cells import Cells, Seat, column_headings
from suchlike.tabular.cell import Cell
from suchlike.tabular.find import Finder, Read
from suchlike.tabular.table import Table


def marked_up(graph: Graph, markup: bytes) -> Cells | None:
    """Only data tables with column headings count: in any other, a cell may be a whole card."""
    try:
        (found,) = Finder(links=True).find([Read.web(Opened.of(markup))])
    except DocumentError:
        return None
    tables = [table for table in found.tables if table.attribute_rows]
    blocks = np.empty(len(graph), np.intp)
    blocks[graph.words.drawn] = graph.block[graph.phrases.of]
    text = _Text([squeeze(word) for page in graph.words.pages for word in page.texts])
    seats: dict[int, Seat] = {}
    families: dict[tuple[str, ...], int] = {}
    for number, table in enumerate(tables):
        headings = column_headings(table)
        family = families.setdefault(tuple(headings), len(families))
        for cell, words in text.claim(table):
            blocks[words] = block = len(graph) + len(seats)
            heads = cell.row in table.attribute_rows
            seats[block] = Seat(family, number, cell.row, cell.col, heads, headings[cell.col])
    return Cells(blocks, seats) if seats else None


class _Text:
    def __init__(self, words: list[str]) -> None:
        self._whole = "".join(words)
        self._words = {offset: word for word, offset in enumerate(accumulate(map(len, words), initial=0))}
        self._claimed: set[int] = set()

    def claim(self, table: Table) -> Iterator[tuple[Cell, slice]]:
        """The words of each cell whose row is on these pages."""
        for _, row in groupby(filter(_is_printed, table.cells), attrgetter("row")):
            cells = list(row)
            if bounds := self._free([squeeze(cell.text) for cell in cells]):
                self._claimed.update(range(bounds[0], bounds[-1]))
                yield from zip(cells, (slice(*each) for each in pairwise(bounds)), strict=True)

    def _free(self, texts: list[str]) -> list[int]:
        """The words at which the texts start and end, in the first place that no other row has."""
        wanted, at = "".join(texts), -1
        while (at := self._whole.find(wanted, at + 1)) >= 0:
            bounds = [self._words.get(offset, -1) for offset in accumulate(map(len, texts), initial=at)]
            if min(bounds) >= 0 and bounds[0] not in self._claimed:
                return bounds
        return []


def _is_printed(cell: Cell) -> bool:
    """A cell with only pictures has their descriptions as its text."""
    return squeeze(cell.text) != squeeze("".join(link.text for link in cell.links if link.image))
