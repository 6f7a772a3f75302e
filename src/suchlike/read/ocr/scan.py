"""A page read from its picture."""

import hashlib
import math
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from suchlike.read.ocr.engine import Pixels
from suchlike.read.ocr.ink import SCALE, find_rules, line_heights
from suchlike.read.ocr.lettering import Phrase, is_ideograph, read_strip
from suchlike.read.ocr.need import is_gibberish
from suchlike.read.ocr.setting import set_words
from suchlike.read.ocr.straightening import straightened
from suchlike.read.ocr.strips import find_strips, line_boxes
from suchlike.read.page import Drawing, Page

if TYPE_CHECKING:
    from suchlike.read.pdf import Pdf

_MOST_PIXELS = 20e6  # a little over A3; a larger page is read as if it were reduced to that
_SURE = 0.8  # the confidence of a word's least sure character, below which it is doubted
_NOISE = 0.6  # and below which punctuation on its own, or tiny print, is dirt
_SMALLEST = 3.5  # points
_REMEMBERED = 500  # pages: `inspect` and the browser app ask for each several times
_MORE = 2  # times its own words that a page's picture must show, for its own to be only a stamp

_remembered: dict[tuple[bytes, float], Page | None] = {}


def read_scan(pdf: "Pdf", page: Page) -> Page:
    """The page as it is, if its picture shows little more text than it has."""
    scale = min(math.sqrt(_MOST_PIXELS / (page.width * page.height)), SCALE)
    pixels = cv2.cvtColor(pdf.picture(page.number, scale), cv2.COLOR_RGB2GRAY)
    size = (page.height, page.width) if page.turns % 2 else (page.width, page.height)
    key = hashlib.sha256(pixels.data).digest(), scale
    scan = _remembered.pop(key) if key in _remembered else _read(pixels, scale, size)
    _remembered[key] = scan
    if len(_remembered) > _REMEMBERED:
        del _remembered[next(iter(_remembered))]
    if scan is None or (len(scan.texts) <= _MORE * len(page.texts) and not is_gibberish(page)):
        return page
    return replace(scan, number=page.number)


def _read(pixels: Pixels, scale: float, size: tuple[float, float]) -> Page | None:
    """From a page of this size as displayed, with `scale` pixels to the point."""
    straight = straightened(pixels)
    heights = line_heights(line_boxes(straight.cores), straight.cores.shape)
    ruling = find_rules(straight.pixels, heights)
    phrases = _without_dirt(list(map(read_strip, find_strips(ruling.erased, straight.cores, heights, ruling.lines))))
    if not phrases:
        return None
    words, read = set_words(phrases, straight.border)
    larger = SCALE / scale
    styles = [style._replace(size=round(style.size * larger, 1)) for style in words.styles]
    words = words._replace(boxes=words.boxes * larger, baselines=words.baselines * larger, styles=styles)
    lines, edges = ((each - straight.border) / scale for each in (ruling.lines, ruling.edges))
    drawing = Drawing(np.concatenate((lines, edges)), lines, np.empty((0, 5)), np.empty((0, 4)), np.empty((0, 4)))
    width, height = size[::-1] if straight.turns % 2 else size
    unsure = words.boxes[[word.confidence < _SURE for word in read]]
    return Page(0, width, height, straight.turns, **words._asdict(), drawing=drawing, skew=straight.skew, unsure=unsure)


def _without_dirt(phrases: list[Phrase]) -> list[Phrase]:
    """On a page without Chinese or Japanese, the reader takes a lone dash for 一, and a check box for 口."""
    texts = ["".join(word.text for word in phrase.words) for phrase in phrases]
    foreign = not any(sum(map(is_ideograph, text)) > 1 for text in texts)
    kept = []
    for phrase, text in zip(phrases, texts, strict=True):
        if foreign and len(text) == 1 and is_ideograph(text):
            if text == "一":
                kept.append(Phrase([phrase.words[0]._replace(text="-")], phrase.baseline, 0))
        elif text and (phrase.size >= _SMALLEST * SCALE or min(word.confidence for word in phrase.words) >= _NOISE):
            kept.append(phrase)
    return kept
