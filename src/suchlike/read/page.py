"""One page as words and rules.

Boxes are `[x0, top, x1, bottom]` in points, in the page's *reading frame*: the displayed page, turned
so that most of its text runs from left to right. `as_displayed` turns them back.
"""

from dataclasses import dataclass
from typing import NamedTuple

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

    @property
    def rules(self) -> Floats:
        return self.drawing.rules


def as_displayed(boxes: Floats, width: float, height: float, turns: int) -> Floats:
    """Boxes of a reading frame of this size, as they lie on the displayed page."""
    for _ in range(turns):
        boxes = boxes[:, [3, 0, 1, 2]] * [-1, 1, -1, 1] + [height, 0, height, 0]
        width, height = height, width
    return boxes
