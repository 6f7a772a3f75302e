"""Phrases as measured, made as regular as those of a typeset page: few sizes, shared baselines, two weights."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern
from suchlike.read.ocr.ink import SCALE
from suchlike.read.ocr.lettering import Phrase, Word
from suchlike.read.page import Style
from suchlike.read.runs import ASCENT, DESCENT
from suchlike.read.words import Words

_FONTS = ("Scanned", "Scanned Mono")
_SAME_SIZE = 0.09  # in proportion: a pixel or two of a letter's height
_SAME_SIZE_SHORT = 0.3  # for a few characters, which measure badly
_FEW = 3
_SAME_BASELINE = 0.25  # ems
_DASH_RISE = 0.3  # ems above the baseline
_BEARING = 0.05  # ems between a word's ink and its box
_BOLD = 1.27  # times the stroke of the page's lighter print
_PITCH = 0.6  # ems to a typewritten character
_TELLING, _ON_PITCH, _OFF_PITCH = 12, 0.85, 0.3  # of so many words, this share must be within this part of a character


def set_words(phrases: list[Phrase], border: int) -> tuple[Words, list[Word]]:
    """The words line by line, in points, and as they were read."""
    sizes = _sizes(phrases)
    baselines = _baselines(phrases, sizes)
    order = np.lexsort((np.array([phrase.words[0].x0 for phrase in phrases]), baselines))
    words = [word for index in order for word in phrases[index].words]
    run = np.repeat(np.arange(len(order)), [len(phrases[index].words) for index in order])
    size, baseline = sizes[order][run], baselines[order][run]
    x0, x1 = np.array([(word.x0, word.x1) for word in words]).T
    lengths, pitch = np.array([len(word.text) for word in words]), _pitches(words, run, size)
    half = np.where(pitch > 0, pitch * lengths / 2, (x1 - x0) / 2 + _BEARING * size)
    bold, middle = _bold(words, run, size), (x0 + x1) / 2
    size = np.where(pitch > 0, (pitch / _PITCH / SCALE).round() * SCALE, size)
    boxes = np.column_stack((middle - half, baseline - ASCENT * size, middle + half, baseline + DESCENT * size))
    upright = np.array([word.upended is None for word in words])
    boxes[~upright, 1::2] = np.array([word.upended for word in words if word.upended]).reshape(-1, 2)
    looks = zip((pitch > 0).tolist(), (size / SCALE).round(1).tolist(), bold.tolist(), strict=True)
    styles: dict[Style, int] = {}
    style = intern((Style(_FONTS[fixed], points, heavy, False, 0) for fixed, points, heavy in looks), styles)
    placed, spaced = ((boxes - border) / SCALE, (baseline - border) / SCALE), np.ones(len(words), np.bool_)
    return Words([word.text for word in words], *placed, list(styles), style, run, spaced, upright), words


def _pitches(words: list[Word], run: Ints, size: Floats) -> Floats:
    """For each word, the width of a character if its size of print is typewritten, or 0."""
    lengths = np.array([len(word.text) for word in words])
    widths = np.array([word.x1 - word.x0 for word in words]) + 2 * _BEARING * size
    telling = np.array([word.text.isascii() and word.text.isalpha() for word in words]) & (lengths > _FEW)
    pitches = np.zeros(len(words))
    for each in np.unique(size[telling]):
        chosen = telling & (size == each)
        pitch = np.median(widths[chosen] / lengths[chosen])
        fits = np.abs(widths / pitch - lengths) < _OFF_PITCH
        if len({words[at].text for at in np.flatnonzero(chosen)}) >= _TELLING and fits[chosen].mean() > _ON_PITCH:
            # Typewritten capitals are lower than digits, so one font measures as several sizes.
            near = np.abs(np.log(size / each)) < _SAME_SIZE_SHORT
            fitting = (size == each) | (near & (np.bincount(run, ~fits)[run] == 0))
            pitches[fitting & (np.abs(widths / pitch - lengths) < 1)] = pitch
    return pitches


def _sizes(phrases: list[Phrase]) -> Floats:
    """The commonest size takes all those near it, then the next commonest. Whole points keep pages alike."""
    measured = np.array([phrase.size for phrase in phrases])
    lengths = np.array([sum(len(word.text) for word in phrase.words) for phrase in phrases])
    logs, sizes = np.log(np.maximum(measured, 1)), np.zeros(len(phrases))
    reach = np.where(measured == 0, np.inf, np.where(lengths <= _FEW, _SAME_SIZE_SHORT, _SAME_SIZE))
    while len(free := np.flatnonzero(sizes == 0)):
        apart, weights = np.abs(logs[free, None] - logs[free]), lengths[free] * (measured[free] > 0) + 1e-6
        near = apart[((apart < _SAME_SIZE / 2) @ weights).argmax()] < _SAME_SIZE
        middle = np.average(logs[free][near], weights=weights[near])
        taken = near | (np.abs(logs[free] - middle) < reach[free])
        sizes[free[taken]] = max(round(np.exp(middle) / SCALE), 1) * SCALE
    return sizes


def _baselines(phrases: list[Phrase], sizes: Floats) -> Floats:
    """The longest phrase of a line sets its baseline."""
    lettered = np.array([phrase.size > 0 for phrase in phrases])
    measured = np.array([phrase.baseline for phrase in phrases]) + ~lettered * _DASH_RISE * sizes
    widths = np.array([phrase.words[-1].x1 - phrase.words[0].x0 for phrase in phrases])
    baselines, reach = np.full(len(phrases), np.nan), (_SAME_BASELINE + ~lettered * _DASH_RISE) * sizes
    for index in np.argsort(-widths * lettered, kind="stable").tolist():
        if np.isnan(baselines[index]):
            baselines[np.isnan(baselines) & (np.abs(measured - measured[index]) < reach)] = measured[index]
    return baselines


def _bold(words: list[Word], run: Ints, size: Floats) -> Flags:
    """One word measures too roughly, so a phrase is judged whole, but for a label that ends in a colon."""
    labels = np.array([word.text.endswith(":") for word in words])
    part = np.cumsum((np.diff(run, prepend=-1) > 0) | np.roll(labels, 1))
    lengths = np.array([sum(map(str.isalnum, word.text)) for word in words]) + 1e-6
    strokes = np.array([word.stroke for word in words]) / size
    weight = np.bincount(part, strokes * lengths)[part] / np.bincount(part, lengths)[part]
    lighter = np.quantile(weight, 0.25, weights=lengths, method="inverted_cdf")
    bold: Flags = (weight > _BOLD * lighter) & (np.bincount(part, lengths)[part] >= 1)
    return bold
