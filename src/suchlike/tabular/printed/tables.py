"""Chains of pieces into the grids that the model judges, and into the places of their cells."""

from itertools import chain as flattened

import numpy as np

from suchlike.arrays import Floats
from suchlike.common import Place
from suchlike.read.page import Page
from suchlike.tabular.grids import MARKS, TABLE_MARKS, Grids
from suchlike.tabular.printed.chains import Chain
from suchlike.tabular.printed.pieces import LOOKS
from suchlike.tabular.table import Table


def grids_of(chains: list[Chain]) -> Grids:
    col, row, right, bottom = np.concatenate([places for chain in chains for places in chain.places]).T
    looks = np.concatenate([_looks(chain) for chain in chains])
    marks = np.zeros((len(row), len(MARKS)), np.float32)
    marks[:, list(map(MARKS.index, LOOKS))] = looks
    signatures = (looks @ 2 ** np.arange(len(LOOKS))).astype(np.intp)
    return Grids(
        table=np.repeat(np.arange(len(chains)), [len(chain.texts) for chain in chains]),
        row=row,
        col=col,
        rowspan=bottom - row,
        colspan=right - col,
        texts=list(flattened.from_iterable(chain.texts for chain in chains)),
        marks=marks,
        styles=np.column_stack([signatures & (1 << LOOKS.index("th") | 1 << LOOKS.index("shaded")), signatures]),
        classes=[""],
        cell_classes=np.zeros((len(row), 2), np.intp),
        heights=np.array([chain.height for chain in chains]),
        widths=np.array([chain.width for chain in chains]),
        table_marks=np.zeros((len(chains), len(TABLE_MARKS)), np.float32),
        table_classes=np.zeros(len(chains), np.intp),
    )


def _looks(chain: Chain) -> Floats:
    """What is left of a later piece is body, even where its top row passed for a header."""
    looks = np.concatenate([piece.looks[kept] for piece, kept in zip(chain.pieces, chain.kept, strict=True)])
    looks[len(chain.kept[0]) :, LOOKS.index("th")] = 0
    return looks


def locate(table: Table, chain: Chain) -> None:
    """Give a table the pages and boxes of its pieces and cells."""
    table.boxes = [_placed(piece.page, piece.box[None])[0] for piece in chain.pieces]
    table.page, table.bbox = table.boxes[0][0], table.boxes[0][1:]
    table.caption, table.score = (
        chain.pieces[0].caption,
        round(float(np.mean([each.score for each in chain.pieces])), 2),
    )
    boxes = (_placed(piece.page, piece.boxes[kept]) for piece, kept in zip(chain.pieces, chain.kept, strict=True))
    for cell, box in zip(table.cells, flattened.from_iterable(boxes), strict=True):
        cell.box = box


def _placed(page: Page, boxes: Floats) -> list[Place]:
    shown = page.displayed(boxes.astype(float)).round(1)
    return list(zip([page.number] * len(shown), *shown.T.tolist(), strict=True))
