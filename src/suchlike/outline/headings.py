"""Which blocks are headings, and of what level."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from suchlike.layout.spelling import squeeze
from suchlike.outline.block import Block
from suchlike.outline.leaves import Leaf
from suchlike.outline.markers import ORDINAL, SECTION, ends_sentence, section_depth
from suchlike.read.bookmarks import Bookmark
from suchlike.read.page import Style

_MOST_LINES = 4
_MOST_CHARACTERS = 200
_LARGER = 1.08  # times the size of the body: one point more than 12
_SOUND = 0.5  # share of the bookmarks that must be found on their pages
_SERIES = 3  # so many in one look with nothing between them are a list of names
_DEEPEST = 6


class _Rank(NamedTuple):
    """Of two headings, the greater stands over the other."""

    size: float
    shallow: int
    bold: bool
    capitals: bool
    roman: bool


def find_headings(blocks: list[Block], leaves: Mapping[int, Leaf], bookmarks: list[Bookmark], body: Style) -> None:
    possible = [block for block in blocks if _could_head(block)]
    tagged = {
        block: level for block in possible if block.tag >= 0 and (level := leaves[block.page].tags[block.tag].level)
    }
    declared = _bookmarked(possible, [each for each in bookmarks if each.page in leaves]) | tagged
    over_prose = {block for block, following in pairwise(blocks) if _introduces(block, following)}
    scores = {block: _score(block, body) + (block in over_prose) for block in possible}
    # A look that heads text elsewhere speaks for a doubtful block, and one that seldom does speaks against it.
    by_look: defaultdict[tuple[Style, bool], list[bool]] = defaultdict(list)
    for block, score in scores.items():
        by_look[_look(block)].append(block in declared or score > 0)
    shares = {look: (sum(votes) + 1) / (len(votes) + 2) for look, votes in by_look.items()}
    chosen = {block for block, score in scores.items() if score + 3 * (shares[_look(block)] - 0.5) > 0}
    chosen -= _in_series(blocks, chosen)
    headings = [block for block in possible if block in chosen or block in declared]
    _assign_levels(headings, declared)


def _could_head(block: Block) -> bool:
    if block.type != "paragraph" and not (block.type == "item" and ORDINAL.match(block.marker + "x")):
        return False
    short = len(block.lines) <= _MOST_LINES and len(block.text) <= _MOST_CHARACTERS
    return short and sum(map(str.isalpha, block.text[:40])) > 1


def _introduces(block: Block, following: Block) -> bool:
    prose = following.type == "paragraph" and len(following.lines) > 1
    return prose and bool(block.lines) and block.style != following.style


def _look(block: Block) -> tuple[Style, bool]:
    return block.style, all(line.uniform for line in block.lines)


def _score(block: Block, body: Style) -> float:
    """Positive for a heading. Each term is in the units of the network's log odds."""
    (style, uniform), text, first = _look(block), block.text, block.lines[0]
    ratio, depth = style.size / body.size, section_depth(text)
    odds = max(line.heading_odds for line in block.lines)
    stands_out = [
        4.0 * (ratio > _LARGER) + 2.0 * (ratio > _LARGER**3),
        4.0 * (style.bold and not body.bold),
        2.0 * (style.italic and not body.italic),
        2.0 * (style.colour != body.colour and not first.spans[-1].look.link),
        1.0 * (style.font != body.font),
        1.5 * text.isupper(),
    ]
    score = min(sum(stands_out), 7) * (uniform or ratio > _LARGER) - 3 + max(-3, min(odds / 2, 2))
    score += 2.5 * (depth > 1) + 1.0 * (depth == 1)
    score -= 3.5 * (ends_sentence(text) and text[-1] != "?") + 4.0 * (text[-1] in ",;") + 1.5 * (text[-1] == ":")
    score -= 3.0 * text[0].islower() + 2.0 * (ratio < 1 / _LARGER) + len(text) // 80
    score -= max(first.furniture_odds, 0) * (ratio < _LARGER**3)  # a running header that no other page repeats
    return score - 3.0 * (first.gapped and not (depth and first.tabbed)) - 4.0 * (not first.upright)


def _in_series(blocks: list[Block], chosen: set[Block]) -> set[Block]:
    found: set[Block] = set()
    run: list[Block] = []
    for block in blocks:
        if block not in chosen:
            run = []
            continue
        if run and (run[-1].style, section_depth(run[-1].text)) != (block.style, section_depth(block.text)):
            run = []
        run.append(block)
        if len(run) >= _SERIES:
            found.update(run[-_SERIES:])
    return found


def _bookmarked(blocks: list[Block], bookmarks: list[Bookmark]) -> dict[Block, int]:
    """The level of each block that a bookmark names, with or without its number."""
    if not bookmarks:
        return {}
    named: dict[tuple[int, str], Block] = {}
    for block in blocks:
        named.setdefault((block.page, _unnumbered(block.text)), block)
    found = [(named.get((each.page, _unnumbered(each.title))), each.level) for each in bookmarks]
    levels = {block: level for block, level in found if block}
    if len(levels) < _SOUND * len(bookmarks):
        return {}
    top = min(levels.values())
    return {block: level - top + 1 for block, level in levels.items()}


def _unnumbered(text: str) -> str:
    found = SECTION.match(text.strip())
    return squeeze(text.strip()[found.end() if found else 0 :])


def _assign_levels(headings: list[Block], declared: dict[Block, int]) -> None:
    """A declared level holds, for others of the same look too. Any other is one below the last greater heading."""
    votes: defaultdict[_Rank, Counter[int]] = defaultdict(Counter)
    depths = {block.style: depth for block in reversed(headings) if (depth := section_depth(block.text))}
    ranks = {block: _rank(block, section_depth(block.text) or depths.get(block.style, _DEEPEST)) for block in headings}
    for block, level in declared.items():
        votes[ranks[block]][level] += 1
    over: list[Block] = []
    for block in headings:
        rank = ranks[block]
        level = declared.get(block) or (votes[rank].most_common(1)[0][0] if rank in votes else 0)
        while over and (over[-1].level >= level if level else ranks[over[-1]] <= rank):
            over.pop()
        block.type, block.marker = "heading", ""
        block.level = min(level or (over[-1].level + 1 if over else 1), _DEEPEST)
        over.append(block)


def _rank(block: Block, depth: int) -> _Rank:
    style = block.style
    return _Rank(round(style.size), -depth, style.bold, block.text.isupper(), not style.italic)
