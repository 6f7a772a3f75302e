"""Pages into elements: the steps of conversion, in order."""

from collections import Counter
from collections.abc import Sequence

from suchlike.layout.wrapping import Joiner
from suchlike.outline.attachments import link_footnotes, with_captions, without_repeats
from suchlike.outline.block import Block
from suchlike.outline.element import Element
from suchlike.outline.flow import rejoined
from suchlike.outline.furniture import drop_logos, find_furniture
from suchlike.outline.headings import find_headings
from suchlike.outline.leaves import Leaf, Pages, gather_leaves
from suchlike.outline.lines import is_fixed_width
from suchlike.outline.lists import nested
from suchlike.outline.order import reading_order
from suchlike.outline.paragraphs import find_blocks, usual_leadings
from suchlike.outline.roles import assign_roles
from suchlike.outline.tables import set_tables
from suchlike.outline.text import joiner_for, spans_of
from suchlike.read.bookmarks import Bookmark
from suchlike.read.page import Style

_PROSE_WORDS = 6  # in a line


def outlines(pdfs: Sequence[tuple[str, Pages, list[Bookmark]]]) -> list[list[Element]]:
    """The elements of each PDF, given its name, pages and bookmarks. They are the same if it comes alone."""
    documents = gather_leaves([pages for _, pages, _ in pdfs])
    set_tables(documents, [name for name, _, _ in pdfs])
    return [_outline(leaves, bookmarks) for leaves, (_, _, bookmarks) in zip(documents, pdfs, strict=True)]


def _outline(leaves: list[Leaf], bookmarks: list[Bookmark]) -> list[Element]:
    by_number, body = {leaf.number: leaf for leaf in leaves}, _body_style(leaves)
    dropped = find_furniture(leaves, body).union(*(leaf.tabled for leaf in leaves))
    drop_logos(leaves)
    leadings, typewritten = usual_leadings(leaves), is_fixed_width(body)
    blocks: list[Block] = []
    for leaf in leaves:
        ordered = reading_order(find_blocks(leaf, dropped, leadings) + leaf.floats)
        assign_roles(ordered, body, typewritten=typewritten)
        blocks += ordered
        if not leaf.has_text:
            blocks.append(Block(leaf.number, 0, 0, leaf.width, leaf.height, type="textless"))
    find_headings(blocks, by_number, bookmarks, body)
    joiner = joiner_for(blocks)
    flow = rejoined(without_repeats(blocks))
    pairs = [(block, block.element or _element(block, by_number, joiner, typewritten=typewritten)) for block in flow]
    elements = nested(with_captions(pairs))
    link_footnotes(elements)
    for index, table in enumerate(element.table for element in elements if element.table):
        table.index = index
    return elements


def _body_style(leaves: list[Leaf]) -> Style:
    """The commonest style. Cells, and lines that may be headings, decide only where there is next to no prose."""
    counts = Counter[Style]()
    for leaf in leaves:
        counts.update(leaf.table_styles)
        for line in leaf.lines:
            counts[line.style] += len(line.text) if line.words >= _PROSE_WORDS and not line.style.bold else line.words
    return counts.most_common(1)[0][0] if counts else Style("", 10, False, False, 0)


def _element(block: Block, leaves: dict[int, Leaf], joiner: Joiner, *, typewritten: bool) -> Element:
    boxes = [leaves[part.page].place(part.x0, part.top, part.x1, part.bottom) for part in (block, *block.rest)]
    spans = spans_of(block, joiner, typewritten=typewritten) if block.lines else []
    return Element(block.type, boxes, spans, block.level, block.marker.strip())
