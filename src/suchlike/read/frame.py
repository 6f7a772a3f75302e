"""From PDF user space to a page's reading frame."""

from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Floats


class Frame(NamedTuple):
    visible: tuple[float, float, float, float]  # left, bottom, right and top in user space
    direction: int  # of most text, in anticlockwise quarter turns from the x axis of user space

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.visible
        return (top - bottom, right - left) if self.direction % 2 else (right - left, top - bottom)

    def turns(self, page: Any) -> int:
        """Clockwise quarter turns from here to the page as displayed."""
        return (int(raw.FPDFPage_GetRotation(page)) - self.direction) % 4

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        left, bottom, right, top = self.visible
        match self.direction:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
            case _:
                return top - y, right - x

    def boxes(self, xs: Floats, ys: Floats) -> Floats:
        """A box round each column of points."""
        points = np.array(self.points(xs, ys))
        return np.concatenate((points.min(axis=1), points.max(axis=1))).T.copy()
