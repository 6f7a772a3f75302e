"""The order in which a page's blocks are read."""

from itertools import pairwise
from operator import attrgetter

from suchlike.outline.block import Block

_OVERLAP = 2.0  # points by which neighbours may overlap
_IN_ORDER = 0.8  # share of lines that must be drawn straight after the line that they continue
_TAGGED = 0.9  # share of blocks
_BACKWARD = 0.1  # share of the steps from tag to tag that may lead up a column
_DEEPEST = 12  # nested cuts

Strips = list[tuple[float, float]]


def reading_order(blocks: list[Block]) -> list[Block]:
    """By the tags if they are sound. Otherwise the page is cut into bands, and those into columns."""
    pairs = [pair for block in blocks for pair in pairwise(block.lines)]
    in_order = sum(0 <= lower.drawn - upper.drawn - upper.words < 3 for upper, lower in pairs) >= _IN_ORDER * len(pairs)
    ordered = _cut(blocks, in_order, _DEEPEST)
    return _by_tags(ordered) or ordered


def _cut(blocks: list[Block], in_order: bool, depth: int) -> list[Block]:
    if len(blocks) < 2:
        return blocks
    parts = _sections(blocks, in_order) if depth else [blocks]
    if len(parts) == 1 and depth:
        parts = _split(blocks, "x0", "x1")
    if len(parts) > 1:
        return [block for part in parts for block in _cut(part, in_order, depth - 1)]
    by_drawing = in_order and all(block.drawn >= 0 for block in blocks)
    return sorted(blocks, key=attrgetter("drawn") if by_drawing else attrgetter("top", "x0"))


def _split(blocks: list[Block], start: str, end: str) -> list[list[Block]]:
    parts: list[list[Block]] = []
    reach = float("-inf")
    for block in sorted(blocks, key=attrgetter(start)):
        if not parts or getattr(block, start) > reach - _OVERLAP:
            parts.append([])
        parts[-1].append(block)
        reach = max(reach, getattr(block, end))
    return parts


def _sections(blocks: list[Block], in_order: bool) -> list[list[Block]]:
    """Bands that share a gutter are one section of columns, unless the file draws one band and then the next.

    That tells paragraphs that happen to end level from rows of cards, and from headings in the margin.
    """
    sections: list[tuple[list[Block], Strips, int]] = []
    for band in _split(blocks, "top", "bottom"):
        strips = _merged([(block.x0, block.x1) for block in band])
        drawn = [block.drawn for block in band if block.drawn >= 0]
        first, last = min(drawn, default=-1), max(drawn, default=-1)
        while sections and not (in_order and first > sections[-1][2]):
            shared = _merged(strips + sections[-1][1])
            if len(shared) < 2 or len(strips) == 1 == len(sections[-1][1]):
                break
            upper, _, upper_last = sections.pop()
            upper += band
            band, strips, last = upper, shared, max(last, upper_last)
        sections.append((band, strips, last))
    return [band for band, _, _ in sections]


def _merged(strips: Strips) -> Strips:
    merged: Strips = []
    for start, end in sorted(strips):
        if merged and start < merged[-1][1] - _OVERLAP:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _by_tags(ordered: list[Block]) -> list[Block] | None:
    """A block without a tag, such as a table, stays after the block that it follows on the page."""
    tagged = sorted((block for block in ordered if block.tag >= 0), key=attrgetter("tag"))
    if not tagged or len(tagged) < _TAGGED * sum(bool(block.lines) for block in ordered):
        return None
    if sum(later.stands_over(earlier) for earlier, later in pairwise(tagged)) > _BACKWARD * len(tagged):
        return None
    ranks, rank = {}, -1
    for block in ordered:
        ranks[block] = rank = block.tag if block.tag >= 0 else rank
    return sorted(ordered, key=ranks.__getitem__)
