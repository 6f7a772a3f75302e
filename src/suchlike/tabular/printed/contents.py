"""Tables of contents, which look like tables but hold no data."""

import re

import numpy as np

from suchlike.tabular.printed.grid import Placed

_PAGE_HEADING = re.compile(r"pages?|p\.|seite|頁|ページ", re.IGNORECASE)
_FEWEST_TITLES = 5  # fewer numbers rise by chance


def lists_contents(placed: Placed, texts: list[str]) -> bool:
    """Titles, perhaps numbered, beside page numbers that never fall and have no other heading."""
    height, width = placed.shape
    last = [texts[at] for at in np.flatnonzero(placed.places[:, 0] == width - 1).tolist()] if width <= 3 else []
    last = last[1:] if last and _PAGE_HEADING.fullmatch(last[0]) else last
    if len(last) < max(_FEWEST_TITLES, height / 2) or not all(text.isdecimal() and len(text) <= 3 for text in last):
        return False
    titles = [texts[at] for at in np.flatnonzero(placed.places[:, 2] == width - 1).tolist()]
    return last == sorted(last, key=int) and last[0] != last[-1] and all(any(map(str.isalpha, each)) for each in titles)
