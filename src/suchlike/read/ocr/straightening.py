"""A scanned page turned so that its lines are level and read from left to right."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.read.ocr.engine import Pixels, read_line, text_cores
from suchlike.read.ocr.ink import blots, dark_ink

_ELONGATED = 3  # times as long as high: such a core shows which way its line runs
_NEAR = 0.6  # degrees by which the cores may misjudge the skew
_STEP = 0.02  # degrees: a pixel over the width of a page
_POINTS = 60_000  # of ink, enough to place the lines
_PROBES = 6  # lines that are read both ways up
_PROBE_LENGTH = 10  # times a line's height


class Straight(NamedTuple):
    pixels: Pixels
    cores: Pixels
    turns: int  # as in `Page`
    skew: float
    border: int  # pixels added all round, so that no corner is lost


def straightened(pixels: Pixels) -> Straight:
    cores, turns = text_cores(pixels), 0
    if _is_sideways(blots(cores)[1]):
        pixels, turns = np.rot90(pixels).copy(), 1
        cores = text_cores(pixels)
    skew = _skew(pixels, cores)
    border = math.ceil(max(pixels.shape) / 2 * abs(math.sin(math.radians(skew))))
    pixels, cores = _level(pixels, skew, border, cv2.INTER_CUBIC), _level(cores, skew, border, cv2.INTER_NEAREST)
    if _is_upside_down(pixels, blots(cores)[1]):
        pixels, cores, turns = np.rot90(pixels, 2).copy(), np.rot90(cores, 2).copy(), turns + 2
    return Straight(pixels, cores, turns, skew, border)


def _is_sideways(boxes: Ints) -> bool:
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    return bool(height[height > _ELONGATED * width].sum() > width[width > _ELONGATED * height].sum())


def _skew(pixels: Pixels, cores: Pixels) -> float:
    """Degrees clockwise: near the slope of the cores, the angle at which the ink falls into the sharpest rows."""
    slopes, lengths = [], []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, sides, angle = cv2.minAreaRect(outline)
        if max(sides) > _ELONGATED * min(sides):
            slopes.append((angle + 45) % 90 - 45)
            lengths.append(max(sides))
    y, x = dark_ink(pixels).nonzero()
    if not slopes or not len(x):
        return 0.0
    rough = float(np.quantile(slopes, 0.5, weights=np.square(lengths), method="inverted_cdf"))
    y, x = y[:: len(y) // _POINTS + 1], x[:: len(x) // _POINTS + 1]
    angles = np.arange(round((rough - _NEAR) / _STEP), round((rough + _NEAR) / _STEP) + 1) * _STEP
    return float(max(angles, key=lambda angle: _sharpness(y - x * math.tan(math.radians(angle)))))


def _sharpness(rows: Floats) -> int:
    return int(np.square(np.bincount((rows - rows.min() + 0.5).astype(np.intp))).sum())


def _level(pixels: Pixels, skew: float, border: int, interpolation: int) -> Pixels:
    height, width = pixels.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1) + np.array([[0, 0, border]] * 2)
    size, paper = (width + 2 * border, height + 2 * border), float(np.median(pixels[::16, ::16]))
    return cv2.warpAffine(pixels, matrix, size, flags=interpolation, borderValue=paper)


def _is_upside_down(pixels: Pixels, boxes: Ints) -> bool:
    lead = 0.0
    for x0, top, x1, bottom in boxes[np.argsort(boxes[:, 0] - boxes[:, 2], kind="stable")[:_PROBES]].tolist():
        reach = (bottom - top) // 2
        line = pixels[max(top - reach, 0) : bottom + reach, x0 : min(x1, x0 + _PROBE_LENGTH * 2 * (bottom - top))]
        upright, turned = (float(np.sum(read_line(each).confidences ** 4)) for each in (line, np.rot90(line, 2).copy()))
        lead += turned - upright
    return lead > 0
