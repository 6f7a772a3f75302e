"""Evidence that a line sums up others: it says so, or its numbers do."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from suchlike.arrays import Flags, Floats, changes, latest
from suchlike.layout.graph import Graph
from suchlike.layout.spelling import Kind

_NOT_DIGITS = re.compile(r"[^0-9\n]+")
_MAX_WORDS = 7  # a longer phrase is prose
_MAX_DIGITS = 12  # keeps running sums within 64 bits


def say_total(graph: Graph) -> Flags:
    """For each line: whether it holds a word for a total."""
    return np.logical_or.reduceat(total_phrases(graph), graph.phrases.of[graph.lines.first])


@cache
def _total_words() -> re.Pattern[str]:
    return re.compile("|".join(Path(__file__).with_name("totals.txt").read_text(encoding="utf-8").splitlines()))


def total_phrases(graph: Graph) -> Flags:
    search = _total_words().search
    found = {label for label in set(graph.phrase_labels) if label.count(" ") < _MAX_WORDS and search(label)}
    return np.fromiter(map(found.__contains__, graph.phrase_labels), bool, len(graph.phrases))


def add_up(graph: Graph) -> tuple[Floats, Floats]:
    """For each line: how far its numbers are sums of those just above them, and of those just below.

    Each number counts by its digits, since small ones add up by chance.
    """
    digits = _NOT_DIGITS.sub("", "\n".join(graph.words.vocabulary)).split("\n")
    values = np.array([int(each[-_MAX_DIGITS:] or 0) for each in digits])
    phrases = np.flatnonzero(graph.kind[graph.phrases.last] <= Kind.AMOUNT)
    ends = graph.phrases.last[phrases]
    # Totals are often styled apart from their terms, so numbers are stacked by their right edges alone.
    edge = np.rint(graph.x1[ends] / 12).astype(np.intp)
    order = np.argsort(edge, kind="stable")
    order = order[values[graph.words.text[ends[order]]] > 0]
    shares = []
    for way in (order, order[::-1]):
        value, line = values[graph.words.text[ends[way]]], graph.lines.of[ends[way]]
        before = np.cumsum(value) - value
        start = np.searchsorted(before, before - value)
        place = np.arange(len(way))
        top = np.where(changes(edge[way]), place, latest(changes(edge[way]))[: len(way)])
        sums = (before[start] == before - value) & (start >= top) & (place - start >= 2)
        weight = np.log10(value + 1)
        found, possible = (np.bincount(line, each, len(graph.lines)) for each in (weight * sums, weight))
        shares.append(found / (possible + 2))
    return shares[0], shares[1]
