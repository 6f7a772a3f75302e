"""A document into its tables."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from suchlike.errors import DocumentError
from suchlike.read.html import read_html
from suchlike.read.looks import hidden_classes
from suchlike.read.source import Opened, Source
from suchlike.read.tree import Tree
from suchlike.tabular.cell import Cell
from suchlike.tabular.markup import Markup
from suchlike.tabular.model import Model, shipped
from suchlike.tabular.placement import TooLargeError
from suchlike.tabular.recognise import recognise
from suchlike.tabular.table import Table

OUTERMOST = "table:not(table table)"


class Found(NamedTuple):
    name: str
    tables: list[Table]
    count: int  # type: ignore[assignment]  # of all tables, layout ones too


def find_tables(
    source: Source,
    *,
    method: str = "model",
    model: Model | None = None,
    threshold: float | None = None,
    layout: bool = False,
    links: bool = False,
) -> Found:
    document = Opened.of(source)
    page = read_html(document)
    if not (tops := page.css(OUTERMOST)):
        return Found(document.name, [], 0)
    try:
        markup = Markup(Tree(tops, hidden_classes(page)))
    except TooLargeError as error:
        raise DocumentError(f"{document.name} {error}.") from None
    grids = markup.grids
    verdicts, likelihood = recognise(grids, model or shipped(), method, threshold)
    wanted = np.array([layout or verdict.kind == "data" for verdict in verdicts])
    if not wanted.any():
        return Found(document.name, [], len(grids))
    chosen = np.flatnonzero(wanted[grids.table])
    places = (each[chosen].tolist() for each in (grids.row, grids.col, grids.rowspan, grids.colspan))
    texts = map(grids.texts.__getitem__, chosen.tolist())
    cells = list(map(Cell, *places, texts, likelihood[chosen].round(3).tolist()))
    for at, held in markup.links(chosen, *("img", "a")[: 1 + links]).items():
        cell = cells[chosen.searchsorted(at)]
        cell.text = cell.text or " ".join(link.text for link in held if link.image and link.text)
        cell.links = held * links
    captions = markup.captions()
    bounds = pairwise(np.searchsorted(grids.table[chosen], np.arange(len(grids) + 1)).tolist())
    shapes = zip(grids.heights.tolist(), grids.widths.tolist(), strict=True)
    tables = [
        Table(
            document.name, index, kind, round(score, 4), rows, cols, cells[slice(*span)], shape, captions.get(index, "")
        )
        for index, ((kind, score, rows, cols), span, shape) in enumerate(zip(verdicts, bounds, shapes, strict=True))
        if wanted[index]
    ]
    return Found(document.name, tables, len(grids))
