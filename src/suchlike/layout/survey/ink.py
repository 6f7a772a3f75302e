"""What is drawn around the fragments."""

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.survey.fragments import Fragments
from suchlike.layout.survey.rays import Shades, Walls


class Ink:
    """Each list has an entry for each axis."""

    def __init__(self, fragments: Fragments) -> None:
        drawings = [page.drawing for page in fragments.sheet.words.pages]
        lines, shades, curves, pictures = (
            _gathered([getattr(each, kind) for each in drawings]) for kind in ("lines", "shades", "curves", "pictures")
        )
        typed = fragments.boxes[fragments.typed_rule]
        typed[:, 1::2] = typed[:, 1::2].mean(axis=1, keepdims=True)
        lines = np.append(lines[0], fragments.page[fragments.typed_rule]), np.vstack([lines[1], typed])
        art = np.append(curves[0], pictures[0]), np.vstack([curves[1], pictures[1]])
        self.lines = [Walls.of_lines(*lines, axis) for axis in (0, 1)]
        self.ruled = [
            self.lines[axis].around(fragments.page, fragments.middles[1 - axis], fragments.middles[axis])
            for axis in (0, 1)
        ]
        """The lines around each fragment."""
        self.shades = [Shades(*shades, axis) for axis in (0, 1)]
        self.art = [Walls.of_boxes(*art, axis) for axis in (0, 1)]


def _gathered(arrays: list[Floats]) -> tuple[Ints, Floats]:
    return np.repeat(np.arange(len(arrays)), list(map(len, arrays))), np.concatenate(arrays)
