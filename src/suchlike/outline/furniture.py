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
_SURE = 2.0  # log odds at which the network's word is enough
_NUMBER = re.compile(r"\d{1,6}")
_FOLIO = r"(?:(?:[A-Z]{1,2} ?[-–.] ?)?\d{1,4}(?:[-–]\d{1,3})?|(?-i:[ivx]{1,6}))"
_PAGE = r"(?:page|p\.|seite|página|pagina|strona|стр\.?)"
_PAGE_NUMBER = re.compile(rf"[-–—\[( ]*(?:{_PAGE}[ |:]*)?{_FOLIO}(?: ?(?:/|of|von|de|sur) ?\d+)?[-–—\]) ]*", re.I)
_NUMBERED = re.compile(rf"^\d{{1,4}} | \d{{1,4}}$|\b{_PAGE}[ |]*\d", re.IGNORECASE)

Key = tuple[bool, int, tuple[str, ...]]
Depths = dict[int, float]  # by page: how far from the edge a line stands
Row = tuple[float, float, Line | None]


def find_furniture(leaves: list[Leaf], body: Style) -> set[Line]:
    margins = [(leaf, top, _edge(leaf, top=top)) for leaf in leaves for top in (True, False)]
    places: defaultdict[Key, Depths] = defaultdict(dict)
    alike: dict[Line, list[Depths]] = {}
    for leaf, top, rows in margins:
        for depth, _, line in rows:
            if line:
                alike[line] = [places[key] for key in _keys(line, top=top)]
                for depths in alike[line]:
                    depths.setdefault(leaf.number, depth)
    found = {line for leaf, _, rows in margins for line in _peeled(leaf, rows, alike, body, len(leaves))}
    has_body = len(found) < sum(len(leaf.lines) + len(leaf.floats) for leaf in leaves)
    return found if has_body else set()


def _peeled(leaf: Leaf, rows: list[Row], alike: dict[Line, list[Depths]], body: Style, pages: int) -> Iterator[Line]:
    """From the edge inwards, until the body starts. A line that is in any doubt must be set off from the body."""
    waiting: list[Line] = []
    reach = 0.0
    for depth, inner, line in rows:
        if waiting and depth - reach > _SET_OFF_EM * waiting[-1].style.size:
            yield from waiting
            waiting = []
        if line is None:
            return
        repeats = [depths for depths in alike[line] if _recurs(depths, leaf.number, depth)]
        outer, large = depth < _OUTER * leaf.height, line.style.size > _LARGE * body.size
        if repeats and not CAPTION.match(line.text):
            usual = outer and max(map(len, repeats)) >= _PAGE_SHARE * pages
            if not _is_news(line, repeats, usual=usual, large=large):
                if _marked(line):
                    yield line
                else:
                    waiting.append(line)
        elif _looks_running(line, outer=outer, large=large):
            waiting.append(line)
        elif depth >= reach:
            return
        reach = max(reach, inner)


def _is_news(line: Line, repeats: list[Depths], *, usual: bool, large: bool) -> bool:
    """Whether a line that later pages repeat is worth keeping once, as a title or the name of a section is."""
    if _PAGE_NUMBER.fullmatch(line.text) or any(line.page - back in each for each in repeats for back in (1, 2)):
        return False
    running = usual and (line.furniture_odds > -_SURE or _NUMBERED.search(line.text))
    return large or not (running or _marked(line))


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


def _edge(leaf: Leaf, *, top: bool) -> list[Row]:
    """How far from the edge each line of a margin starts and ends, in order. None stands for the body."""
    rows: list[Row] = []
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


def _recurs(depths: Depths, page: int, depth: float) -> bool:
    return any(
        abs(depths[other] - depth) < _LEVEL for other in (page - 2, page - 1, page + 1, page + 2) if other in depths
    )


def _marked(line: Line) -> bool:
    return line.tag == ARTIFACT or line.furniture_odds > 0


def _looks_running(line: Line, *, outer: bool, large: bool) -> bool:
    """A line that no page nearby repeats must be a page number, or be marked as furniture by the file itself."""
    if _PAGE_NUMBER.fullmatch(line.text):
        return (outer and not large) or _marked(line)
    if large or line.spans[0].look.rise or CAPTION.match(line.text):
        return False
    return outer and line.tag == ARTIFACT
