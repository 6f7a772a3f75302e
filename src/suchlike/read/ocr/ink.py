"""Ink told from paper, and the rules in it."""

from typing import NamedTuple

import cv2
import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.read.ocr.engine import Pixels

SCALE = 300 / 72  # pixels to the point

# Pixels at that scale, and grey levels of 255.
_STROKE = 15  # wider marks are areas
_DARK = 60  # below the paper round it: print
_FAINT = 24  # a hairline
_ACROSS, _DOWN = 70, 36  # the shortest rules: longer than a dash, and as high as a row of small print
_BREAK = 5  # a thin rule fades for so long
_AREA = 45  # the least height and width of a shaded area
_SHADE, _BLUR = 10, 7  # the step at its edge, and the width over which a scanner spreads that

_WITHIN = 0.7  # of a stroke lies in boxes of text, if it is part of a letter
_TALLEST, _JOINED = 1.3, 2.5  # heights of such a box: its longest strokes down and across


class Ruling(NamedTuple):
    lines: Floats  # boxes of no height or no width
    edges: Floats  # of shaded areas
    erased: Pixels  # the page without the lines


def morphed(pixels: Pixels, operation: int, width: int, height: int) -> Pixels:
    """The sides are made odd, since an even one would shift the picture."""
    return cv2.morphologyEx(pixels, operation, np.ones((height | 1, width | 1), np.uint8))


def blots(mask: Pixels) -> tuple[Ints, Ints]:
    """Each pixel's connected part, counted from 1, and the box of each part."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    boxes = stats[1:, :4].astype(np.intp)
    boxes[:, 2:] += boxes[:, :2]
    return np.asarray(labels, np.int32), boxes


def dark_ink(pixels: Pixels, contrast: int = _DARK) -> Pixels:
    return (morphed(pixels, cv2.MORPH_BLACKHAT, _STROKE, _STROKE) > contrast).astype(np.uint8)


def line_heights(texts: Ints, shape: tuple[int, ...]) -> Pixels:
    """For each pixel, the height of the box of text in which it lies, or 0."""
    heights = np.zeros(shape, np.uint16)
    for x0, top, x1, bottom in texts.tolist():
        heights[top:bottom, x0:x1] = bottom - top
    return heights


def find_rules(pixels: Pixels, heights: Pixels) -> Ruling:
    """`heights` are those of the lines of text, whose own straight strokes are no rules."""
    paper = morphed(pixels, cv2.MORPH_CLOSE, _STROKE, _STROKE)
    marks = (paper - pixels > _FAINT).astype(np.uint8)
    erased, lines = pixels.copy(), []
    for across, size in ((True, (_ACROSS, 1)), (False, (1, _DOWN))):
        long = morphed(morphed(marks, cv2.MORPH_OPEN, *size), cv2.MORPH_CLOSE, *np.minimum(size, _BREAK))
        labels, boxes = blots(long)
        for label, (x0, top, x1, bottom) in enumerate(boxes.tolist(), 1):
            own = labels[top:bottom, x0:x1] == label
            if _is_letter(heights[top:bottom, x0:x1][own], x1 - x0 if across else bottom - top, across=across):
                long[top:bottom, x0:x1][own] = 0
            else:
                lines.append(_middle_line(x0, top, x1, bottom, across=across))
        np.copyto(erased, paper, where=morphed(long, cv2.MORPH_DILATE, 3, 3) > 0)
    return Ruling(np.array(lines).reshape(-1, 4), _edges(paper, heights), erased)


def _is_letter(heights: Pixels, length: int, *, across: bool) -> bool:
    """From the heights of the text that a stroke runs through. Letters may touch, and join their strokes across."""
    return bool((heights > 0).mean() > _WITHIN and length < (_JOINED if across else _TALLEST) * int(heights.max()))


def _middle_line(x0: int, top: int, x1: int, bottom: int, *, across: bool) -> tuple[float, float, float, float]:
    x, y = (x0 + x1) / 2, (top + bottom) / 2
    return (x0, y, x1, y) if across else (x, top, x, bottom)


def _edges(paper: Pixels, heights: Pixels) -> Floats:
    areas = morphed(cv2.medianBlur(paper, 5), cv2.MORPH_OPEN, _AREA, _STROKE)
    edges = []
    for across, step, size in ((True, (1, _BLUR), (2 * _ACROSS, 1)), (False, (_BLUR, 1), (1, _AREA))):
        steps = (morphed(areas, cv2.MORPH_GRADIENT, *step) > _SHADE).astype(np.uint8)
        for x0, top, x1, bottom in blots(morphed(steps, cv2.MORPH_OPEN, *size))[1].tolist():
            if (heights[top:bottom, x0:x1] > 0).mean() < _WITHIN:
                edges.append(_middle_line(x0, top, x1, bottom, across=across))
    return np.array(edges).reshape(-1, 4)
