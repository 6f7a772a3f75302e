"""The known answers: pieces of text, and the tables that they make up."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from training.pages.ink import LEADER, Box, Line


class Piece(NamedTuple):
    """One line of one block or cell. A marker, page number or currency sign set off by a tab is a piece of its own."""

    box: Box
    """x0, top, x1, bottom in points from the top left."""
    text: str
    role: str
    """One of text, table, figure, heading, caption, note and furniture."""
    block: int
    table: int
    """From 0. Outside tables it is -1, as are `row` and `col`, and the spans are 0."""
    row: int
    col: int
    rowspan: int
    colspan: int
    header: bool


def pieces_of(lines: Iterable[Line]) -> list[Piece]:
    tables = {-1: -1}
    pieces = []
    for line in lines:
        if (tag := line.tag) is not LEADER:
            text = "".join([run.text for run in line.runs]).replace("\xa0", " ")
            table = tables.setdefault(tag.table, len(tables) - 1)
            pieces.append(Piece(line.box, text, tag.role, tag.block, table, *tag[3:]))
    return pieces


def tables_of(pieces: Iterable[Piece]) -> list[dict[str, Any]]:
    """The tables in the format of the ICDAR 2013 corpus."""
    tables: dict[int, dict[tuple[int, int], list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        if piece.table >= 0:
            tables[piece.table][piece.row, piece.col].append(piece)
    return [_table([cells[place] for place in sorted(cells)]) for cells in tables.values()]


def _table(cells: list[list[Piece]]) -> dict[str, Any]:
    x0, top, x1, bottom = zip(*(piece.box for cell in cells for piece in cell), strict=True)
    return {
        "page": 1,
        "bbox": [round(edge, 1) for edge in (min(x0), min(top), max(x1), max(bottom))],
        "cells": [
            {name: getattr(cell[0], name) for name in ("row", "col", "rowspan", "colspan")}
            | {"text": " ".join(piece.text for piece in cell)}
            for cell in cells
        ],
    }
