"""Phrases as measured, made as regular as those of a typeset page: few sizes, shared baselines, two weights."""

import numpy as np

from suchlike.arrays import Flags, Floats, intern
from suchlike.read.ocr.ink import SCALE
from suchlike.read.ocr.lettering import Phrase, Word
from suchlike.read.page import Style
from suchlike.read.runs import ASCENT, DESCENT
from suchlike.read.words import Words

_FONT = "Scanned"
_SAME_SIZE = 0.09  # in proportion: a pixel or two of a letter's height
_SAME_SIZE_SHORT = 0.3  # for a few characters, which measure badly
_FEW = 3
_SAME_BASELINE = 0.25  # ems
_DASH_RISE = 0.3  # ems above the baseline
_BEARING = 0.05  # ems between a word's ink and its box
_BOLD = 1.27  # times the stroke of the page's lighter print


def set_words(phrases: list[Phrase], border: int) -> tuple[Words, list[Word]]:
    """The words line by line, in points, and as they were read."""
    sizes = _sizes(phrases)
    baselines = _baselines(phrases, sizes)
    order = np.lexsort(([phrase.words[0].x0 for phrase in phrases], baselines))
    words = [word for index in order for word in phrases[index].words]
    run = np.repeat(np.arange(len(order)), [len(phrases[index].words) for index in order])
    size, baseline = sizes[order][run], baselines[order][run]
    x0, x1 = np.array([(word.x0, word.x1) for word in words]).T
    boxes = np.column_stack(
        (x0 - _BEARING * size, baseline - ASCENT * size, x1 + _BEARING * size, baseline + DESCENT * size)
    )
    looks = zip((size / SCALE).round(1).tolist(), _bold(words, run, size).tolist(), strict=True)
    styles: dict[Style, int] = {}
    style = intern((Style(_FONT, points, bold, False, 0) for points, bold in looks), styles)
    texts, every = [word.text for word in words], np.ones(len(words), np.bool_)
    placed = (boxes - border) / SCALE, (baseline - border) / SCALE
    return Words(texts, *placed, list(styles), style, run, every, every), words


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


def _bold(words: list[Word], run: np.ndarray, size: Floats) -> Flags:
    """One word measures too roughly, so a phrase is judged whole, but for a label that ends in a colon."""
    labels = np.array([word.text.endswith(":") for word in words])
    part = np.cumsum((np.diff(run, prepend=-1) > 0) | np.roll(labels, 1))
    lengths = np.array([sum(map(str.isalnum, word.text)) for word in words]) + 1e-6
    strokes = np.array([word.stroke for word in words]) / size
    weight = np.bincount(part, strokes * lengths)[part] / np.bincount(part, lengths)[part]
    lighter = np.quantile(weight, 0.35, weights=lengths, method="inverted_cdf")
    bold: Flags = (weight > _BOLD * lighter) & (np.bincount(part, lengths)[part] >= 1)
    return bold
