"""Characters gathered into words, and placed in the page's reading frame."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read.breaks import word_breaks
from suchlike.read.characters import Characters
from suchlike.read.codes import decoded
from suchlike.read.frame import Frame
from suchlike.read.overprint import overprints
from suchlike.read.page import Style
from suchlike.read.runs import ASCENT, DESCENT, Runs

_AXES = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_UPRIGHT = 0.996  # the cosine of five degrees, more than the skew of a scan
# Ligatures, the joining forms of Arabic letters, and the vertical forms of punctuation.
_PRESENTATION = re.compile("[\ufb00-\ufdf9\ufe10-\ufe19\ufe30-\ufe44\ufe70-\ufefc]")


class Words(NamedTuple):
    """The fields of a `Page` that describe its words."""

    texts: list[str]
    boxes: Floats
    baselines: Floats
    styles: list[Style]
    style: Ints
    run: Ints
    spaced: Flags
    upright: Flags

    def take(self, which: Ints) -> "Words":
        texts, boxes, baselines, styles, style, run, spaced, upright = self
        chosen = list(map(texts.__getitem__, which.tolist()))
        return Words(
            chosen, boxes[which], baselines[which], styles, style[which], run[which], spaced[which], upright[which]
        )


def no_words() -> Words:
    index, flags = np.empty(0, np.intp), np.empty(0, np.bool_)
    return Words([], np.empty((0, 4)), np.empty(0), [], index, index, flags, flags)


def main_direction(runs: Runs) -> int:
    """The way that most characters run, in anticlockwise quarter turns."""
    return int(((_AXES @ [runs.cos, runs.sin] > _UPRIGHT) @ runs.length).argmax())


def gather_words(characters: Characters, runs: Runs, frame: Frame) -> tuple[Words, Ints]:
    """The words, and the index in `runs` of each one's first run."""
    ends, spaced = word_breaks(characters, runs)
    begins = np.concatenate(([True], ends))
    firsts = begins.nonzero()[0]
    run = characters.run[firsts]
    start, end = np.minimum.reduceat(characters.start, firsts), np.maximum.reduceat(characters.end, firsts)
    baseline, size, cos, sin = characters.baseline[firsts], runs.size[run], runs.cos[run], runs.sin[run]

    top, bottom = baseline + ASCENT * size, baseline - DESCENT * size
    along, across = np.array([[start], [end]]), np.array([top, bottom])
    boxes = frame.boxes((along * cos - across * sin).reshape(4, -1), (along * sin + across * cos).reshape(4, -1))
    x, y = _AXES[frame.direction].tolist()
    upright = cos * x + sin * y > _UPRIGHT
    baselines = np.where(
        upright, frame.points(start * cos - baseline * sin, start * sin + baseline * cos)[1], boxes[:, 3]
    )

    texts = _texts(characters.code, begins)
    spaced = np.concatenate(([True], spaced))[firsts]
    return Words(texts, boxes, baselines, runs.styles, runs.style[run], runs.order[run], spaced, upright), run


def _texts(codes: Ints, begins: Flags) -> list[str]:
    places = (begins + 1).cumsum() - 2
    line = np.full(places[-1] + 1, ord(" "), np.uint32)
    line[places] = codes
    text = decoded(line)
    if codes.max() >= ord("\ufb00"):
        text = _PRESENTATION.sub(lambda form: unicodedata.normalize("NFKC", form[0]).replace(" ", ""), text)
    return text.split(" ")


def single(words: Words, size: Floats) -> Words:
    """One copy of each word that is printed over itself, bold if the copies are offset.

    PDFium removes only the copies that follow their original closely.
    """
    texts, boxes, baselines, _, style, *_ = words

    def alike(one: Ints, other: Ints) -> Flags:
        return np.array([texts[a] == texts[b] for a, b in zip(one.tolist(), other.tolist(), strict=True)])

    copies, thickened = overprints(boxes[:, 0], baselines, size, alike)
    if not copies.any():
        return words
    styles = {look: index for index, look in enumerate(words.styles)}
    for word in thickened.nonzero()[0].tolist():
        style[word] = styles.setdefault(words.styles[style[word]]._replace(bold=True), len(styles))
    return words._replace(styles=list(styles)).take(np.flatnonzero(~copies))
