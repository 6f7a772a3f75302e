"""What the page survey knows of each word: its cell or paragraph, and its place in a table."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Ints
from suchlike.layout.survey.survey import Survey
from suchlike.tabular.find import Finder
from suchlike.tabular.printed.chains import Chain, chains
from suchlike.tabular.printed.pieces import find_pieces
from suchlike.tabular.printed.regions import find_cells
from suchlike.tabular.table import Table


class Seat(NamedTuple):
    """A cell's place. Tables with the same columns are of one family, wherever they stand."""

    family: int
    table: int
    row: int
    col: int
    is_heading: bool
    heading: str  # of its column


@dataclass(frozen=True)
class Cells:
    block: Ints  # for each word, in the order of drawing
    seats: dict[int, Seat]  # for each block that is a cell


@dataclass
class _Family:
    chain: Chain
    headings: list[str]


def surveyed(survey: Survey) -> Cells:
    fragments = survey.fragments
    found = list(chains(find_pieces(survey)))
    blocks = find_cells(survey, [np.flatnonzero(~fragments.typed_rule)])
    middles = (fragments.boxes[:, :2] + fragments.boxes[:, 2:]) / 2
    seats: dict[int, Seat] = {}
    families: list[_Family] = []
    for number, (chain, table) in enumerate(zip(found, Finder().printed(found, ""), strict=True)):
        family, cells = _family(families, chain, column_headings(table)), iter(table.cells)
        for piece, kept in zip(chain.pieces, chain.kept, strict=True):
            own = dict(zip(kept.tolist(), cells, strict=False))
            points = middles[piece.members]
            for at, box in enumerate(piece.boxes):
                block = len(fragments) + len(seats)
                blocks[piece.members[((points >= box[:2]) & (points <= box[2:])).all(axis=1)]] = block
                if cell := own.get(at):
                    heads = cell.row in table.attribute_rows
                    seats[block] = Seat(family, number, cell.row, cell.col, heads, families[family].headings[cell.col])
                else:  # a repeated header, or the rest of a row that a page break split
                    seats[block] = Seat(family, number, -1, 0, True, "")
    by_word = np.empty(len(fragments.sheet.words), np.intp)
    by_word[fragments.sheet.words.drawn] = blocks[fragments.runs.of]
    return Cells(by_word, seats)


def column_headings(table: Table) -> list[str]:
    """For each column, its topmost attribute rows from the outermost. A title over all columns names none."""
    rows = [row for at, row in enumerate(table.attribute_rows) if row == table.attribute_rows[0] + at]
    cells = [cell for cell in table.cells if cell.row in rows and cell.colspan < table.shape[1]]
    return [
        " ".join(cell.text for cell in cells if cell.col <= col < cell.col + cell.colspan)
        for col in range(table.shape[1])
    ]


def _family(families: list[_Family], chain: Chain, headings: list[str]) -> int:
    """A table without headings takes those of the last one whose columns it shares."""
    for number, family in reversed(list(enumerate(families))):
        if family.chain.width == chain.width:
            headed = any(headings) and any(family.headings)
            if headings == family.headings if headed else _same_columns(family.chain, chain):
                family.headings = headings if any(headings) else family.headings
                return number
    families.append(_Family(chain, headings))
    return len(families) - 1


def _same_columns(one: Chain, other: Chain) -> bool:
    first, second = (max(chain.pieces, key=lambda piece: piece.shape[1]) for chain in (one, other))
    return bool((first.cuts.searchsorted(second.middles) == np.arange(one.width)).all())
