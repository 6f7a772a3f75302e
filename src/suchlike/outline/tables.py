"""The tables of a document, set among the lines of its leaves."""

from suchlike.outline.element import Element
from suchlike.outline.leaves import Leaf, Leaves
from suchlike.outline.line import Line
from suchlike.tabular.find import Finder
from suchlike.tabular.printed.chains import chains
from suchlike.tabular.table import Table


def set_tables(leaves: Leaves, name: str) -> set[Line]:
    """Give each leaf its tables. Returns the lines that turned out to belong to one."""
    found = list(chains(piece for piece, _ in leaves.pieces))
    numbers = {id(piece): number for number, (piece, _) in enumerate(leaves.pieces)}
    taken: set[Line] = set()
    for chain, table in zip(found, Finder().printed(found, name), strict=True):
        table.caption = ""  # its lines may yet prove to be a heading
        for piece in chain.pieces:
            number, leaf = numbers[id(piece)], leaves.by_number[piece.page.number]
            block = leaves.pieces[number][1]
            leaf.floats.append(block)
            taken.update(line for line in leaf.lines if line.piece == number)
            _link_cells(table, leaf)
            if piece is chain.pieces[0]:
                block.element = Element("table", table.boxes, table=table)
    return taken


def _link_cells(table: Table, leaf: Leaf) -> None:
    if not leaf.cell_links:
        return
    cells = [(cell, cell.box) for cell in table.cells if cell.box and cell.box[0] == leaf.number]
    for (_, x0, top, x1, bottom), link in leaf.cell_links:
        x, y = (x0 + x1) / 2, (top + bottom) / 2
        for cell, box in cells:
            if box[2] < y < box[4] and box[1] < x < box[3]:
                cell.links += (link,)
                break
