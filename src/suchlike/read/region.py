"""The words of a page that lie in a box."""

from collections.abc import Sequence

import numpy as np

from suchlike.arrays import Flags
from suchlike.read.page import Page


def words_within(page: Page, corners: Sequence[float]) -> Flags:
    """For each word: whether its middle lies in `[x0, top, x1, bottom]` on the page as displayed."""
    shown = page.displayed(page.boxes)
    middles = (shown[:, :2] + shown[:, 2:]) / 2
    return np.asarray(((middles >= np.array(corners[:2])) & (middles <= np.array(corners[2:]))).all(axis=1))


def no_text_in_box(name: str, page: Page) -> str:
    return f"{name} has no text in that box of page {page.number}. Corners are points from the top left."
