"""Running headers, footers and page numbers. They are dropped, so it takes more proof than to flag them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from suchlike.outline.block import Block
from suchlike.outline.leaves import Leaf
from suchlike.outline.line import Line
from suchlike.outline.markers import CAPTION
from suchlike.read.page import Style
from suchlike.read.tags import ARTIFACT

_MARGIN = 0.2  # share of the page's height, at the top and at the bottom, in which furniture is sought
_OUTER = 0.1  # the share that text of the body hardly enters
_SET_OFF_EM = 0.5  # of white between furniture and the body
_LEVEL = 4.0  # points by which a line may move from page to page
_LARGE = 1.2  # times the size of the body: a title, even if later pages repeat it
_PAGE_SHARE = 0.3  # a line on fewer of the pages may name their section
_NUMBER = re.compile(r"\d{1,6}")
_FOLIO = r"(?:(?:[A-Z]{1,2} ?[-–.] ?)?\d{1,4}(?:[-–]\d{1,3})?|(?-i:[ivx]{1,6}))"
_PAGE = r"(?:page|p\.|seite|página|pagina|strona|стр\.?)"
_PAGE_NUMBER = re.compile(rf"[-–—\[( ]*(?:{_PAGE}[ |:]*)?{_FOLIO}(?: ?(?:/|of|von|de|sur) ?\d+)?[-–—\]) ]*", re.I)
_NUMBERED = re.compile(rf"^\d{{1,4}} | \d{{1,4}}$|\b{_PAGE}[ |]*\d", re.IGNORECASE)

Key = tuple[bool, int, tuple[str, ...]]


def find_furniture(leaves: list[Leaf], body: Style) -> set[Line]:
    edges = [(leaf, top, _edge(leaf, top=top)) for leaf in leaves for top in (True, False)]
    places: defaultdict[Key, dict[int, float]] = defaultdict(dict)
    keys = {line: list(_keys(line, top=top)) for _, top, rows in edges for _, _, line in rows if line}
    for leaf, _, rows in edges:
        for depth, _, line in rows:
            for key in keys[line] if line else ():
                places[key].setdefault(leaf.number, depth)

    furniture: set[Line] = set()
    for leaf, _, rows in edges:
        waiting: list[Line] = []
        reach = 0.0
        for depth, inner, line in rows:
            if waiting and depth - reach > _SET_OFF_EM * waiting[-1].style.size:
                furniture.update(waiting)
                waiting = []
            if line is None:
                break
            pages = [places[key] for key in keys[line] if _recurs(places[key], leaf.number, depth)]
            outer, large = depth < _OUTER * leaf.height, line.style.size > _LARGE * body.size
            if pages and not CAPTION.match(line.text):
                first = all(next(iter(each)) == leaf.number for each in pages)
                usual = outer and max(map(len, pages)) >= _PAGE_SHARE * len(leaves)
                if not first or _PAGE_NUMBER.fullmatch(line.text) or (not large and (usual or _marked(line))):
                    waiting.append(line)
            elif not large and _looks_running(line, outer=outer):
                waiting.append(line)
            elif depth >= reach:
                break
            reach = max(reach, inner)
    return furniture


def drop_logos(leaves: list[Leaf]) -> None:
    """Take away the figures without text that several pages have in the same place of a margin."""
    places = {
        block: tuple(map(round, (block.x0, block.top, block.x1, block.bottom)))
        for leaf in leaves
        for block in leaf.floats
        if block.type == "figure" and block.element and not block.element.spans
        if min(block.bottom, leaf.height - block.top) < _MARGIN * leaf.height
    }
    counts = Counter(places.values())
    for leaf in leaves:
        leaf.floats = [block for block in leaf.floats if block not in places or counts[places[block]] < 2]


def _edge(leaf: Leaf, *, top: bool) -> list[tuple[float, float, Line | None]]:
    """How far from the edge each line of a margin starts and ends, in order. None stands for the body."""
    rows: list[tuple[float, float, Line | None]] = []
    body = leaf.height
    printed: list[Line | Block] = [*leaf.lines, *(block for block in leaf.floats if block.type == "table")]
    for each in printed:
        depth = each.top if top else leaf.height - each.bottom
        if isinstance(each, Line) and depth < _MARGIN * leaf.height:
            rows.append((depth, depth + each.bottom - each.top, each))
        elif depth < body:
            body = depth
    return sorted([*rows, (body, body, None)], key=lambda row: row[0])


def _keys(line: Line, *, top: bool) -> Iterator[Key]:
    """Equal for lines of the same words, in any order, apart from a number that keeps step with the page's."""
    words = line.text.split()
    yield top, 0, tuple(sorted(words))
    numbers = _NUMBER.findall(line.text)
    masked = tuple(sorted(_NUMBER.sub("0", line.text).split())) if numbers else ()
    for number in {*numbers[:2], *numbers[-2:]}:
        yield top, int(number) - line.page, masked


def _recurs(depths: dict[int, float], page: int, depth: float) -> bool:
    return any(
        abs(depths[other] - depth) < _LEVEL for other in (page - 2, page - 1, page + 1, page + 2) if other in depths
    )


def _marked(line: Line) -> bool:
    return line.tag == ARTIFACT or line.furniture_odds > 0


def _looks_running(line: Line, *, outer: bool) -> bool:
    """For a line that no page nearby repeats."""
    if _PAGE_NUMBER.fullmatch(line.text):
        return outer or _marked(line)
    if line.spans[0].look.rise or CAPTION.match(line.text):
        return False
    return outer and (_marked(line) or (line.gapped and bool(_NUMBERED.search(line.text))))
