"""A page read from its picture."""

import math
from typing import TYPE_CHECKING

import cv2
import numpy as np

from suchlike.read.ocr.ink import SCALE, find_rules
from suchlike.read.ocr.lettering import Phrase, read_strip
from suchlike.read.ocr.need import is_gibberish
from suchlike.read.ocr.setting import set_words
from suchlike.read.ocr.straightening import straightened
from suchlike.read.ocr.strips import find_strips, line_boxes
from suchlike.read.page import Drawing, Page

if TYPE_CHECKING:
    from suchlike.read.pdf import Pdf

_MOST_PIXELS = 20e6  # a little over A3; a larger page is read as if it were reduced to that
_SURE = 0.8  # the confidence of a word's least sure character, below which it is doubted
_NOISE = 0.6  # and below which a mark or two on their own are dirt
_MORE = 2  # times its own words that a page's picture must show, for its own to be only a stamp


def read_scan(pdf: "Pdf", page: Page) -> Page:
    """The page as it is, if its picture shows no more text than it has."""
    reduction = min(math.sqrt(_MOST_PIXELS / (page.width * page.height)) / SCALE, 1)
    pixels = cv2.cvtColor(pdf.picture(page.number, SCALE * reduction), cv2.COLOR_RGB2GRAY)
    straight = straightened(pixels)
    ruling = find_rules(straight.pixels, line_boxes(straight.cores))
    strips = find_strips(ruling.erased, straight.cores, ruling.lines)
    phrases = [phrase for phrase in map(read_strip, strips) if not _is_dirt(phrase)]
    if sum(len(phrase.words) for phrase in phrases) <= (0 if is_gibberish(page) else _MORE * len(page.texts)):
        return page
    words, read = set_words(phrases, straight.border)
    styles = [style._replace(size=round(style.size / reduction, 1)) for style in words.styles]
    words = words._replace(boxes=words.boxes / reduction, baselines=words.baselines / reduction, styles=styles)
    lines, edges = ((each - straight.border) / SCALE / reduction for each in (ruling.lines, ruling.edges))
    drawing = Drawing(np.concatenate((lines, edges)), lines, np.empty((0, 5)), np.empty((0, 4)), np.empty((0, 4)))
    width, height = (page.height, page.width) if (page.turns + straight.turns) % 2 else (page.width, page.height)
    unsure = words.boxes[[word.confidence < _SURE for word in read]]
    return Page(
        page.number,
        width,
        height,
        straight.turns,
        **words._asdict(),
        drawing=drawing,
        skew=straight.skew,
        unsure=unsure,
    )


def _is_dirt(phrase: Phrase) -> bool:
    return not phrase.words or (not phrase.size and min(word.confidence for word in phrase.words) < _NOISE)
