"""The tables of a document, set among the lines of its leaves."""

from suchlike.outline.element import Element
from suchlike.outline.leaves import Leaf
from suchlike.tabular.find import Finder
from suchlike.tabular.printed.chains import chains
from suchlike.tabular.table import Table


def set_tables(documents: list[list[Leaf]], names: list[str]) -> None:
    """Give each leaf its tables, and mark the lines that turn out to belong to one."""
    found = [
        (name, chain)
        for name, leaves in zip(names, documents, strict=True)
        for chain in chains(piece for leaf in leaves for piece, _ in leaf.pieces)
    ]
    homes = {
        id(piece): (leaf, number, block)
        for leaves in documents
        for leaf in leaves
        for number, (piece, block) in enumerate(leaf.pieces)
    }
    for (name, chain), table in zip(found, Finder().printed([chain for _, chain in found], ""), strict=True):
        table.source, table.caption = name, ""  # the caption's lines may yet prove to be a heading
        for piece in chain.pieces:
            leaf, number, block = homes[id(piece)]
            leaf.floats.append(block)
            leaf.tabled.update(line for line in leaf.lines if line.piece == number)
            _link_cells(table, leaf)
            if piece is chain.pieces[0]:
                block.element = Element("table", table.boxes, table=table)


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
