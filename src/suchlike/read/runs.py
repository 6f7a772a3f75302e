"""Runs: the stretches of text that one operation drew, each with one font, size and direction."""

from typing import Any, NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, median
from suchlike.read import native
from suchlike.read.codes import UNSPACED
from suchlike.read.objects import Objects
from suchlike.read.overprint import SAME_PLACE, overprints
from suchlike.read.page import Style
from suchlike.read.styles import run_styles

ASCENT, DESCENT = 0.8, 0.2  # ems above and below the baseline: the usual division of the em square

_SQUARE = 1e-3  # the sine of an angle too small to matter across a word
_OVERSIZE = 5.0  # ems: glyphs this large mean that the font has its own idea of an em
_GLYPH_WIDTH = 0.5  # ems: about the mean in a Latin font
_SMALLEST = 0.1  # points: keeps a degenerate matrix from dividing by zero
_SOLID = 0.12  # ems by which the step down a vertical line may differ from one; the rows of a table lie further apart
_IN_COLUMN, _LOOSE_STEP = 0.7, 1.8  # ems across and down within which its punctuation and figures lie
_FEWEST_STEPS = 2


class Runs(NamedTuple):
    order: Ints  # the place of each among the page's text objects
    length: Ints  # characters, without spaces
    cos: Floats  # of the direction of writing
    sin: Floats
    slant: Floats  # how far the glyphs lean forwards, for each point of height
    askew: Flags  # slanted, or along neither axis
    downward: Flags  # set in a vertical font
    before_space: Flags  # the next text object is a lone space
    baseline: Floats
    size: Floats  # the height of the em, in points
    em: Floats  # its width
    font: Ints  # its address
    opacity: Floats  # 0 if it is drawn without paint
    style: Ints
    styles: list[Style]


def read_runs(
    textpage: Any, objects: Objects, addresses: Ints, index: Ints, firsts: Ints, boxes: Floats, kinds: Ints
) -> Runs:
    """Each run is known by its text object, and its first character's index, and place in `boxes` and `kinds`."""
    by_address = objects.addresses.argsort()
    order = by_address.take(objects.addresses.searchsorted(addresses, sorter=by_address), mode="clip")
    count, handles = len(addresses), objects.pointers[order].tolist()
    fonts = native.addresses("FPDFTextObj_GetFont", count, handles)
    matrix = native.outputs("FPDFText_GetMatrix", count, native.same(textpage), index.tolist(), fields=6)
    matrix[:4] *= native.outputs("FPDFTextObj_GetFontSize", count, handles)
    a, b, c, d, x, y = _finite(matrix)
    em = np.maximum(np.hypot(a, b), _SMALLEST)
    cos, sin = a / em, b / em
    size = np.maximum(np.abs(d * cos - c * sin), _SMALLEST)
    slant = (c * cos + d * sin) / size
    askew = np.abs(cos * sin) + np.abs(slant) > _SQUARE

    length = np.concatenate((firsts[1:], [boxes.shape[1]])) - firsts
    heads, tails = boxes.take(firsts, axis=1), boxes.take(firsts + length - 1, axis=1)
    scale = _font_scales(fonts, length, boxes, tails, em, cos, sin)
    em, size = em * scale, size * scale
    dx, dy = tails[:2] - heads[:2]
    downward = ~askew & (dx * sin - dy * cos > np.abs(dx * cos + dy * sin) + size / 2)
    baseline = y * cos - x * sin
    if np.count_nonzero(unspaced := kinds[firsts] & UNSPACED) > _FEWEST_STEPS:
        middles = (heads[:2] + heads[2:]) / 2
        stacked = _stacked(unspaced != 0, length == 1, middles[0] * cos + middles[1] * sin, baseline, size)
        x, y = np.where(stacked, middles, (x, y))
        downward |= stacked
    if np.count_nonzero(downward):
        # A vertical font hangs its glyphs from a line through their middles.
        cos, sin = np.where(downward, sin, cos), np.where(downward, -cos, sin)
        baseline = y * cos - x * sin - downward * size * (ASCENT - DESCENT) / 2

    before_space, overprinted = _omissions(objects, order, size)
    looks = run_styles(handles, fonts, size, overprinted)
    return Runs(order, length, cos, sin, slant, askew, downward, before_space, baseline, size, em, fonts, *looks)


def _finite(numbers: Floats) -> Floats:
    return np.where(np.isfinite(numbers), numbers, 0)


def _stacked(unspaced: Flags, lone: Flags, across: Floats, baseline: Floats, size: Floats) -> Flags:
    """Chinese or Japanese that is set downwards a glyph at a time, as word processors and browsers do."""
    drop, shift = -np.diff(baseline) / size[1:], np.abs(np.diff(across)) / size[1:]
    follows = lone[1:] & lone[:-1] & (shift < _IN_COLUMN) & (drop > 0) & (drop < _LOOSE_STEP)
    solid = follows & unspaced[1:] & unspaced[:-1] & (np.abs(drop - 1) < _SOLID)
    column = np.append(0, (~follows).cumsum())
    steps = np.bincount(column[1:], solid, column[-1] + 1)
    stacked: Flags = ((steps >= _FEWEST_STEPS) & (steps >= np.bincount(column) / 2))[column]
    return stacked


def _font_scales(
    fonts: Ints, length: Ints, boxes: Floats, tails: Floats, em: Floats, cos: Floats, sin: Floats
) -> Floats:
    """A Type 3 font may count in printer's pixels, and PDFium does not tell. Its glyphs' widths do."""
    scale = np.ones(len(fonts))
    left, top, right, bottom = tails
    suspect = np.minimum(right - left, top - bottom) > _OVERSIZE * em
    for font in set(fonts[suspect].tolist()):
        its = fonts == font
        left, top, right, bottom = boxes[:, its.repeat(length)]
        across, up = (np.abs(part[its] / em[its]).repeat(length[its]) for part in (cos, sin))
        width = median((right - left) * across + (top - bottom) * up)
        if width > _OVERSIZE:
            scale[its] = width / _GLYPH_WIDTH
    return scale


def _omissions(objects: Objects, order: Ints, size: Floats) -> tuple[Flags, Flags]:
    """Which runs are followed by a lone space, and which are overprinted. PDFium omits spaces and copies."""
    omitted = np.ones(len(objects.addresses), np.bool_)
    omitted[order] = False
    space, overprinted = np.zeros(len(omitted) + 1, np.bool_), np.zeros(len(order), np.bool_)
    if np.count_nonzero(omitted):
        bounds = _finite(objects.take(omitted).bounds())
        space[:-1][omitted] = blank = bounds[2] - bounds[0] < SAME_PLACE
        if not blank.all():
            left, bottom, right, _ = np.hstack((objects.take(order).bounds(), bounds[:, ~blank]))
            width, sizes = right - left, np.concatenate((size, np.full(np.count_nonzero(~blank), size.max())))
            _, thickened = overprints(left, bottom, sizes, lambda a, b: np.abs(width[a] - width[b]) < SAME_PLACE)
            overprinted = thickened[: len(order)]
    return space[order + 1], overprinted
