"""Runs: the stretches of text that one operation drew, each with one font, size and direction."""

from typing import Any, NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read import native
from suchlike.read.objects import Objects
from suchlike.read.page import Style
from suchlike.read.styles import run_styles

ASCENT, DESCENT = 0.8, 0.2  # ems above and below the baseline: the usual division of the em square
OVERPRINT = 0.1  # ems: a copy nearer than this thickens the text, and the narrowest letter is twice as wide
SAME_PLACE = 0.02  # points: above the rounding of coordinates, below anything that shows

_SQUARE = 1e-3  # the sine of an angle too small to matter across a word
_SMALLEST = 0.1  # points: keeps a degenerate matrix from dividing by zero


class Runs(NamedTuple):
    order: Ints  # the place of each among the page's text objects
    length: Ints  # characters, without spaces
    cos: Floats  # of the direction of writing
    sin: Floats
    slant: Floats  # how far the glyphs lean forwards, for each point of height
    askew: Flags  # slanted, or along neither axis
    downward: Flags  # set in a vertical font
    baseline: Floats
    size: Floats  # the height of the em, in points
    em: Floats  # its width
    style: Ints
    styles: list[Style]


def read_runs(textpage: Any, objects: Objects, addresses: Ints, index: Ints, firsts: Ints, boxes: Floats) -> Runs:
    """Each run is known by its text object, and its first character's PDFium index and column in `boxes`."""
    count = len(addresses)
    matrix = native.outputs("FPDFText_GetMatrix", count, native.same(textpage), index.tolist(), fields=6)
    matrix[:4] *= native.outputs("FPDFTextObj_GetFontSize", count, native.pointers(addresses))
    a, b, c, d, x, y = np.nan_to_num(matrix) if not np.isfinite(matrix).all() else matrix
    em = np.maximum(np.hypot(a, b), _SMALLEST)
    cos, sin = a / em, b / em
    size = np.maximum(np.abs(d * cos - c * sin), _SMALLEST)
    slant = (c * cos + d * sin) / size
    askew = np.abs(cos * sin) + np.abs(slant) > _SQUARE

    length = np.concatenate((firsts[1:], [boxes.shape[1]])) - firsts
    dx, dy = boxes[:2, firsts + length - 1] - boxes[:2, firsts]
    downward = ~askew & (dx * sin - dy * cos > np.abs(dx * cos + dy * sin) + size / 2)
    baseline = y * cos - x * sin
    if downward.any():
        # A vertical font hangs its glyphs from a line through their middles.
        cos, sin = np.where(downward, sin, cos), np.where(downward, -cos, sin)
        baseline = y * cos - x * sin - downward * size * (ASCENT - DESCENT) / 2

    by_address = objects.addresses.argsort()
    order = by_address.take(objects.addresses.searchsorted(addresses, sorter=by_address), mode="clip")
    styles, style = run_styles(addresses, size, _overprinted(objects, order, size))
    return Runs(order, length, cos, sin, slant, askew, downward, baseline, size, em, style, styles)


def _overprinted(objects: Objects, order: Ints, size: Floats) -> Flags:
    """PDFium keeps the first of several copies, so a copy is a silent object just after one of its shape."""
    silent = np.ones(len(objects.addresses) + 1, np.bool_)
    silent[order] = silent[-1] = False
    overprinted = silent[order + 1]
    if overprinted.any():
        first = order[overprinted]
        shift = np.abs(objects.take(first + 1).bounds() - objects.take(first).bounds()).max(axis=0)
        overprinted[overprinted] = (shift > SAME_PLACE) & (shift < OVERPRINT * size[overprinted])
    return overprinted
