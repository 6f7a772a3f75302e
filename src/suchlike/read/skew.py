"""Straightening the OCR layer of a page that was scanned askew."""

import numpy as np

from suchlike.arrays import median
from suchlike.read.runs import ASCENT, DESCENT
from suchlike.read.words import Words

_SLOPES = np.tan(np.radians(np.arange(-100, 101) / 20))  # up to five degrees, in steps of half a point across a page
_LEVEL = 0.25  # of the height of a word: baselines this close are in line
_CLEARER = 1.2  # times as many pairs of words must come into line
_FEWEST = 8  # words; fewer line up by chance


def straightened(words: Words, size: tuple[float, float]) -> tuple[Words, float]:
    """Turned about the middle of the page, by the angle at which most words share their baselines; and that."""
    if np.count_nonzero(words.upright) < _FEWEST:
        return words, 0
    boxes, middle = words.boxes, np.array(size) / 2
    x, y = boxes[:, 0] - middle[0], words.baselines - middle[1]
    reach = _LEVEL * median(boxes[:, 3] - boxes[:, 1])
    levels = np.sort(y[words.upright] - np.outer(_SLOPES, x[words.upright]))
    steps = np.arange(1, levels.shape[1] + 1)
    pairs = np.array([(each.searchsorted(each + reach) - steps).sum() for each in levels])
    if pairs.max() <= _CLEARER * pairs[len(pairs) // 2]:
        return words, 0
    slope = median(_SLOPES[pairs == pairs.max()])
    shifts = np.column_stack((slope * y, -slope * x))
    level = words.baselines + shifts[:, 1]
    # A word that was itself drawn askew has a taller box than its type.
    sizes = np.array([style.size for style in words.styles])[words.style]
    boxes = boxes + np.tile(shifts, 2)
    boxes[words.upright, 1::2] = (level[:, None] + np.outer(sizes, [-ASCENT, DESCENT]))[words.upright]
    return words._replace(boxes=boxes, baselines=level), float(np.degrees(np.arctan(slope)))
