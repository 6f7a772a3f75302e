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
_FAINT = 24  # a hairline, or the edge of a shaded area
_ACROSS, _DOWN = 70, 36  # the shortest rules: longer than a dash, and as high as a row of small print
_BREAK = 5  # a thin rule fades for so long
_AREA = 45  # the least height and width of a shaded area
_SHADE = 10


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


def find_rules(pixels: Pixels, texts: Ints) -> Ruling:
    """A straight stroke within one of the boxes of `texts` is part of a letter."""
    paper = morphed(pixels, cv2.MORPH_CLOSE, _STROKE, _STROKE)
    marks = (paper - pixels > _FAINT).astype(np.uint8)
    lettered = np.zeros_like(marks)
    for x0, top, x1, bottom in texts.tolist():
        lettered[top:bottom, x0:x1] = 1
    erased, lines = pixels.copy(), []
    for across, size in ((True, (_ACROSS, 1)), (False, (1, _DOWN))):
        long = morphed(morphed(marks, cv2.MORPH_OPEN, *size), cv2.MORPH_CLOSE, *np.minimum(size, _BREAK))
        labels, boxes = blots(long)
        for label, (x0, top, x1, bottom) in enumerate(boxes.tolist(), 1):
            own = labels[top:bottom, x0:x1] == label
            if not _is_letter(own, lettered[top:bottom, x0:x1], across=across):
                lines.append(_middle_line(x0, top, x1, bottom, across=across))
            else:
                long[top:bottom, x0:x1][own] = 0
        np.copyto(erased, paper, where=morphed(long, cv2.MORPH_DILATE, 3, 3) > 0)
    return Ruling(np.array(lines).reshape(-1, 4), _edges(paper), erased)


def _is_letter(stroke: Pixels, lettered: Pixels, *, across: bool) -> bool:
    """A rule across may run along the foot of a line of text, but is then far longer than any letter."""
    return bool(lettered[stroke].mean() > 0.9 and (not across or stroke.shape[1] < 2 * _ACROSS))


def _middle_line(x0: int, top: int, x1: int, bottom: int, *, across: bool) -> tuple[float, float, float, float]:
    x, y = (x0 + x1) / 2, (top + bottom) / 2
    return (x0, y, x1, y) if across else (x, top, x, bottom)


def _edges(paper: Pixels) -> Floats:
    areas = morphed(morphed(paper, cv2.MORPH_OPEN, _AREA, _STROKE), cv2.MORPH_CLOSE, _AREA, _STROKE)
    edges = []
    for across, step, size in ((True, (1, 3), (2 * _ACROSS, 1)), (False, (3, 1), (1, _AREA))):
        steps = (morphed(areas, cv2.MORPH_GRADIENT, *step) > _SHADE).astype(np.uint8)
        boxes = blots(morphed(steps, cv2.MORPH_OPEN, *size))[1].tolist()
        edges += [_middle_line(*box, across=across) for box in boxes]
    return np.array(edges).reshape(-1, 4)
