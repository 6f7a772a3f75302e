"""Documents into their tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from suchlike.arrays import Ints
from suchlike.common import Place
from suchlike.errors import DocumentError
from suchlike.limits import Limits
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.tree import trees
from suchlike.tabular.cell import Cell
from suchlike.tabular.grids import Grids
from suchlike.tabular.markup import Markup
from suchlike.tabular.model import Model, shipped
from suchlike.tabular.placement import TooLargeError, check_room
from suchlike.tabular.recognise import recognise
from suchlike.tabular.table import Table

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

    from suchlike.tabular.printed.chains import Chain


class Found(NamedTuple):
    tables: list[Table]
    total: int  # of all tables, layout ones too


class Read(NamedTuple):
    """A web page's outermost tables, or a PDF's pages."""

    name: str
    tops: "list[LexborNode]"
    pages: list[Page]
    limits: Limits

    @classmethod
    def web(cls, document: Opened) -> Self:
        from suchlike.read.html import outermost_tables

        limits = document.file.limits
        return cls(document.name, outermost_tables(document.read(), document.name, limits), [], limits)


@dataclass(frozen=True, kw_only=True)
class Finder:
    method: str = "model"
    model: Model | None = None
    threshold: float | None = None
    layout: bool = False
    links: bool = False
    box: Place | None = None

    def find(self, documents: list[Read]) -> list[Found]:
        """The tables of each. They take less time together, but the fault of one fails them all."""
        pdfs = self._in_pdfs([each for each in documents if each.pages])
        try:
            both = zip(documents, self._in_pages(documents), strict=True)
        except TooLargeError as error:
            raise DocumentError(f"{documents[0].name} {error}.") from None
        return [next(pdfs) if each.pages else found for each, found in both]

    def printed(self, chains: "list[Chain]", name: str) -> list[Table]:
        """What a PDF prints as a table is data, so only its attribute lines are asked for."""
        if not chains:
            return []
        from suchlike.tabular.printed.tables import grids_of, locate

        tables = list(filter(None, self._recognised(grids_of(chains), -1)[0]))
        for table, chain in zip(tables, chains, strict=True):
            table.source = name
            locate(table, chain)
        return tables

    def _in_pdfs(self, documents: list[Read]) -> Iterator[Found]:
        from suchlike.tabular.printed.search import search

        found = search([each.pages for each in documents], boxed=self.box is not None)
        printed = iter(self.printed([chain for chains in found for chain in chains], ""))
        for document, chains in zip(documents, found, strict=True):
            tables = list(islice(printed, len(chains)))
            for index, table in enumerate(tables):
                table.source, table.index = document.name, index
            yield Found(tables, len(tables))

    def _in_pages(self, pages: list[Read]) -> list[Found]:
        limits = min((page.limits for page in pages), key=lambda each: each.cells)
        by_top, found = self._by_top([top for page in pages for top in page.tops], limits), []
        for page in pages:
            tables = [table for held in islice(by_top, len(page.tops)) for table in held]
            for index, table in enumerate(tables):
                if table:
                    table.source, table.index = page.name, index
            found.append(Found(list(filter(None, tables)), len(tables)))
        return found

    def _by_top(self, tops: "list[LexborNode]", limits: Limits) -> Iterator[list[Table | None]]:
        """For each outermost table: it and all that it holds, with None for those that are not wanted."""
        slots = 0
        for tree in trees(tops):
            markup = Markup(tree, limits=limits)
            check_room(slots := slots + int(markup.grids.heights @ markup.grids.widths), limits.cells, limits)
            tables, cells, numbers = self._recognised(markup.grids, self.threshold)
            for number, held in markup.links(numbers, *("img", "a")[: 1 + self.links]).items():
                cell = cells[numbers.searchsorted(number)]
                cell.text = cell.text or " ".join(link.text for link in held if link.image and link.text)
                cell.links = held * self.links
            for index, caption in markup.captions().items():
                if table := tables[index]:
                    table.caption = caption
            yield from (tables[first:stop] for first, stop in pairwise(markup.top_bounds.tolist()))

    def _recognised(self, grids: Grids, threshold: float | None) -> tuple[list[Table | None], list[Cell], Ints]:
        """Each grid's table if it is wanted; and those tables' cells, with their numbers among all cells."""
        verdicts, likelihood = recognise(grids, self.model or shipped(), self.method, threshold)
        wanted = [self.layout or verdict.kind == "data" for verdict in verdicts]
        chosen = np.flatnonzero(np.array(wanted)[grids.table])
        places = (each[chosen].tolist() for each in (grids.row, grids.col, grids.rowspan, grids.colspan))
        texts = [grids.texts[at] for at in chosen.tolist()]
        cells = list(map(Cell, *places, texts, likelihood[chosen].round(3).tolist()))
        bounds = pairwise(np.searchsorted(grids.table[chosen], np.arange(len(grids) + 1)).tolist())
        shapes = zip(grids.heights.tolist(), grids.widths.tolist(), strict=True)
        tables = [
            Table("", index, kind, round(score, 4), rows, cols, cells[slice(*span)], shape) if wanted[index] else None
            for index, ((kind, score, rows, cols), span, shape) in enumerate(zip(verdicts, bounds, shapes, strict=True))
        ]
        return tables, cells, chosen
