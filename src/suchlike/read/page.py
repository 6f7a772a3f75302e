"""One page as words and rules.

Boxes are `[x0, top, x1, bottom]` in points, in the page's *reading frame*: the displayed page, turned
so that most of its text runs from left to right. `displayed` turns them back.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints


class Style(NamedTuple):
    font: str  # the family, without subset prefix, weight or slant
    size: float  # points as printed, to a tenth
    bold: bool
    italic: bool
    colour: int  # 0xRRGGBB


class Drawing(NamedTuple):
    """A box for each thing of a kind."""

    rules: Floats  # of no height, or no width: each drawn line and each edge of a shaded area
    lines: Floats  # the drawn lines alone; on a page with shades, white ones too
    shades: Floats  # filled rectangles, with a fifth column for the colour
    curves: Floats  # slanted lines, small shapes and the stretches of larger curves
    pictures: Floats


@dataclass(frozen=True, slots=True)
class Page:
    """Words stand in the order in which the file draws them; each array has a row for each word."""

    number: int  # from 1
    width: float
    height: float
    turns: int  # clockwise quarter turns that take the reading frame to the displayed page
    texts: list[str]
    boxes: Floats
    baselines: Floats
    styles: list[Style]
    style: Ints  # an index into `styles`
    run: Ints  # equal for neighbouring words that one operation drew
    spaced: Flags  # false where a word touches the one before it, and only style or run parts them
    upright: Flags  # false where a word runs in another direction than the reading frame
    drawing: Drawing
    from_tree: bool = False  # whether it is a web page set out, in which each style stands for a path in the tree
    skew: float = 0.0  # degrees by which a scan is turned clockwise about its middle, on top of `turns`
    unsure: Floats | None = None  # on a page that OCR read: the boxes of the words that it may have misread
    unread: bool = False  # whether only OCR could read it, and that is not installed
    vertical: bool = False  # whether most of its text is Chinese or Japanese that runs downwards

    @property
    def rules(self) -> Floats:
        return self.drawing.rules

    @property
    def has_text(self) -> bool:
        """A stamp on a scan does not count."""
        return bool(self.texts) and not self.unread

    def displayed(self, boxes: Floats) -> Floats:
        return as_displayed(boxes, self.width, self.height, self.turns, self.skew)


def as_displayed(boxes: Floats, width: float, height: float, turns: int, skew: float) -> Floats:
    """Boxes of a reading frame of this size, as they lie on the displayed page."""
    if skew:
        cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
        x, y = boxes[:, [0, 0, 2, 2]] - width / 2, boxes[:, [1, 3, 1, 3]] - height / 2
        x, y = x * cos - y * sin + width / 2, x * sin + y * cos + height / 2
        boxes = np.column_stack((x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)))
    for _ in range(turns):
        boxes = boxes[:, [3, 0, 1, 2]] * [-1, 1, -1, 1] + [height, 0, height, 0]
        width, height = height, width
    return boxes
