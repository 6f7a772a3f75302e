"""Split and merge: how far each value runs along its line, and whether it wraps onto another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats, Ints, spread
from suchlike.records.edits.along import along_features
from suchlike.records.edits.front import Claims, Front
from suchlike.records.edits.starts import Starts
from suchlike.records.edits.wraps import wrap_features, wrap_options

# Given the features of some steps, the first word of each step's value and the word stepped to: the log odds.
Judge = Callable[[Floats, Ints, Ints], Floats]

MAX_LINES = 200  # of one value
_PHRASES_AHEAD = 10


@dataclass
class Stretches:
    """Stretches of one line each, in reading order within a value, with the least sure decision about each."""

    start: Ints  # the first word of the value
    first: Ints
    last: Ints
    margin: Floats


def trace(field: Starts, starts: Ints, claims: Claims, goes_on: Judge, wraps: Judge) -> Stretches:
    """Follow all the values of one field together, a line at a time."""
    front, found = Front(field, starts, claims), []
    while len(front.start) and front.line < MAX_LINES:
        last, margin = _run_along(front, goes_on)
        front.reaches = np.append(front.reaches, front.graph.x1[last])
        onward, odds = _wrap(front, last, wraps)
        found.append((front.start, front.first, last, np.minimum(margin, np.abs(odds))))
        front.advance(last, onward, odds > 0)
    return Stretches(*map(np.concatenate, zip(*found, strict=True)))


def _run_along(front: Front, goes_on: Judge) -> tuple[Ints, Floats]:
    graph, first = front.graph, front.first
    last = np.minimum(graph.lines.last[graph.lines.of[first]], front.claims.after(first) - 1)
    limit = np.minimum(graph.phrases.of[first] + _PHRASES_AHEAD, len(graph.phrases) - 1)
    last = np.minimum(last, graph.phrases.last[limit])
    value, word = spread(first + 1, last + 1)
    margin = np.full(len(first), np.inf)
    if len(word):
        odds = goes_on(along_features(front, value, word), front.start[value], word)
        np.minimum.at(last, value[odds <= 0], word[odds <= 0] - 1)
        decided = word <= last[value] + 1
        np.minimum.at(margin, value[decided], np.abs(odds[decided]))
    return last, margin


def _wrap(front: Front, last: Ints, wraps: Judge) -> tuple[Ints, Floats]:
    options = wrap_options(front.graph, front.first, last)
    free = (options >= 0) & (front.claims.after(options - 1) != options)
    value, kind = np.nonzero(free)
    odds = np.full(options.shape, -np.inf)
    if len(value):
        word = options[value, kind]
        odds[value, kind] = wraps(wrap_features(front, value, last[value], word, kind), front.start[value], word)
    best = odds.argmax(axis=1)
    return options[np.arange(len(last)), best], odds.max(axis=1)
