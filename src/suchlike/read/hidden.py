"""Words that do not show: clipped away, covered, or in the colour of their ground.

Boxes name the suspects, which most pages have none of. Drawing the page with and without them decides.
"""

from contextlib import closing
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from pypdfium2 import PdfBitmap

from suchlike.arrays import Flags, Floats, Ints, spread
from suchlike.read import native
from suchlike.read.drawing import PICTURE, Covers, curved_covers
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects
from suchlike.read.runs import Runs
from suchlike.read.substitutes import restore_substitutes
from suchlike.read.words import Words

_PAPER = 0xFFFFFF
_ALIKE = 6  # of 255 in every channel: the eye cannot tell such colours apart
_INSET = 0.25  # of a word's shorter side: what is left is the body of its letters
_SCALE, _MOST_PIXELS = 2.0, 2000  # pixels to the point, at which the thinnest letters leave a trace; and along a side
_BARE = 0.15  # share of a box in which its ground shows, even between the letters of other text
_SCANNED = 0.5  # share of a page's words: more of them under pictures are a scan's OCR layer


def hidden_words(page: Any, words: Words, runs: Runs, objects: list[Objects], covers: Covers, frame: Frame) -> Flags:
    texts, paths, _ = objects
    order = texts.order[words.run]
    covered, blending = _covered(words.boxes, order, covers), _blending(words, order, covers)
    if np.count_nonzero(blending):
        blending &= _blending(words, order, np.vstack((covers, curved_covers(paths, frame))))
    hidden = covered | blending
    if len(suspects := hidden.nonzero()[0]):
        silenced = texts.take(_drawers(words.run, suspects, runs, len(texts.order))).handles
        pictures = _pictures(page, _bodies(words.boxes[suspects]), silenced, frame)
        for word, (ground, shown) in zip(suspects.tolist(), pictures, strict=True):
            colour = None if covered[word] else words.styles[words.style[word]].colour
            hidden[word] = _leaves_no_trace(ground.astype(np.int16), shown, colour)
    return hidden if (clipped := _clipped(words, texts, frame)) is None else hidden | clipped


def _leaves_no_trace(ground: Ints, shown: Ints, colour: int | None) -> bool:
    """With a colour, the ground must be seen to have it, since a font that this computer lacks draws nothing either."""
    trace = np.abs(shown - ground) > _ALIKE
    if colour is None:
        return not np.count_nonzero(trace)
    bare = np.abs(ground - _channels(colour)).max(axis=2) <= _ALIKE
    return bool(bare.mean() > _BARE and not trace[bare].any())


def _bodies(boxes: Floats) -> Floats:
    inset = _INSET * np.minimum(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])
    return boxes + np.outer(inset, [1, 1, -1, -1])


def _clipped(words: Words, texts: Objects, frame: Frame) -> Flags | None:
    """A spreadsheet clips what overflows a cell, and that is wanted whole. So a line stays if any of it shows."""
    (x0, top, x1, bottom), y, run = words.boxes.T, words.baselines, words.run
    starts = np.ones(len(run), np.bool_)
    starts[1:] = (run[1:] != run[:-1]) & ((abs(y[1:] - y[:-1]) > 1) | (abs(x0[1:] - x1[:-1]) > (bottom - top)[1:]))
    if not np.count_nonzero(_outside(words.boxes.compress(starts, axis=0), texts.take(run[starts]), frame)):
        return None
    line = starts.cumsum() - 1
    hidden: Flags = (np.bincount(line, ~_outside(words.boxes, texts.take(run), frame)) == 0)[line]
    return hidden


def _outside(boxes: Floats, objects: Objects, frame: Frame) -> Flags:
    if (windows := objects.windows()) is None:
        return np.zeros(len(boxes), np.bool_)
    outside: Flags = (windows[0] >= windows[2]) | (windows[1] >= windows[3])
    for axis, (one, other) in enumerate(frame.points(windows[::2], windows[1::2])):
        outside |= (boxes[:, axis] >= np.maximum(one, other)) | (boxes[:, axis + 2] <= np.minimum(one, other))
    return outside


def _under_middles(boxes: Floats, areas: Floats) -> tuple[Ints, Ints]:
    """Each pair of a box and an area that holds its middle."""
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    downwards = y.argsort()
    area, place = spread(*y[downwards].searchsorted(areas[:, 1:4:2].T))
    box = downwards[place]
    x = x[box]
    within = (x > areas[:, 0][area]) & (x < areas[:, 2][area])
    return box[within], area[within]


def _covered(boxes: Floats, order: Ints, covers: Covers) -> Flags:
    covered = np.zeros(len(boxes), np.bool_)
    if not len(covers) or not len(covers := covers.compress(covers[:, 5] > order.min(), axis=0)):
        return covered
    word, cover = _under_middles(boxes, covers)
    if np.count_nonzero(later := covers[:, 5][cover] > order[word]):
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
        chosen = np.array([style.colour in risky for style in words.styles])[words.style].nonzero()[0]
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


def _pictures(page: Any, boxes: Floats, objects: native.Handles, frame: Frame) -> list[tuple[Ints, Ints]]:
    """The pixels of each box without these objects, and with them."""
    size = np.array(frame.size)
    low = np.clip(boxes[:, :2].min(axis=0) - 1, 0, size)
    extent = np.maximum(np.clip(boxes[:, 2:].max(axis=0) + 1, 0, size) - low, 1)
    scale = min(_SCALE, _MOST_PIXELS / extent.max())
    width, height = np.ceil(extent * scale).astype(int).tolist()
    place = (*np.rint(np.append(-low, size) * scale).astype(int).tolist(), -frame.turns(page) % 4)
    cuts = ((boxes - np.tile(low, 2)) * scale).astype(int).clip(0, [width - 1, height - 1] * 2).tolist()

    def drawn(*, active: bool) -> list[Ints]:
        native.integers("FPDFPageObj_SetIsActive", len(objects), objects, repeat(int(active)))
        with closing(PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmap(bitmap, page, *place, raw.FPDF_RENDER_NO_SMOOTHIMAGE)
            pixels = bitmap.to_numpy()
            return [pixels[top : bottom + 1, x0 : x1 + 1, ::-1].copy() for x0, top, x1, bottom in cuts]

    pictures = list(zip(drawn(active=False), drawn(active=True), strict=True))
    restore_substitutes()
    return pictures
