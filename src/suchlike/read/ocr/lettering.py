"""A strip's words, and the measures of its print."""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.read.ocr.engine import Pixels, Reading, read_line
from suchlike.read.ocr.ink import blots
from suchlike.read.ocr.strips import Strip, gaps

# Ems, between those of Times and Helvetica.
_CAPITAL, _SMALL, _IDEOGRAPH = 0.71, 0.5, 0.9
_IDEOGRAPH_DROP = 0.1  # below the baseline
_HANGING = 0.35  # of a strip's height
_BODY = 0.45  # of the tallest mark in a strip: lower ones are punctuation and accents
_LOWEST_LETTER = 11  # pixels: an x in five-point print
_TRACKING = 1.6  # times the usual gap of letters that are spaced out: a narrower gap is no space
_PADDING = 0.25  # of the ink's height, given to the reader above and below it
_NO_SPACE, _SPACE = 0.13, 0.24  # a narrower gap is no space, and a wider one is if the reader half thinks so
_HALF_THINKS, _CERTAIN = 0.02, 0.9  # the reader's chance of a space
_SHORT, _HIGH_MARKS = set("acegijmnopqrsuvwxyzäöüàáâçèéêíñóôú"), set("()[]/|!?&@%$#")
_TALL = 0.85  # of the highest letter of a strip: its capitals, digits and ascenders
_UPENDED = 2.5  # times as high as wide: a line that runs up or down the page, unless it is one thin letter
_PIECES = 1.7  # bodies of ink to a character; with more, the reader has skipped some, as in a script that it lacks


class Word(NamedTuple):
    text: str
    x0: float
    x1: float
    confidence: float  # of its least sure character
    stroke: float  # the width of its strokes
    upended: tuple[float, float] | None = None  # its top and bottom, if it runs up or down the page


class Phrase(NamedTuple):
    """In pixels."""

    words: list[Word]
    baseline: float
    size: float  # 0 if it has only punctuation, which tells neither size nor baseline


def read_strip(strip: Strip) -> Phrase:
    _, _, width, height = cv2.boundingRect(strip.ink)
    if height > _UPENDED * width and len(gaps(strip.ink.T)) > 1:
        return max((_upended(strip, turns) for turns in (1, 3)), key=_credit)
    return _level(strip)


def _credit(phrase: Phrase) -> float:
    return sum(len(word.text) * word.confidence for word in phrase.words)


def _upended(strip: Strip, turns: int) -> Phrase:
    phrase = _level(Strip(0, 0, np.rot90(strip.shade, turns).copy(), np.rot90(strip.ink, turns).copy()))
    height, width = strip.ink.shape
    words = []
    for word in phrase.words:
        top, bottom = (word.x0, word.x1) if turns == 1 else (height - word.x1, height - word.x0)
        words.append(word._replace(x0=strip.left, x1=strip.left + width, upended=(strip.top + top, strip.top + bottom)))
    return Phrase(words, strip.top + height, phrase.size)


def _level(strip: Strip) -> Phrase:
    _, top, _, height = cv2.boundingRect(strip.ink)
    reading, marks = _read(strip, top, height), blots(strip.ink)[1]
    heights = marks[:, 3] - marks[:, 1]
    bodies = marks[heights > _BODY * heights.max()]
    if len(bodies) > _PIECES * len(reading.text) + 2 and not any(map(is_ideograph, reading.text)):
        skipped = reading.text or "\ufffd"
        reading = reading._replace(text=skipped, confidences=np.zeros(len(skipped)))
    baseline, size = _measures(top, height, bodies, reading.text)
    return Phrase(_words(strip, reading, size or len(strip.ink) * _CAPITAL), strip.top + baseline, size)


def is_ideograph(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


def _read(strip: Strip, top: int, height: int) -> Reading:
    """Punctuation alone keeps its place in the strip, which tells a dash from a full stop."""
    if height < _LOWEST_LETTER:
        top, height = 0, len(strip.ink)
    pad = round(_PADDING * height)
    line = np.pad(
        strip.shade[max(top - 1, 0) : top + height + 1], ((pad, pad), (2 * pad, 2 * pad)), constant_values=255
    )
    reading = read_line(line)
    return reading._replace(middles=reading.middles - 2 * pad)


def _measures(top: int, height: int, bodies: Ints, text: str) -> tuple[float, float]:
    """The baseline and the size."""
    letters = [each for each in text if each.isalnum() or each == "\ufffd"]
    if not letters:
        return top + height / 2, 0
    if any(map(is_ideograph, letters)):
        size = height / _IDEOGRAPH
        return top + height - _IDEOGRAPH_DROP * size, size
    # Some letters hang below the baseline, and a few marks, such as the upper ring of %, end far above it.
    feet = bodies[bodies[:, 3] >= bodies[:, 3].max() - _HANGING * height, 3]
    baseline = float(np.quantile(feet, 0.3, method="lower"))
    rises = np.maximum(baseline - bodies[:, 1], 1)
    rise = float(np.median(rises[rises >= _TALL * rises.max()]))
    return baseline, rise / (_SMALL if _SHORT.issuperset(letters) and _HIGH_MARKS.isdisjoint(text) else _CAPITAL)


def _breaks(ink: Pixels, reading: Reading, em: float) -> list[tuple[int, int]]:
    """The first character of each later word, and the column at which it starts."""
    blanks, between = gaps(ink), []
    for low, high in pairwise(reading.middles):
        overlaps = np.minimum(blanks[:, 1], high) - np.maximum(blanks[:, 0], low)
        between.append(blanks[overlaps.argmax()] if overlaps.max(initial=0) > 0 else [int(low + high) // 2] * 2)
    if not between:
        return []
    starts, stops = np.array(between).T
    gap, chance = (stops - starts) / em, reading.spaces[1:]
    spaced = (chance > _CERTAIN) | ((chance > 0.5) & (gap > _NO_SPACE)) | ((chance > _HALF_THINKS) & (gap > _SPACE))
    if reading.text.isalpha() and gap.min() > _NO_SPACE and not spaced.all():
        spaced &= gap > _TRACKING * np.quantile(gap, 0.5, method="lower")
    spaced[spaced] = np.diff(stops[spaced], prepend=0) > 0
    return [(at + 1, stops[at]) for at in np.flatnonzero(spaced).tolist()]


def _words(strip: Strip, reading: Reading, em: float) -> list[Word]:
    text, breaks = reading.text, [(0, 0), *_breaks(strip.ink, reading, em)]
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
