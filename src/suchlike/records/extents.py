"""Split and merge: how far each value runs along its line, and whether it wraps onto another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, changes, spread, table, tally
from suchlike.layout.graph import Graph
from suchlike.layout.traits import damp
from suchlike.records.sketch import EDGE, Comparison, measure
from suchlike.records.starts import Starts

# Given the features of some steps, the first word of each step's value and the word stepped to: the log odds.
Judge = Callable[[Floats, Ints, Ints], Floats]

MAX_LINES = 200  # of one value
_WRAP_OPTIONS = 5
_PHRASES_AHEAD = 10
_TAIL = ("numeric", "lower", "punctuation", "colon", "stop", "comma", "bold", "recurrence")
_HEAD = (
    *_TAIL,
    *("gap", "glued", "starts_phrase", "starts_run", "starts_style", "in_order", "ruled", "stacked"),
    *("phrase_recurrence", "phrase_length"),
)
_LINE = (
    *("starts_line", "starts_block", "furniture", "says_total", "line_recurs", "numeric_share", "line_gap"),
    *("next_line_gap", "gap_below", "aligned"),
)
_ENDING = EDGE.places(
    Comparison(self="shape form kind final style x1 phrase_x1 phrase_kinds phrase_length phrases_in_line")
)
_TEXT, _FORM, _STYLE = (EDGE.pairs.index(("self", name)) for name in ("text", "form", "style"))


class Claims:
    """The words at which the matches' values start, and how likely any word was to start one."""

    def __init__(self, fields: list[Starts], chosen: Ints, anchors: Ints) -> None:
        graph = fields[0].scene.graph
        self.starts = np.append(np.unique(chosen[chosen >= 0]), len(graph))
        self.by_line = np.bincount(graph.lines.of[self.starts[:-1]], minlength=len(graph.lines))
        self.records = np.cumsum(np.bincount(graph.lines.of[anchors], minlength=len(graph.lines)))
        self.chances = np.zeros(len(graph), np.float32)
        for field in fields:
            self.chances[field.words] = np.maximum(self.chances[field.words], field.chances)
        self.line_chances = np.maximum.reduceat(self.chances, graph.lines.first)

    def after(self, words: Ints) -> Ints:
        return self.starts[np.searchsorted(self.starts, words, "right")]


@dataclass
class Stretches:
    """Stretches of one line each, in reading order within a value, with the least sure decision about each."""

    start: Ints  # the first word of the value
    first: Ints
    last: Ints
    margin: Floats


class Tracer:
    """Follows all the values of one field together, a line at a time."""

    def __init__(self, field: Starts, starts: Ints, claims: Claims) -> None:
        self._traits, self._graph, self._node = field.scene.traits, field.scene.graph, field.node
        self._claims, self._values = claims, len(starts)
        self._own = np.zeros(len(self._graph), np.float32)
        self._own[field.words] = field.chances
        self._start = self._first = starts
        self._line = 0
        self._words = np.zeros(len(starts))  # taken on earlier lines
        self._drop: Floats = np.zeros(len(starts))  # ems down from the line before
        self._reaches = np.zeros(0)  # the right edge of every stretch so far

    def trace(self, goes_on: Judge, wraps: Judge) -> Stretches:
        found = []
        while len(self._start) and self._line < MAX_LINES:
            last, margin = self._run_along(goes_on)
            self._reaches = np.append(self._reaches, self._graph.x1[last])
            onward, odds = self._wrap(last, wraps)
            found.append((self._start, self._first, last, np.minimum(margin, np.abs(odds))))
            going = odds > 0
            self._words = (self._words + last - self._first + 1)[going]
            self._drop = damp(self._graph.drop(last, onward))[going]
            self._start, self._first, self._line = self._start[going], onward[going], self._line + 1
        return Stretches(*map(np.concatenate, zip(*found, strict=True)))

    def _run_along(self, goes_on: Judge) -> tuple[Ints, Floats]:
        graph, first = self._graph, self._first
        last = np.minimum(graph.lines.last[graph.lines.of[first]], self._claims.after(first) - 1)
        limit = np.minimum(graph.phrases.of[first] + _PHRASES_AHEAD, len(graph.phrases) - 1)
        last = np.minimum(last, graph.phrases.last[limit])
        value, word = spread(first + 1, last + 1)
        margin = np.full(len(first), np.inf)
        if len(word):
            odds = goes_on(self._along_features(value, word), self._start[value], word)
            np.minimum.at(last, value[odds <= 0], word[odds <= 0] - 1)
            decided = word <= last[value] + 1
            np.minimum.at(margin, value[decided], np.abs(odds[decided]))
        return last, margin

    def _share(self, keys: Floats | Ints, value: Ints) -> Floats:
        """The share of the other values that have a step with the same key."""
        pairs, back = np.unique(np.rint(keys).astype(np.int64) * self._values + value, return_inverse=True)
        return (tally(pairs // self._values)[back] - 1) / (len(self._start) - 0.5)

    def _example(self) -> list[float]:
        node = self._node
        return [
            node.words == 1,
            float(np.log(node.words)) / 3,
            node.lines > 1,
            self._line == 0,
            self._line + 1 == node.lines,
            self._line + 1 > node.lines,
            node.styles > 1,
            node.words_to_next == 1,
            node.words_to_line_end == 0,
            node.field_beneath,
            node.lines_to_next == 1,
            float(np.log(len(self._start))) / 4,
            *(measure(node.start, name) for name in ("numeric", "starts_phrase", "starts_line")),
            *(measure(node.after, name) for name in ("starts_phrase", "gap", "glued", "colon", "ruled", "starts_run")),
            measure(node.after, "bold") != measure(node.end, "bold"),
            "text" in (node.after.get("self") or {}),
        ]

    def _along_features(self, value: Ints, word: Ints) -> Floats:
        traits, graph, node = self._traits, self._graph, self._node
        first, before, em = self._first[value], word - 1, graph.em[word]
        ending, following = EDGE.match(traits, before, node.end)[:, _ENDING], EDGE.match(traits, word, node.after)
        taken = self._words[value] + word - first
        claimed, line_last = self._claims.after(before), graph.lines.last[graph.lines.of[word]]
        opens = np.flatnonzero(changes(value))
        group = np.cumsum(changes(value)) - 1

        def elsewhere(flags: Flags) -> Floats:
            """Whether an earlier step of the same value has a flag, and whether a later one has."""
            running = np.cumsum(flags)
            earlier: Ints = running - flags - (running - flags)[opens][group]
            return table(earlier > 0, np.bincount(group, flags)[group] - earlier - flags > 0)

        place = graph.x0[word] / 2
        return table(
            ending,
            following,
            traits.of(before, _TAIL),
            traits.of(word, _HEAD),
            traits["style"][word] == traits["style"][first],
            traits["bold"][word] == traits["bold"][first],
            traits["kind"][word] == traits["kind"][before],
            np.tanh(np.log(em / graph.em[first]) * 5),
            np.tanh((graph.gap[word] - node.widest_gap) * 2),
            np.tanh(damp(graph.gap[word]) - measure(node.after, "gap")),
            np.tanh((graph.x0[word] - measure(node.after, "x0")) / em) * (node.words_to_line_end > 0),
            np.tanh((graph.x0[word] - measure(node.end, "x1")) / em / 3),
            taken == node.words,
            np.tanh(np.log(taken / node.words)),
            word == first + 1,
            (graph.phrases.of[before] - graph.phrases.of[first]).clip(0, 2),
            line_last - before == node.words_to_line_end,
            (claimed <= line_last) & (claimed - before == node.words_to_next),
            claimed <= line_last,
            graph.phrases.of[np.minimum(claimed, line_last)] == graph.phrases.of[word],
            np.log1p(np.minimum(claimed, line_last + 1) - word) / 2,
            self._claims.chances[word],
            self._own[word],
            elsewhere(following[:, _TEXT] > 0.5),
            elsewhere((following[:, _FORM] > 0.5) & (ending[:, 1] > 0.5)),
            elsewhere((following[:, _STYLE] > 0.5) & (traits["starts_style"][word] > 0)),
            elsewhere(graph.phrases.starts[word]),
            np.maximum(self._share(place, value), self._share(place + 0.5, value)),
            self._share(graph.x1[graph.phrases.last[graph.phrases.of[word]]] / 2, value),
            self._share(traits["text"][word], value),
            self._share(traits["text"][before], value),
            self._share(traits["form"][word].astype(np.int64) * 64 + word - first, value),
            self._share(traits["final"][before].astype(np.int64) * 16 + graph.kind[word], value),
            self._share(traits["style"][word], value),
            self._inked((graph.x1[before] + graph.x0[word]) / 2, word),
            *self._example(),
        )

    def _inked(self, x: Floats, words: Ints) -> Floats:
        """The share of the values whose words cover each x: next to none do in the gap between two columns."""
        graph, all_words = self._graph, np.concatenate([self._first, words])
        opened, closed = (np.searchsorted(np.sort(edges[all_words]), x) for edges in (graph.x0, graph.x1))
        return np.asarray(np.sqrt(np.maximum(opened - closed, 0) / len(self._first)))

    def _wrap(self, last: Ints, wraps: Judge) -> tuple[Ints, Floats]:
        options = _wrap_options(self._graph, self._first, last)
        free = (options >= 0) & (self._claims.after(options - 1) != options)
        value, kind = np.nonzero(free)
        odds = np.full(options.shape, -np.inf)
        if len(value):
            word = options[value, kind]
            odds[value, kind] = wraps(self._wrap_features(value, last[value], word, kind), self._start[value], word)
        best = odds.argmax(axis=1)
        return options[np.arange(len(last)), best], odds.max(axis=1)

    def _wrap_features(self, value: Ints, last: Ints, word: Ints, kind: Ints) -> Floats:
        traits, graph, node, claims = self._traits, self._graph, self._node, self._claims
        first, em, x0, x1 = self._first[value], graph.em[last], graph.x0, graph.x1
        line, next_line = graph.lines.of[last], graph.lines.of[word]
        tail, head = graph.phrases.last[graph.phrases.of[word]], graph.phrase_start(first)
        drop, rules = damp(graph.drop(last, word)), graph.rules_between(word, last)
        right = traits.relations["right"][last]
        neighbour = np.where(graph.lines.of[right] == line, x0[right], np.inf)
        # A line wraps only if the next word would not have fitted on it.
        needed = x1[last] + em / 4 + x1[word] - x0[word]
        reaches = np.sort(self._reaches)
        overflow = np.tanh((needed - reaches[int(0.97 * (len(reaches) - 1) + 0.5)]) / em / 3)
        sameness = [traits[name][word] == traits[name][last] for name in ("style", "size", "bold", "kind")]
        look = (np.rint(drop * 8) * 2 + sameness[0]) * 2 + (rules > 0) + np.rint((x0[word] - x0[first]) / 4) * 1000
        _, group, size = np.unique(look, return_inverse=True, return_counts=True)
        drawn_next = graph.drawn_next[last] == word
        claimed = claims.after(word)
        ahead = graph.lines.of[np.minimum(claimed, len(graph) - 1)] - next_line + 99 * (claimed == len(graph))
        return table(
            kind[:, None] == np.arange(_WRAP_OPTIONS),
            *(EDGE.match(traits, word, sketch) for sketch in (node.beneath, node.wrap)),
            EDGE.match(traits, word, node.after)[:, [_TEXT, _FORM, _STYLE]],
            EDGE.match(traits, last, node.end)[:, _ENDING],
            traits.of(last, _TAIL),
            traits.of(word, (*_HEAD, *_LINE)),
            traits["colon"][tail],
            *sameness,
            traits["style"][word] == traits["style"][self._start[value]],
            drop,
            np.tanh((drop - damp(np.array([1.2]))) * 4),
            np.tanh((drop - self._drop[value]) * 6) * (self._line > 0),
            np.tanh((drop - traits["gap_above"][first]) * 6),
            np.tanh((drop - traits["gap_below"][word]) * 6),
            np.tanh((drop - measure(node.beneath, "line_gap")) * 6),
            np.tanh((drop - measure(node.wrap, "line_gap")) * 6) * (node.lines > 1),
            *(np.tanh((x0[word] - x0[other]) / em) for other in (first, head, traits.relations["line_start"][last])),
            1 / (1 + np.abs(x0[word] - x0[first])),
            1 / (1 + np.abs(x1[tail] - x1[last])),
            1 / (1 + np.abs(x0[word] + x1[tail] - x0[first] - x1[last])),
            rules.clip(0, 2),
            traits["rule_above"][self._start[value]],
            drawn_next,
            graph.block[graph.phrases.of[word]] == graph.block[graph.phrases.of[last]],
            graph.region[word] != graph.region[last],
            graph.region[word] > graph.region[last] + len(graph.columns),
            np.log(next_line - line).clip(0, 3),
            last == graph.phrases.last[graph.phrases.of[last]],
            last == graph.lines.last[line],
            claims.after(last) <= graph.lines.last[line],
            claims.after(last) < word,
            claims.by_line[next_line].clip(0, 2),
            (claims.records[next_line] - claims.records[line]).clip(0, 2),
            claims.records[next_line] > claims.records[next_line - 1],
            claims.records[line] > claims.records[line - 1],
            claimed <= tail,
            np.log1p(ahead).clip(0, 3),
            ahead + 1 == node.lines_to_next,
            claims.chances[word],
            claims.line_chances[next_line],
            self._own[word],
            np.tanh(np.log(traits["phrases_in_line"][word] / traits["phrases_in_line"][last])),
            np.log(traits["phrases_in_line"][word]),
            overflow,
            np.tanh((needed - reaches[-1]) / em / 3),
            np.tanh((needed - neighbour) / em / 3),
            np.tanh((needed - x1[tail]) / em / 3),
            np.tanh((needed - np.percentile(x1[graph.lines.last], 90)) / em / 3),
            np.tanh((x1[tail] - reaches[-1]) / em / 3),
            np.tanh((x1[tail] - neighbour) / em),
            np.tanh((x1[last] - np.median(reaches)) / em / 3),
            np.tanh(np.log((self._words[value] + last - first + 1) / node.words)),
            size[group] / len(self._start),
            np.bincount(group, overflow)[group] / size[group],
            np.bincount(group, drawn_next)[group] / size[group],
            np.bincount(group, traits["lower"][word])[group] / size[group],
            self._share(traits["text"][word], value),
            self._share(traits["phrase_text"][word], value),
            self._share(traits["form"][word], value),
            len(self._start) / self._values,
            *self._example(),
        )


def _wrap_options(graph: Graph, first: Ints, last: Ints) -> Ints:
    """For each stretch, the different words on later lines at which it may go on, or -1."""
    under = graph.under(first, last)
    options = np.column_stack(
        [
            graph.phrase_start(under),
            under,
            graph.phrase_start(graph.under(first, last, past_furniture=True)),
            graph.drawn_next[last],
            np.where(last == graph.lines.last[graph.lines.of[last]], graph.line_start(graph.lines.of[last] + 1), -1),
        ]
    )
    repeated = np.triu(options[:, :, None] == options[:, None, :], 1).any(axis=1)
    return np.where(repeated | (graph.lines.of[options] <= graph.lines.of[last, None]), -1, options)
