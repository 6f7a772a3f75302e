"""Text printed over itself, which is how a writer fakes a bold font."""

from collections.abc import Callable

import numpy as np

from suchlike.arrays import Flags, Floats, Ints

SAME_PLACE = 0.02  # points: above the rounding of coordinates, below anything that shows
_NEAR = 0.1  # ems: a copy nearer than this thickens the text, and the narrowest letter is twice as wide


def overprints(x: Floats, y: Floats, size: Floats, alike: Callable[[Ints, Ints], Flags]) -> tuple[Flags, Flags]:
    """Which things repeat an earlier one, and which are thickened by a copy that is slightly offset.

    `alike` says which of some pairs of things, each pair in nearly one place, are the same.
    """
    near = _NEAR * size
    downwards = y.argsort(kind="stable")
    line = np.zeros(len(y), np.intp)
    line[downwards[1:]] = (y[downwards[1:]] - y[downwards[:-1]] > near[downwards[1:]]).cumsum()
    order = np.lexsort((x, line))
    one, other = order[:-1], order[1:]
    shift = np.maximum(np.abs(x[one] - x[other]), np.abs(y[one] - y[other]))
    copied = shift < near[one]

    copies, thickened = np.zeros((2, len(x)), np.bool_)
    if copied.any():
        copied[copied] = alike(one[copied], other[copied])
        begins = np.concatenate(([True], ~copied))
        originals = np.minimum.reduceat(order, begins.nonzero()[0])
        copies[:] = True
        copies[originals] = False
        thickened[originals[begins.cumsum()[1:][copied & (shift > SAME_PLACE)] - 1]] = True
    return copies, thickened
