"""Lines into pages. A role has the same place and print on every page, and no other role has both.

The measures are those under which the fitted costs did best on generated listings.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from suchlike.arrays import Floats, Ints, intern
from suchlike.read.page import Drawing, Page, Style
from suchlike.read.web.lines import Line
from suchlike.read.web.roles import Role

_PAGE_WORDS = 1500  # after which a page ends with its item; at twice as many it ends anyway
_EM = 10.0  # points, as are the following
_MARGIN = 40.0
_PLACES = 800  # at which a line may start: enough that two roles seldom share one
_WIDTH = 380.0  # of every phrase, so that its end and its middle tell its role too
_GAP = 2 * _EM  # between phrases
_SPACE = _EM / 4
# Ems from baseline to baseline: as within a paragraph, between paragraphs and between records.
_SAME_ROLE, _OTHER_ROLE, _OTHER_ITEM = 1.2, 1.8, 3.0
_HEADING_LEVELS = 6


def typeset(lines: Sequence[Line]) -> list[Page]:
    return [_page(number, each) for number, each in enumerate(_paginated(lines), 1)]


def word_nodes(lines: Sequence[Line]) -> list[Ints]:
    """For each page, and each word on it: the node at which the word's line starts."""
    return [
        np.repeat([line.node for line in each], [sum(len(p.text.split()) for p in line.phrases) for line in each])
        for each in _paginated(lines)
    ]


def _paginated(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = words = 0
    for at, line in enumerate(lines):
        if words > _PAGE_WORDS * (1 if line.item != lines[at - 1].item else 2):
            yield lines[start:at]
            start, words = at, 0
        words += sum(phrase.text.count(" ") + 1 for phrase in line.phrases)
    yield lines[start:]


@lru_cache(maxsize=4096)
def _style(role: Role) -> Style:
    size = _EM + (_HEADING_LEVELS + 1 - role.heading if role.heading else 0)
    return Style(f"{role.path:08x}", size, bold=bool(role.heading), italic=False, colour=role.path >> 8)


def _baselines(lines: Sequence[Line]) -> Floats:
    steps = [
        _OTHER_ITEM if line.item != before.item else _SAME_ROLE if line.role == before.role else _OTHER_ROLE
        for before, line in pairwise(lines)
    ]
    drops: Floats = np.array([1, *steps]) * [_style(line.role).size for line in lines]
    return _MARGIN + np.cumsum(drops)


def _page(number: int, lines: Sequence[Line]) -> Page:
    phrases = [phrase for line in lines for phrase in line.phrases]
    words = [phrase.text.split() for phrase in phrases]
    texts = [word for each in words for word in each]
    counts, widths = np.array(list(map(len, words))), np.array([len(line.phrases) for line in lines])
    run = np.repeat(np.arange(len(phrases)), counts)
    opens = (np.cumsum(counts) - counts)[run]
    touches = np.array([phrase.touches for phrase in phrases])

    places = [line.role.path % _PLACES + at * (_WIDTH + _GAP) for line in lines for at in range(len(line.phrases))]
    left, width = _MARGIN + np.array(places) - _GAP * touches, _WIDTH + _GAP * touches
    space = np.minimum(_SPACE, _WIDTH / 4 / np.maximum(counts, 1))
    lengths = np.fromiter(map(len, texts), float, len(texts))
    lengths *= (width - space * (counts - 1))[run] / np.bincount(run, lengths)[run]
    starts = np.cumsum(lengths + space[run]) - lengths - space[run]
    x0 = left[run] + starts - starts[opens]

    styles: dict[Style, int] = {}
    style = intern((_style(phrase.role) for phrase in phrases), styles)[run]
    sizes, baselines = np.array([each.size for each in styles])[style], _baselines(lines)
    y, none = np.repeat(baselines, widths)[run], np.zeros((0, 4))
    return Page(
        number=number,
        width=float((left + width).max()) + _MARGIN,
        height=float(baselines[-1]) + _MARGIN,
        turns=0,
        texts=texts,
        boxes=np.column_stack([x0, y - sizes, x0 + lengths, y]).astype(np.float32),
        baselines=y.astype(np.float32),
        styles=list(styles),
        style=style,
        run=run,
        spaced=~touches[run] | (np.arange(len(run)) > opens),
        upright=np.ones(len(texts), bool),
        drawing=Drawing(none, none, np.zeros((0, 5)), none, none),
        from_tree=True,
    )
