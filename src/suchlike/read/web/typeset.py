"""Lines into pages. A role has the same place and print on every page, and no other role has both."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from suchlike.read.page import Drawing, Page, Style
from suchlike.read.web.lines import Line
from suchlike.read.web.roles import Role
from suchlike.read.web.x import X

_PAGE_WORDS = X("PAGE", 1500)
_EM = 10.0
_MARGIN = 40.0
_PLACES = X("PLACES", 400)
_TAB = X("TAB", 120)


def typeset(lines: Sequence[Line]) -> list[Page]:
    return [_page(number, each) for number, each in enumerate(_paginated(lines), 1)]


def _paginated(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = words = 0
    for at, line in enumerate(lines):
        if words > _PAGE_WORDS * (1 if line.opens_item else 2):
            yield lines[start:at]
            start, words = at, 0
        words += sum(phrase.text.count(" ") + 1 for phrase in line.phrases)
    yield lines[start:]


@lru_cache(maxsize=4096)
def _style(role: Role) -> Style:
    look = crc32(" ".join(role.steps).encode())
    if X("FULL", 1):
        look = crc32(b"%d" % role.path, look)
    size = _EM + (7 - role.heading if role.heading else 0) + (look >> 26) % 4 * X("SIZE", 0) / 2
    bold = bool(role.heading) or bool(X("BOLD", 0) and look >> 24 & 1)
    return Style(f"{look:08x}", size, bold, bool(X("ITAL", 0) and look >> 25 & 1), look & 0xFFFFFF)


def _page(number: int, lines: Sequence[Line]) -> Page:
    texts: list[str] = []
    styles: dict[Style, int] = {}
    rows: list[tuple[float, ...]] = []
    rules: list[float] = []
    y, run, before = _MARGIN, 0, None
    for line in lines:
        em = max(_style(phrase.role).size for phrase in line.phrases)
        continues = before is not None and before.role == line.role
        y += em * (X("ITEM", 30) / 10 if line.opens_item else 1.2 if continues else X("LEAD", 18) / 10)
        if line.opens_item and X("RULE", 1):
            rules.append(y - 1.5 * em)
        before = line
        tab = x = _MARGIN + line.role.path % _PLACES
        for phrase in line.phrases:
            style, words = _style(phrase.role), phrase.text.split()
            index, run = styles.setdefault(style, len(styles)), run + 1
            if not words:
                continue
            if not phrase.touches:
                x = tab
            tab += _TAB
            length = sum(map(len, words)) + len(words) / 2
            unit = (tab - 2 * _EM - x) / length
            unit = unit if X("FILL", 0) else min(unit, _EM / 2)
            space = min(unit / 2, _EM / 4)
            for at, word in enumerate(words):
                rows.append((x, x + unit * len(word), y, style.size, index, run, bool(at) or not phrase.touches))
                x += unit * len(word) + space
            x -= space
            texts += words
    x0, x1, baselines, sizes, indexes, runs, spaced = np.array(rows).reshape(-1, 7).T
    width, none = float(x1.max(initial=0)) + _MARGIN, np.zeros((0, 4))
    drawn = np.array([(0, each, width, each) for each in rules]).reshape(-1, 4)
    return Page(
        number=number,
        width=width,
        height=y + _MARGIN,
        turns=0,
        texts=texts,
        boxes=np.column_stack([x0, baselines - 0.8 * sizes, x1, baselines + 0.2 * sizes]).astype(np.float32),
        baselines=baselines.astype(np.float32),
        styles=list(styles),
        style=indexes.astype(np.intp),
        run=runs.astype(np.intp),
        spaced=spaced > 0,
        upright=np.ones(len(texts), bool),
        drawing=Drawing(drawn, drawn, np.zeros((0, 5)), none, none),
    )
