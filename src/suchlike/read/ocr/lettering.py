"""A strip's words, and the measures of its print."""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from suchlike.arrays import Floats
from suchlike.read.ocr.engine import Pixels, Reading, read_line
from suchlike.read.ocr.ink import blots
from suchlike.read.ocr.strips import Strip, gaps

# Ems, between those of Times and Helvetica.
_CAPITAL, _SMALL, _IDEOGRAPH = 0.71, 0.5, 0.9
_IDEOGRAPH_DROP = 0.1  # below the baseline
_PADDING = 0.25
_NO_SPACE, _SPACE = 0.13, 0.24  # a narrower gap is no space, and a wider one is if the reader half thinks so
_HALF_THINKS = 0.02
_SHORT = set("acegmnopqrsuvwxyz")
_UPENDED = 2.5  # times as high as wide: a line that runs up or down the page, unless it is one thin letter
_LEADER = 4  # dots


class Word(NamedTuple):
    text: str
    x0: float
    x1: float
    confidence: float  # of its least sure character
    stroke: float  # the width of its strokes


class Phrase(NamedTuple):
    """In pixels."""

    words: list[Word]
    baseline: float
    size: float  # 0 if it has only punctuation, which tells neither size nor baseline


def read_strip(strip: Strip) -> Phrase:
    _, top, _, height = cv2.boundingRect(strip.ink)
    reading = _read(strip, top, height)
    baseline, size = _measures(strip.ink, reading.text)
    words = _words(strip, reading, size or len(strip.ink) * _CAPITAL)
    return Phrase(words, strip.top + baseline, size)


def _read(strip: Strip, top: int, height: int) -> Reading:
    """Punctuation alone keeps its place in the strip, which tells a dash from a full stop."""
    if height < len(strip.ink) / 3:
        top, height = 0, len(strip.ink)
    pad = round(_PADDING * height)
    line = np.pad(
        strip.shade[max(top - 1, 0) : top + height + 1], ((pad, pad), (2 * pad, 2 * pad)), constant_values=255
    )
    reading = read_line(line)
    return reading._replace(middles=reading.middles - 2 * pad)


def _measures(ink: Pixels, text: str) -> tuple[float, float]:
    boxes = blots(ink)[1]
    top, bottom = boxes[:, 1].min(), boxes[:, 3].max()
    letters = list(filter(str.isalnum, text))
    if not letters:
        return (top + bottom) / 2, 0
    if any(unicodedata.east_asian_width(each) == "W" for each in letters):
        size = (bottom - top) / _IDEOGRAPH
        return bottom - _IDEOGRAPH_DROP * size, size
    heights = boxes[:, 3] - boxes[:, 1]
    bodies = boxes[heights > 0.45 * heights.max()]
    baseline = float(np.quantile(bodies[:, 3], 0.3, method="lower"))
    tall = sum(each not in _SHORT for each in letters)
    # The middle one of the tall letters, since brackets and accents reach higher.
    summit = np.sort(bodies[:, 1])[min(tall, len(bodies) - 1) // 2]
    return baseline, max(baseline - summit, 1) / (_CAPITAL if tall else _SMALL)


def _words(strip: Strip, reading: Reading, em: float) -> list[Word]:
    blanks, text = gaps(strip.ink), reading.text
    breaks = [(0, 0)]  # a character, and the column at which its word starts
    for at in range(1, len(text)):
        low, high = reading.middles[at - 1 : at + 1]
        overlaps = np.minimum(blanks[:, 1], high) - np.maximum(blanks[:, 0], low)
        start, stop = blanks[overlaps.argmax()] if overlaps.max(initial=0) > 0 else (int(low + high) // 2,) * 2
        gap, chance = (stop - start) / em, reading.spaces[at]
        sure = chance > 0.9 or (chance > 0.5 and gap > _NO_SPACE)
        if (sure or (chance > _HALF_THINKS and gap > _SPACE)) and stop > breaks[-1][1]:
            breaks.append((at, stop))
    words = []
    for (first, start), (last, stop) in pairwise([*breaks, (len(text), strip.ink.shape[1])]):
        x, _, width, _ = cv2.boundingRect(strip.ink[:, start:stop])
        if last > first:
            x0, confidence = strip.left + start + x, float(reading.confidences[first:last].min())
            words.append(Word(text[first:last], x0, x0 + width, confidence, _stroke(strip.shade[:, start:stop])))
    return words


def _stroke(shade: Pixels) -> float:
    """Twice the area of the ink over the length of its outline."""
    darkness: Floats = 255 - shade.astype(np.float32)
    outline = np.hypot(cv2.Sobel(darkness, -1, 1, 0), cv2.Sobel(darkness, -1, 0, 1)).sum() / 8 if shade.size else 0
    return float(2 * darkness.sum() / max(outline, 1))
