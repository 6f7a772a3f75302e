"""A page cut into strips of text: stretches of one line, between rules and wide gaps."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read.ocr.engine import Pixels
from suchlike.read.ocr.ink import blots, dark_ink, morphed

_REACH = 0.65  # of a core's height, by which its letters reach beyond it
_WIDE_GAP = 1.7  # heights of a strip's ink; the reader counts no spaces, and loses its place in long ones
_SPECK = 4  # pixels of ink; a full stop in five-point print has more
_CONTRAST = 30  # grey levels between print and its paper
_DOT, _LEADER = 0.2, 4  # of a strip's height, and how many such marks in a row lead the eye and say nothing
_CLEAR = 5  # pixels of bare paper round a lone mark


class Strip(NamedTuple):
    left: int
    top: int
    shade: Pixels  # black print on white, without what reaches in from the lines above and below
    ink: Pixels


def line_boxes(cores: Pixels) -> Ints:
    boxes = blots(cores)[1]
    sides = boxes[:, 2:] - boxes[:, :2]
    reach = np.ceil(_REACH * sides.min(axis=1, keepdims=True)).astype(np.intp)
    grown: Ints = (boxes + reach * [-1, -1, 1, 1]).clip(0, cores.shape[::-1] * 2)
    return grown


def find_strips(pixels: Pixels, cores: Pixels, heights: Pixels, rules: Floats) -> list[Strip]:
    taken = np.zeros_like(cores)
    strips: list[Strip] = []
    boxes = zip(line_boxes(cores).tolist(), blots(cores)[1].tolist(), strict=True)
    for box, (_, high, _, low) in sorted(boxes, key=lambda pair: pair[0][0] - pair[0][2]):
        strips += _parted(_lifted(pixels, taken, box, high, low), rules)
    if strips:
        height = int(np.median([len(strip.ink) for strip in strips]))
        for x0, top, x1, bottom in _strays(pixels, heights, strips, height):
            reach = max((height - (bottom - top)) // 2, 3)
            box = [max(x0 - 3, 0), max(top - reach, 0), x1 + 3, bottom + reach]
            strips += _parted(_lifted(pixels, taken, box, top, bottom), rules)
    return strips


def _lifted(pixels: Pixels, taken: Pixels, box: list[int], high: int, low: int) -> Strip:
    """The print in a box that belongs to the line whose core runs from `high` to `low`. It is marked as taken."""
    x0, top, x1, bottom = box
    crop = pixels[top:bottom, x0:x1]
    middle = crop[high - top : low - top]
    split = cv2.threshold(middle, 0, 1, cv2.THRESH_OTSU)[0]
    if (crop <= split).mean() > 0.5:  # light print on a dark ground
        crop, middle, split = 255 - crop, 255 - middle, 254 - split
    paper, darkest = float(np.median(crop[crop > split])) if (crop > split).any() else 0, float(middle.min())
    if paper - darkest < _CONTRAST:
        return Strip(x0, top, crop, np.zeros_like(crop))
    labels, boxes = blots((crop <= split).astype(np.uint8))
    areas = np.bincount(labels.ravel(), minlength=len(boxes) + 1)[1:]
    seen = np.bincount(labels.ravel(), taken[top:bottom, x0:x1].ravel(), len(boxes) + 1)[1:]
    inside = ~_intruding(boxes, crop.shape, high - top, low - top) & (areas >= _SPECK)
    own = np.append(False, inside & (seen < areas / 2))[labels].astype(np.uint8)
    taken[top:bottom, x0:x1] |= own
    own[np.isin(labels, _leaders(boxes, inside, min(crop.shape)) + 1)] = 0
    shade = ((crop - darkest) * (255 / (paper - darkest))).clip(0, 255).astype(np.uint8)
    foreign = morphed(((labels > 0) & (own == 0)).astype(np.uint8), cv2.MORPH_DILATE, 3, 3)
    shade[foreign > own] = 255
    return Strip(x0, top, shade, own)


def _intruding(boxes: Ints, shape: tuple[int, ...], high: int, low: int) -> Flags:
    """Parts of the lines above and below, which stop short of the core, and of a ground that fills a corner."""
    above, below = boxes[:, 1] == 0, boxes[:, 3] == shape[0]
    beside = (boxes[:, 0] == 0) | (boxes[:, 2] == shape[1])
    intruding: Flags = (above & (beside | (boxes[:, 3] <= high + 1))) | (below & (beside | (boxes[:, 1] >= low - 1)))
    return intruding


def _leaders(boxes: Ints, inside: Flags, height: int) -> Ints:
    """The marks that are dots in a row."""
    order = np.flatnonzero(inside)[np.argsort(boxes[inside, 0])]
    dots = (boxes[order, 2:] - boxes[order, :2]).max(axis=1) < _DOT * height
    row = np.cumsum(~dots)
    leaders: Ints = order[dots & (np.bincount(row, dots)[row] >= _LEADER)]
    return leaders


def gaps(ink: Pixels) -> Ints:
    """The start and stop of each stretch of blank columns between ink."""
    inked = np.flatnonzero(ink.any(axis=0))
    before = np.flatnonzero(np.diff(inked) > 1)
    return np.column_stack((inked[before] + 1, inked[before + 1]))


def _parted(strip: Strip, rules: Floats) -> Iterator[Strip]:
    height, level = np.count_nonzero(strip.ink.any(axis=1)), strip.top + len(strip.ink) / 2
    ruled = rules[(rules[:, 1] < level) & (rules[:, 3] > level), 0] - strip.left
    cuts = [
        (start + stop) // 2
        for start, stop in gaps(strip.ink).tolist()
        if stop - start > _WIDE_GAP * height or ((ruled >= start) & (ruled <= stop)).any()
    ]
    for start, stop in pairwise([0, *cuts, strip.ink.shape[1]]):
        x, _, width, _ = cv2.boundingRect(strip.ink[:, start:stop])
        if width:
            columns = slice(max(start + x - 2, 0), start + x + width + 2)
            yield Strip(strip.left + columns.start, strip.top, strip.shade[:, columns], strip.ink[:, columns])


def _strays(pixels: Pixels, heights: Pixels, strips: list[Strip], height: int) -> Iterator[tuple[int, int, int, int]]:
    """Marks on a line of text that the finder passed over, as it does many a lone digit or dash."""
    left = dark_ink(pixels) > heights
    levels = np.array([strip.top + len(strip.ink) / 2 for strip in strips])
    for x0, top, x1, bottom in blots(morphed(left.astype(np.uint8), cv2.MORPH_CLOSE, height // 3, 1))[1].tolist():
        width, rise = x1 - x0, bottom - top
        letter = 0.35 * height < rise < height and 0.06 * height < width < 4 * height
        dash = 2 <= rise < width / 2 and 0.15 * height < width < height
        if (letter or dash) and np.abs(levels - (top + bottom) / 2).min() < height / 5:
            around = pixels[max(top - _CLEAR, 0) : bottom + _CLEAR, max(x0 - _CLEAR, 0) : x1 + _CLEAR]
            if np.ptp(np.concatenate((around[0], around[-1], around[:, 0], around[:, -1]))) < 2 * _CONTRAST:
                yield x0, top, x1, bottom
