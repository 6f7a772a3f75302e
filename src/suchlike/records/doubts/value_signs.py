"""The signs in each value itself: how it compares with its column and the example, and what was left round it."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, tally
from suchlike.layout.graph import LEADING_EM
from suchlike.layout.spelling import Kind
from suchlike.network import chance
from suchlike.records.doubts.signs import Signs, deviation, rarity, unsure
from suchlike.records.doubts.taken import Taken
from suchlike.records.sketch import Comparison

_START = Comparison(self="style kind form starts_phrase x0 phrase_x1 phrase_middle")
_END = Comparison(self="style final")
_AFTER = Comparison(self="starts_phrase")
UNLIKE = "unlike its column"
_LONE = 0.08  # the share of a column's values up to which they are exceptions
_PLACE_POINTS = 4  # edges closer than this are mostly the same edge


def value_signs(taken: Taken) -> Signs:
    marks = taken.over_words(np.bitwise_or, taken.traits["marks"].astype(np.intp)).astype(np.intp)
    return {
        "may end elsewhere": [unsure(taken.margin), chance(-taken.margin) * 2],
        **_against_column(taken),
        **_against_example(taken),
        "has unusual punctuation": [
            rarity(marks, taken.field),
            marks & ~np.array([node.marks for node in taken.nodes])[taken.field] > 0,
        ],
        **_within(taken),
        **_around(taken),
        **_like_label(taken),
    }


def words_among_numbers(taken: Taken) -> Flags:
    """By record and field: the values that start with a word, in a column where nearly all start with a number."""
    kind = taken.graph.kind[taken.start]
    numbers = np.bincount(taken.field, taken.graph.numeric[taken.start], len(taken.counts))
    wordy = (kind > Kind.CODE) & (kind < Kind.PUNCTUATION) & (numbers >= (1 - _LONE) * taken.counts)[taken.field]
    flags: Flags = np.append(wordy, False)[taken.value_of]
    return flags


def _against_column(taken: Taken) -> Signs:
    traits, graph, field, start, end = taken.traits, taken.graph, taken.field, taken.start, taken.end
    letters = np.fromiter(map(len, graph.words.vocabulary), np.intp)[graph.words.text]
    length = deviation(np.log(taken.over_words(np.add, letters) + 1), field, 0.05)
    left, right = graph.x0[start], graph.x1[taken.first_end]
    places = [rarity(np.rint(x / _PLACE_POINTS), field) for x in (left, right, (left + right) / 2)]
    return {
        UNLIKE: [
            rarity(traits["form"][start], field),
            rarity(graph.kind[start], field),
            rarity(taken.over_words(np.bitwise_or, 1 << graph.kind.astype(np.intp)), field),
            rarity(traits["final"][end], field),
            rarity(graph.kind[end], field),
        ],
        "printed unlike its column": [rarity(graph.words.style[each], field) for each in (start, end)],
        "out of line with its column": [
            np.min(places, axis=0),
            places[0],
            rarity(graph.phrases.starts[start], field),
            rarity(traits["text"][start - 1], field),
        ],
        "longer than its column's others": [
            length.clip(0),
            rarity(taken.lines, field),
            rarity(taken.length, field),
            deviation(right, field, 2).clip(0),
        ],
        "shorter than its column's others": [(-length).clip(0)],
    }


def _against_example(taken: Taken) -> Signs:
    def unlike(comparison: Comparison, words: Ints, sketch: str) -> Floats:
        expected = np.array([comparison.expect(taken.traits, getattr(node, sketch)) for node in taken.nodes])
        return 1 - comparison.likeness(comparison.read(taken.traits, words), expected[taken.field]).T

    start = unlike(_START, taken.start, "start")
    after = unlike(_AFTER, (taken.end + 1) % len(taken.graph), "after")
    words = np.log(taken.length / np.array([node.words for node in taken.nodes])[taken.field])
    return {
        "unlike the example": [
            *start[:4],
            start[4:].min(axis=0) * np.array([not node.slides for node in taken.nodes])[taken.field],
            *unlike(_END, taken.end, "end"),
            *after,
            np.tanh(words / 2).clip(0),
            np.tanh(-words / 2).clip(0),
        ]
    }


def _within(taken: Taken) -> Signs:
    traits, graph = taken.traits, taken.graph
    gap = taken.over_words(np.maximum, graph.gap.clip(0, 9), inner=True)
    starts = taken.odds.max(axis=0)[:-1]
    starts[taken.start] = -np.inf
    return {
        "may hold other text": [
            taken.lines > 1,
            np.tanh((taken.lines - 1) / 4),
            np.tanh((gap - np.array([node.widest_gap for node in taken.nodes])[taken.field]).clip(0)),
            taken.over_words(np.maximum, graph.phrases.starts, inner=True),
            taken.over_words(np.maximum, traits["colon"]),
            taken.over_words(np.maximum, traits["furniture"]),
            taken.over_words(np.maximum, traits["continued"]),
            taken.over_words(np.maximum, taken.claims > 1),
            unsure(-taken.over_words(np.maximum, starts)),
            graph.words.style[taken.start] != graph.words.style[taken.end],
            graph.region[taken.start] != graph.region[taken.end],
        ],
        "may be cut short": [traits["comma"][taken.end], taken.over_words(np.add, traits["brackets"]) != 0],
    }


def _around(taken: Taken) -> Signs:
    graph, loose, fresh, start, end = taken.graph, taken.loose, taken.fresh, taken.start, taken.end
    style, after = graph.words.style, (taken.lasts + 1) % len(graph)
    follows = loose[after] & ~graph.lines.starts[after]
    precedes = loose[taken.firsts - 1] & ~graph.lines.starts[taken.firsts]
    under, onward = (graph.under(taken.last_start, end, past_furniture=past) for past in (False, True))
    close = graph.drop(end, under) < LEADING_EM
    alike = loose[under] & (style[under] == style[end])
    above, drawn = graph.above[start], graph.drawn_next[end]
    return {
        "text beside it was not taken": [
            taken.over_stretches(np.maximum, each) > 0
            for each in (
                follows & ~graph.phrases.starts[after],
                follows & fresh[after],
                precedes & ~graph.phrases.starts[taken.firsts] & (taken.traits["colon"][taken.firsts - 1] == 0),
                precedes & fresh[taken.firsts - 1],
            )
        ],
        "text under it was not taken": [
            close & alike,
            close & fresh[under],
            alike & (graph.drop(end, under) < 2 * LEADING_EM),
            alike & fresh[under],
            close & alike & (under == drawn),
            close & alike & (np.abs(graph.x0[under] - graph.x0[taken.last_start]) < _PLACE_POINTS),
            fresh[drawn] & (style[drawn] == style[end]),
            fresh[onward] & (style[onward] == style[end]) & (graph.region[onward] != graph.region[end]),
            graph.region[onward] != graph.region[end],
        ],
        "text above it was not taken": [
            loose[above] & (graph.block[graph.phrases.of[start]] != graph.phrases.of[start]),
            fresh[above] & (graph.drop(above, start) < 2 * LEADING_EM),
            fresh[above] & (style[above] == style[start]) & (graph.drop(above, start) < LEADING_EM),
        ],
    }


def _like_label(taken: Taken) -> Signs:
    """A value whose text is also printed where nothing takes it, or is the same all down its column."""
    heads, text = taken.graph.phrases.first, taken.traits["phrase_text"].astype(np.intp)
    wordy, own = ~taken.graph.numeric[taken.start], text[taken.start]
    free = np.bincount(text[heads[taken.loose[heads]]], minlength=own.max() + 1)[own]
    repeats = tally(own * len(taken.counts) + taken.field)
    return {"may be a label": [wordy * free / (free + repeats), wordy * (repeats - 1) / taken.counts[taken.field]]}
