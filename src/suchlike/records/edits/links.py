"""The odds that a candidate for a field belongs to a given record: beside it, under it, or as its context."""

from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats, Ints, among, changes, distinct, table
from suchlike.records.costs import NO_ODDS
from suchlike.records.edits.across import in_place_of, middles
from suchlike.records.edits.link_options import CELL_TOP, STRAIGHT_UP, height, link_options
from suchlike.records.edits.starts import Starts
from suchlike.records.sketch import Comparison, measure
from suchlike.records.template import way_likeness

_SETTLED = 2.5  # log odds
_LOOK = Comparison(
    self="x0 x1 phrase_x1 phrase_middle starts_phrase ruled style numeric", left="text", header="phrase_text"
)
_OWN = (
    "furniture",
    "line_gap",
    "starts_line",
    "starts_phrase",
    "starts_block",
    "ruled",
    "rule_above",
    "colon",
    "phrase_recurrence",
)


@dataclass(frozen=True)
class Links:
    record: Ints  # an index into the anchors, in rising order
    word: Ints
    features: Floats


class Linker:
    def __init__(self, fields: list[Starts], anchor: Starts) -> None:
        self._fields, self._anchor = fields, anchor
        self._traits, self._graph = anchor.scene.traits, anchor.scene.graph
        self._anchors = anchor.sure
        self._lines = self._graph.lines.of[self._anchors]
        heights = height(self._graph, np.arange(len(self._graph)))
        self._height, self._foot = heights.take, heights[self._graph.block_end[self._graph.phrases.of]].take
        self._surest, self._surest_chance = np.full(len(self._graph), -1), np.zeros(len(self._graph), np.float32)
        for index, each in enumerate(fields):
            surer = each.chances > self._surest_chance[each.words]
            self._surest[each.words[surer]], self._surest_chance[each.words[surer]] = index, each.chances[surer]
        # For each field and word, the sum of the field's chances before that word.
        self._running = np.zeros((len(fields), len(self._graph) + 1))
        for row, each in zip(self._running, fields, strict=True):
            row[each.words + 1] = each.chances
        self._running.cumsum(axis=1, out=self._running)

    def links(self, field: Starts) -> Links:
        graph, options = self._graph, link_options(field, self._anchor)
        odds = np.full(len(graph) + 1, NO_ODDS, np.float32)
        odds[field.words] = field.odds
        # A field beside the anchor in the example, and surely beside it here, is not looked for elsewhere.
        beside = field.node.line == self._anchor.node.line and not field.node.slides
        top = options[:, CELL_TOP]
        headless = (top >= 0) & (graph.lines.of[top] > np.append(-1, self._lines[:-1]))
        settled = (odds[options[:, 0]] > _SETTLED) & beside & ~headless
        tried = (options >= 0) & (~settled[:, None] | (options == options[:, :1]))
        record, word = np.divmod(distinct((np.arange(len(options))[:, None] * len(graph) + options)[tried]), len(graph))
        offered = options[record] == word[:, None]
        # A heading that is only ever printed over the first of some page columns stands for all of them.
        spans = bool(graph.column[self._anchors].any() and not graph.column[field.sure].any())
        others = np.where(self._surest[word] == self._fields.index(field), 0, self._surest_chance[word])
        features = table(
            offered,
            offered[:, STRAIGHT_UP] * spans,
            (graph.column[self._anchors[record]] > 0) * spans,
            odds[options[record, :6]] / 4,
            odds[word] / 4,
            headless[record],
            odds[top[record]] / 4,
            graph.block[graph.phrases.of[word]] == graph.block[graph.phrases.of[options[record, 1]]],
            in_place_of(graph, field.words, field.weights, word),
            others,
            self._anchor.odds[self._anchor.odds > 0][record] / 4,
            _LOOK.match(self._traits, word, field.node.look),
            self._traits.of(word, _OWN),
            self._geometry(field, record, word),
            way_likeness(self._traits, word, self._anchors[record], field.node, self._anchor.node),
            self._intervening(field, record, word),
            np.array([self._habits(field)], np.float32),
        )
        return Links(record, word, features)

    def _geometry(self, field: Starts, record: Ints, word: Ints) -> Floats:
        graph, anchor, node, own = self._graph, self._anchors[record], field.node, self._anchor.node
        step, expected = graph.lines.of[word] - self._lines[record], node.line - own.line
        em = graph.em[anchor]
        top, own_top = self._height(word), self._height(anchor)
        foot, own_foot = self._foot(word), self._foot(anchor)
        rise = (top - own_top) / em
        expected_rise = (measure(node.start, "y") - measure(own.start, "y")) / em
        across = (graph.x0[word] - graph.x0[anchor] - measure(node.start, "x0") + measure(own.start, "x0")) / em
        rules, own_rules = graph.rules_between(word, anchor), graph.rules_between(anchor, word)
        drawn = graph.words.drawn[word] - graph.words.drawn[anchor]
        return table(
            step == expected,
            step == 0,
            step > 0,
            np.sign(step) == np.sign(expected),
            np.log1p(np.abs(step)).clip(0, 5) / 2,
            np.tanh((np.abs(step) - abs(expected)) / 3),
            np.tanh(rise / 3),
            rise > 0.3,
            1 / (1 + np.abs(rise - expected_rise)),
            1 / (1 + np.abs(across)),
            1 / (1 + np.abs(middles(graph, word) - middles(graph, anchor)) / em / 2),
            1 / (1 + np.abs((top + foot) / 2 - (own_top + own_foot) / 2) / em * 3),
            1 / (1 + np.abs(foot - own_foot) / em * 3),
            (foot >= own_top - em) & (top <= own_foot + em),
            graph.region[word] == graph.region[anchor],
            graph.column[word] == graph.column[anchor],
            graph.column[word] == 0,
            np.abs(graph.words.page[word] - graph.words.page[anchor]).clip(0, 2),
            rules.clip(0, 2),
            (rules == 0) & (own_rules > 0),
            own_rules.clip(0, 2),
            drawn > 0,
            np.log1p(np.abs(drawn)).clip(0, 7) / 4,
            self._traits.of(anchor, ("line_gap", "starts_line", "rule_above")),
        )

    def _intervening(self, field: Starts, record: Ints, word: Ints) -> Floats:
        """What lies between candidate and anchor: other records, other candidates, and other fields."""
        graph, anchor = self._graph, self._anchors[record]
        line, own_line = graph.lines.of[word], self._lines[record]
        low, high = np.minimum(word, anchor), np.maximum(word, anchor)

        def count(places: Floats | Ints, one: Floats | Ints, other: Floats | Ints) -> Ints:
            stop = places.searchsorted(np.maximum(one, other))
            counts: Ints = np.maximum(stop - places.searchsorted(np.minimum(one, other), "right"), 0)
            return counts

        # Fields that the example has between the two, above both, or below both.
        places = sorted((field.node.place, self._anchor.node.place))
        fields = np.zeros((4, len(word)))
        for other, running in zip(self._fields, self._running, strict=True):
            if other is not self._anchor:
                side = 3 if other is field else int(other.node.place > places[0]) + int(other.node.place > places[1])
                fields[side] = np.maximum(fields[side], running.take(high) - running.take(low + 1))
        records = count(self._lines, line, own_line)
        heights, anchor_height = np.sort(self._height(self._anchors)), self._height(anchor)
        centre = (self._height(word) + self._foot(word)) / 2
        at = np.searchsorted(heights, centre)
        nearest = np.minimum(*(np.abs(heights.take(at + step, mode="clip") - centre) for step in (-1, 0)))
        drawn = graph.words.drawn
        return table(
            records.clip(0, 1),
            np.log1p(records).clip(0, 4) / 2,
            among(line, self._lines) & (line != own_line),
            count(heights, self._height(word), anchor_height).clip(0, 2),
            count(np.sort(drawn[self._anchors]), drawn[word], drawn[anchor]).clip(0, 2),
            count(np.sort(self._height(field.sure)), self._height(word), anchor_height).clip(0, 2),
            count(np.sort(drawn[field.sure]), drawn[word], drawn[anchor]).clip(0, 2),
            *(count(each, word, anchor).clip(0, 2) for each in (self._anchors, field.sure)),
            np.abs(centre - anchor_height) <= nearest + 1,
            np.minimum(fields, 2).T,
            record == 0,
            record == len(self._anchors) - 1,
        )

    def _habits(self, field: Starts) -> list[float]:
        """How the field stands to the records all through the document, and in the example."""
        graph, node, own, sure = self._graph, field.node, self._anchor.node, field.sure
        lines, step = graph.lines.of[sure], node.line - own.line
        records, found = len(self._anchors), len(sure) + 0.1
        placed = among(self._lines + step, lines)
        # Each record's stretch, and how many of the field's matches fall in it.
        stretch = np.searchsorted(self._lines, lines, "left" if step <= 0 else "right") - (step > 0)
        filled = np.bincount(stretch.clip(0, records - 1), minlength=records)
        opens = changes(graph.region[self._anchors])
        gaps, text = self._traits["line_gap"][self._anchors], self._traits["phrase_text"][sure]
        return [
            float(np.clip(np.log(found / records), -4, 1)) / 2,
            float(np.log(records)) / 4,
            float(placed.mean()),
            placed.sum() / found,
            float((filled > 0).mean()),
            float((filled > 1).mean()),
            bool(filled[0]),
            float((filled > 0)[opens].mean()),
            float(np.tanh(gaps @ (placed - placed.mean()) / (placed.var() * records + 0.1))),
            changes(graph.words.text[sure] + text * 1e5).sum() / found,
            len(distinct(graph.words.text[sure] + text * 1e5)) / found,
            (graph.column[sure] > 0).sum() / found,
            float((graph.column[self._anchors] > 0).mean()),
            graph.lines.starts[sure].sum() / found,
            self._traits["furniture"][sure].sum() / found,
            step == 0,
            step > 0,
            float(np.log1p(abs(step))) / 3,
            node.place < own.place,
            node.place == 0,
            node.page != own.page,
            node.slides,
            own.slides,
            node.records_between > 0,
            any(each.node.records_between > 0 for each in self._fields if each.node.place > node.place),
            self._fields.index(field) < self._fields.index(self._anchor),
            float(np.mean([len(each.sure) >= 0.9 * records for each in self._fields if each.node.place <= node.place])),
            min(measure(node.start, "phrases_before"), 4) / 2,
            measure(node.start, "numeric"),
            measure(node.start, "bold") - measure(own.start, "bold"),
            float(np.tanh(measure(node.start, "size") - measure(own.start, "size"))),
            float(np.tanh((measure(node.start, "x0") - measure(own.start, "x0")) / 20)),
        ]
