"""Edge edits: whether the other fields' candidates lie where the example's edges lead from a word."""

import re

import numpy as np

from suchlike.arrays import Floats, Ints, changes, latest, table
from suchlike.layout.totals import total_phrases
from suchlike.layout.traits import MILESTONES, Traits
from suchlike.network import chance
from suchlike.records.costs import NO_ODDS
from suchlike.records.edits.across import in_column, in_place_of
from suchlike.records.template import Node, way_likeness

_NEAR_LINES = 12  # fields further apart than this in the example keep no fixed distance
_LIKELY = -1.5  # log odds
_SLACK = 2  # lines that wrapping may add or take away


class Support:
    def __init__(self, traits: Traits, fields: list[tuple[Node, Ints, Floats, Floats]]) -> None:
        """Each field comes with its candidate words, their log odds and their weights."""
        self._traits = traits
        self._graph = graph = traits.graph
        self._fields = sorted(fields, key=lambda each: each[0].place)
        self._offsets = np.array([node.line for node, *_ in self._fields])
        self._odds = np.full((len(fields), len(graph) + 1), NO_ODDS, np.float32)
        self._by_line = np.zeros((len(fields), len(graph.lines) + 2 * _SLACK), np.float32)
        for place, (_, words, odds, _) in enumerate(self._fields):
            self._odds[place, words] = odds
            np.maximum.at(self._by_line[place], graph.lines.of[words] + _SLACK, chance(odds))
        self._by_word = chance(self._odds)
        self._any = self._by_word.max(axis=0)
        # A line that prints the fields' own names is a header, however much it looks like a record.
        self._named = np.zeros(len(graph.lines), np.float32)
        for node, *_ in fields:
            named = np.zeros(len(traits.symbols) + 1, bool)
            named[[traits.symbols.get(part, -1) for part in re.findall(r"[^\W\d_]{2,}", node.name.lower())]] = True
            self._named += np.logical_or.reduceat(named[traits["text"][:-1].astype(np.intp)], graph.lines.first)
        self._nearby = np.max([np.roll(self._by_line, step, axis=1) for step in range(-_SLACK, _SLACK + 1)], axis=0)
        self._running = np.cumsum(self._by_line, axis=1, dtype=np.float64)

    def features(self, place: int) -> Floats:
        graph, (node, words, odds, weights) = self._graph, self._fields[place]
        line, last = graph.lines.of[words] + _SLACK, self._by_line.shape[1] - 1
        own, mine = self._by_line[place], chance(odds)
        others = np.arange(len(self._fields)) != place
        steps = self._offsets - node.line

        # The stretch of lines from the field's last sure match to its next is where this word's record lies.
        sure = own > 0.5
        before = latest(sure)[line]
        after = last - latest(sure[::-1])[::-1][line]
        since = self._running.take(line - 1, axis=1) - self._running.take(np.maximum(before, 0), axis=1)
        until = self._running.take(after - 1, axis=1) - self._running.take(line, axis=1)
        between = np.where(steps[:, None] < 0, since, until).clip(0, 1)
        opposite = np.where(steps[:, None] < 0, until, since).clip(0, 1)
        expected = (line + steps[:, None]).clip(0, last) + np.arange(len(steps))[:, None] * (last + 1)
        exact, nearby = self._by_line.take(expected), self._nearby.take(expected)

        beside, near = others & (steps == 0), (steps != 0) & (np.abs(steps) <= _NEAR_LINES)
        groups = [
            (exact, beside),
            (nearby, beside),
            (exact, near & (steps < 0)),
            (exact, near & (steps > 0)),
            (nearby, near),
            (between, steps < 0),
            (between, steps > 0),
            (opposite, steps != 0),
        ]
        at_word = self._by_word.take(words, axis=1)
        elsewhere = self._by_line[steps != 0].max(axis=0, initial=0)
        above, below = graph.above[words], graph.below[words]
        past_block = graph.drawn_next[graph.block_end[graph.phrases.of[words]]]
        return table(
            *(_summary(found[group], weights) for found, group in groups),
            at_word[others].max(axis=0, initial=0),
            elsewhere.take(line),
            elsewhere.take(line - 1),
            np.tanh((odds - self._odds.take(words, axis=1)[others].max(axis=0, initial=NO_ODDS)) / 4),
            own[line] - mine,
            np.minimum(np.bincount(line, mine)[line] - mine, 1),
            *(own[line + step] for step in (-2, -1, 1, 2)),
            self._by_word[place, above],
            self._by_word[place, below],
            self._any[graph.phrases.first[graph.block[graph.phrases.of[words]]]] - self._any[words],
            self._any[words - 1],
            self._any[graph.phrase_end(words) + 1],
            self._by_word.take(past_block, axis=1)[others].max(axis=0, initial=0),
            graph.column[words] > 0,
            in_place_of(graph, words, weights, words),
            self._named[line - _SLACK] / len(self._fields),
            self._named[line - _SLACK] > 1,
            before < 0,
            after > last,
            np.log(np.where(before < 0, 30, line - before).clip(1, 60)) / 2,
            np.log(np.where(after > last, 30, after - line).clip(1, 60)) / 2,
            (steps > 0).any(),
            (steps < 0).any(),
            self._from_neighbour(place, -1),
            self._from_neighbour(place, 1),
            self._in_column(place),
        )

    def _in_column(self, place: int) -> Floats:
        """For a field that slides: the others that do, straight over and under each word, and a total's heading."""
        graph, (node, words, _, _) = self._graph, self._fields[place]
        features = np.zeros((len(words), 7), np.float32)
        if not node.slides:
            return features
        totals = np.append(total_phrases(graph)[graph.phrases.of], False)
        heads = [words, graph.header[words]]
        for side, upward in enumerate((True, False)):
            found = []
            for at, (other, candidates, odds, _) in enumerate(self._fields):
                if other.slides and other.line != node.line and (other.line < node.line) == upward:
                    heads.append(partner := in_column(graph, candidates[odds > _LIKELY], words, upward=upward))
                    found.append(self._by_word[at, partner] * (graph.region[partner] == graph.region[words]))
            if found:
                features[:, 3 * side : 3 * side + 3] = table(np.mean(found, axis=0), np.min(found, axis=0), 1)
        features[:, -1] = totals[heads].any(axis=0)
        return features

    def _from_neighbour(self, place: int, step: int) -> Floats:
        """From the nearest sure match of the field before (or after): the way to each word, and who else vies."""
        node, words, odds, _ = self._fields[place]
        if not 0 <= place + step < len(self._fields) or not len(words):
            return np.zeros((len(words), 2 * len(MILESTONES) + 5), np.float32)
        other, candidates, other_odds, _ = self._fields[place + step]
        sure = candidates[other_odds > 0]
        at = np.searchsorted(sure, words, "left" if step < 0 else "right") - (step < 0)
        neighbour = np.append(sure, -1)[at]
        opens = changes(at)
        stretch, firsts = np.cumsum(opens) - 1, np.flatnonzero(opens)
        best = np.maximum.reduceat(odds, firsts)[stretch]
        strength = np.exp(odds - best)
        features = table(
            way_likeness(self._traits, words, neighbour, node, other),
            strength / np.add.reduceat(strength, firsts)[stretch],
            np.tanh(best / 4),
            np.tanh(np.log((chance(odds).sum() + 0.5) / (len(sure) + 0.5))),
            (best[firsts] > 0).sum() / (len(sure) + 1),
            1,
        )
        return features * (neighbour >= 0)[:, None]


def _summary(found: Floats, weights: Floats) -> Floats:
    """Over some edges: the mean and best support, and the dearest and total lack of it where matches have it."""
    if not len(found):
        return np.zeros((len(weights), 5), np.float32)
    usual = found @ weights / (weights.sum() + 0.5)
    lacking = (1 - found) * usual[:, None] ** 2
    return table(found.mean(axis=0), found.max(axis=0), lacking.max(axis=0), np.log1p(lacking.sum(axis=0)), 1)
