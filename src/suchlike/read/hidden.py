"""Words that do not show: clipped away, covered, or in the colour of their ground.

Boxes name the suspects, which most pages have none of. Drawing the page with and without them decides.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray
from pypdfium2 import PdfBitmap

from suchlike.arrays import Flags, Floats, Ints, spread
from suchlike.read import native
from suchlike.read.drawing import PICTURE, Covers
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects, corners
from suchlike.read.runs import Runs
from suchlike.read.words import Words

_PAPER = 0xFFFFFF
_ALIKE = 6  # of 255 in every channel: the eye cannot tell such colours apart
_INSET = 0.25  # of a word's shorter side: what is left is the body of its letters
_SCALE, _MOST_PIXELS = 2.0, 2000  # pixels to the point, at which the thinnest letters leave a trace; and along a side
_BARE = 0.15  # share of a box in which its ground shows, even between the letters of other text
_SCANNED = 0.5  # share of a page's words: more of them under pictures are a scan's OCR layer


def hidden_words(page: Any, words: Words, texts: Objects, runs: Runs, covers: Covers, frame: Frame) -> Flags:
    order = texts.order[words.run]
    covered, blending = _covered(words.boxes, order, covers), _blending(words, order, covers)
    hidden = covered | blending
    if hidden.any():
        suspects = np.flatnonzero(hidden)
        silenced = _drawers(words.run, suspects, runs, len(texts.order))
        with_them, without = _pictures(page, _bodies(words.boxes[suspects]), texts.addresses[silenced], frame)
        for at, word in enumerate(suspects.tolist()):
            ground, colour = without(at).astype(int), _channels(words.styles[words.style[word]].colour)
            trace = np.abs(with_them(at) - ground).max(axis=2) > _ALIKE
            # A font that this computer lacks leaves no trace either, so the ground is looked at too.
            bare = np.abs(ground - colour).max(axis=2) <= _ALIKE
            hidden[word] = not trace.any() if covered[word] else bare.mean() > _BARE and not trace[bare].any()
    if (windows := texts.windows()) is not None:
        hidden |= _clipped(words, windows[:, words.run], frame)
    return hidden


def _bodies(boxes: Floats) -> Floats:
    inset = _INSET * np.minimum(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])
    return boxes + np.outer(inset, [1, 1, -1, -1])


def _clipped(words: Words, windows: Floats, frame: Frame) -> Flags:
    """A spreadsheet clips what overflows a cell, and that is wanted whole. So a line stays if any of it shows."""
    boxes, shut = words.boxes, (windows[:2] >= windows[2:]).any(axis=0)
    windows = frame.boxes(*corners(windows))
    outside: Flags = shut | ((boxes[:, :2] >= windows[:, 2:]) | (boxes[:, 2:] <= windows[:, :2])).any(axis=1)
    if not outside.any():
        return outside
    level = (np.abs(np.diff(words.baselines)) < 1) & (
        np.abs(boxes[1:, 0] - boxes[:-1, 2]) < boxes[1:, 3] - boxes[1:, 1]
    )
    goes_on = (np.diff(words.run) == 0) | level
    line = np.append(0, (~goes_on).cumsum())
    hidden: Flags = (np.bincount(line, ~outside) == 0)[line]
    return hidden


def _under_middles(boxes: Floats, areas: Floats) -> tuple[Ints, Ints]:
    """Each pair of a box and an area that holds its middle."""
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    downwards = y.argsort()
    area, place = spread(*y[downwards].searchsorted(areas[:, 1:4:2].T))
    box = downwards[place]
    within = (x[box] > areas[:, 0][area]) & (x[box] < areas[:, 2][area])
    return box[within], area[within]


def _covered(boxes: Floats, order: Ints, covers: Covers) -> Flags:
    covered = np.zeros(len(boxes), np.bool_)
    if not len(covers) or not len(covers := covers[covers[:, 5] > order.min()]):
        return covered
    word, cover = _under_middles(boxes, covers)
    if (later := covers[:, 5][cover] > order[word]).any():
        word, over = word[later], covers[cover[later]]
        bodies = _bodies(boxes[word])
        whole = ((bodies[:, :2] >= over[:, :2]) & (bodies[:, 2:] <= over[:, 2:4])).all(axis=1)
        pictured = whole & (over[:, 4] == PICTURE)
        covered[word[whole & ~pictured if pictured.sum() > _SCANNED * len(boxes) else whole]] = True
    return covered


def _blending(words: Words, order: Ints, covers: Covers) -> Flags:
    """Words in the colour of the last area that was painted under them, or of the paper."""
    blending = np.zeros(len(order), np.bool_)
    grounds = {_PAPER, *map(int, set(covers[:, 4].tolist()))}
    risky = {each for each in {style.colour for style in words.styles} if any(map(_alike, grounds, repeat(each)))}
    if risky:
        colours = np.array([style.colour for style in words.styles])[words.style]
        chosen = np.flatnonzero(np.isin(colours, list(risky)))
        word, cover = _under_middles(words.boxes[chosen], covers)
        earlier = np.flatnonzero(covers[cover, 5] < order[chosen[word]])
        earlier = earlier[covers[cover[earlier], 5].argsort()]
        ground = np.full(len(chosen), _PAPER)
        ground[word[earlier]] = covers[cover[earlier], 4]
        pairs = list(zip(ground.tolist(), colours[chosen].tolist(), strict=True))
        alike = {pair for pair in set(pairs) if _alike(*pair)}
        blending[chosen] = list(map(alike.__contains__, pairs))
    return blending


def _channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def _alike(ground: int, colour: int) -> bool:
    (a, b, c), (d, e, f) = _channels(ground), _channels(colour)
    return ground != PICTURE and max(abs(a - d), abs(b - e), abs(c - f)) <= _ALIKE


def _drawers(run: Ints, suspects: Ints, runs: Runs, count: int) -> Flags:
    """The text objects that draw these words, and the copies that PDFium left out of the page's text."""
    following = np.append(run[1:], count)[suspects]
    silenced = np.ones(count, np.bool_)
    silenced[runs.order] = False
    silenced[spread(run[suspects], np.maximum(following, run[suspects] + 1))[1]] = True
    return silenced


def _pictures(page: Any, boxes: Floats, addresses: Ints, frame: Frame) -> list[Callable[[int], NDArray[np.uint8]]]:
    """The pixels of each box with these objects drawn, and without."""
    size = np.array(frame.size)
    low = np.clip(boxes[:, :2].min(axis=0) - 1, 0, size)
    extent = np.maximum(np.clip(boxes[:, 2:].max(axis=0) + 1, 0, size) - low, 1)
    scale = min(_SCALE, _MOST_PIXELS / extent.max())
    width, height = np.ceil(extent * scale).astype(int).tolist()
    place = (*np.rint(np.append(-low, size) * scale).astype(int).tolist(), -frame.turns(page) % 4)
    cuts = ((boxes - np.tile(low, 2)) * scale).astype(int).clip(0, [width - 1, height - 1] * 2).tolist()

    def drawn(*, active: bool) -> Callable[[int], NDArray[np.uint8]]:
        native.integers("FPDFPageObj_SetIsActive", len(addresses), native.pointers(addresses), repeat(int(active)))
        with closing(PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmap(bitmap, page, *place, 0)
            pixels: NDArray[np.uint8] = bitmap.to_numpy()[:, :, ::-1].copy()
        return lambda at: pixels[cuts[at][1] : cuts[at][3] + 1, cuts[at][0] : cuts[at][2] + 1]

    return [drawn(active=False), drawn(active=True)][::-1]
