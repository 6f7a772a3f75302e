"""A logical document as shapes to draw over its pages: tables, reading order and the heading tree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from suchlike.common import Place
from suchlike.escaping import escaped
from suchlike.outline.element import Element, walk

_INDENT = 5.0  # points from each level's stem to the next
_TREE_X = 12.0  # points from the page's left edge to the first stem


def outline_layers(elements: list[Element]) -> dict[int, str]:
    """For each page, its SVG. The name of a layer is the class of its shapes."""
    drawn: defaultdict[int, str] = defaultdict(str)
    for page, shape in (*_tables(elements), *_reading_order(elements), *_headings(elements)):
        drawn[page] += shape
    return drawn


def heading_tree(elements: list[Element]) -> str:
    return "".join(
        f'<p style="--level:{each.level}"><strong>h{each.level}</strong> {escaped(each.text)}</p>'
        for each in elements
        if each.type == "heading"
    )


def _tables(elements: list[Element]) -> Iterator[tuple[int, str]]:
    for table in (element.table for element in elements if element.table):
        for place in table.boxes:
            yield place[0], f'<path class="tables" d="{_outline(place, 3)}"/>'
        cells: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for cell, role in zip(table.cells, table.roles, strict=True):
            if cell.box:
                cells[cell.box[0], role].append(_outline(cell.box, 0.5))
        for (page, role), outlines in cells.items():
            yield page, f'<path class="tables {role}" d="{"".join(outlines)}"/>'


def _reading_order(elements: list[Element]) -> Iterator[tuple[int, str]]:
    """The parts of a rejoined paragraph have one number."""
    corners: defaultdict[int, list[str]] = defaultdict(list)
    read = (element for element in walk(elements) if element.type not in ("list", "contents", "textless"))
    for number, element in enumerate(read, 1):
        for place in element.boxes:
            page, x0, top, x1, bottom = place
            corners[page].append(f"{(x0 + x1) / 2:.1f},{(top + bottom) / 2:.1f}")
            yield page, f'<path class="flow part" d="{_outline(place, 1)}"/>'
            yield page, f'<text class="flow" x="{x1 + 3:.1f}" y="{top + 5:.1f}">{number}</text>'
    for page, points in corners.items():
        yield page, f'<path class="flow" d="M{" ".join(points)}"/>'


def _headings(elements: Iterable[Element]) -> Iterator[tuple[int, str]]:
    """A branch leads to each heading from the one over it, which may be on an earlier page."""
    over: list[Element] = []
    for heading in (element for element in elements if element.type == "heading"):
        over = [each for each in over if each.level < heading.level]
        page, x0, top, _, bottom = place = heading.boxes[0]
        y, branch = (top + bottom) / 2, f"M{_TREE_X + _INDENT * heading.level:.1f},{(top + bottom) / 2:.1f}"
        if over:
            start = sum(over[-1].bbox[1::2]) / 2 if over[-1].page == page else 0
            branch = f"M{_TREE_X + _INDENT * over[-1].level:.1f},{start:.1f}V{y:.1f}"
        yield page, f'<path class="headings" d="{branch}H{x0 - 2:.1f}{_outline(place, 2)}"/>'
        yield page, f'<text class="headings" x="{x0 - 4:.1f}" y="{y - 2:.1f}">h{heading.level}</text>'
        over.append(heading)


def _outline(place: Place, margin: float) -> str:
    _, x0, top, x1, bottom = place
    return f"M{x0 - margin:.1f},{top - margin:.1f}H{x1 + margin:.1f}V{bottom + margin:.1f}H{x0 - margin:.1f}z"
