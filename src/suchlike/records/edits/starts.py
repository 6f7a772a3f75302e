"""Node edits: the odds that each word starts each field.

A first round compares words with the example alone. The second also weighs what the whole document
showed in the first: which traits the matches keep, and whether the other fields lie where the
example's edges lead.
"""

from dataclasses import dataclass, field

import numpy as np

from suchlike.arrays import Floats, Ints, distinct, table
from suchlike.layout.traits import Traits
from suchlike.network import chance
from suchlike.records.costs import NO_ODDS, Networks
from suchlike.records.edits.corrections import Decisions, corrected
from suchlike.records.edits.glance import Glance, shortlist
from suchlike.records.edits.paths import on_path, within_element
from suchlike.records.edits.rows import Rows
from suchlike.records.edits.support import Support
from suchlike.records.sketch import START, Comparison, Sketch, measure
from suchlike.records.template import Node

_FLOOR = -6.5  # log odds below which a word is dropped
_EXAMPLE = ("numeric", "bold", "starts_line", "starts_phrase", "starts_block", "furniture", "says_total", "size_step")
_BACKDROP = 300  # words that stand for the whole document
_OWN = (
    *("numeric", "lower", "punctuation", "colon", "bold", "glued", "starts_line", "starts_phrase", "starts_run"),
    *("starts_style", "starts_block", "ruled", "rule_above", "stacked", "like_above", "furniture", "says_total"),
    *("sums_above", "sums_below", "line_recurs", "numeric_share", "gap", "gap_above", "line_gap", "next_line_gap"),
    *("recurrence", "phrase_recurrence", "phrase_length", "size_step", "continued"),
)
_ANY = [
    START.places(each)
    for each in (
        Comparison(self="x0 x1 phrase_x1 phrase_middle"),
        Comparison(self="phrases_before phrases_after"),
        Comparison(left="text", phrase_before="phrase_text", above="phrase_text", line_before="line_text"),
    )
]
_LABELS = [
    START.places(each)
    for each in (
        Comparison(left="text"),
        Comparison(phrase_before="phrase_text", line_start="phrase_text"),
        Comparison(above="phrase_text", line_before="line_text"),
        Comparison(right="text", phrase_after="phrase_text", phrase_end="text"),
        Comparison(header="phrase_text", table_header="line_text"),
        Comparison(superior="line_text", caption="line_text"),
    )
]
_LOOK = START.places(Comparison(self="size bold italic"))


class Scene:
    """What the matching of any example needs from one document."""

    def __init__(self, traits: Traits) -> None:
        self.traits, self.graph, self.rows = traits, traits.graph, Rows(traits.graph)
        self.glance = Glance(traits)
        heads, step = self.graph.phrases.first, np.arange(_BACKDROP // 2)
        evenly = np.concatenate([step * len(self.graph) // len(step), heads[step * len(heads) // len(step)]])
        self._backdrop = START.read(traits, evenly)

    def rarity(self, expected: Floats) -> Floats:
        """From 0 to 1, for each trait of an example: how few of the document's words would agree by chance."""
        shares: Floats = START.likeness(self._backdrop, expected).mean(axis=0)
        rarity: Floats = np.log(shares + 2 / _BACKDROP) / np.float32(np.log(2 / _BACKDROP))
        return rarity


@dataclass(eq=False)
class Starts:
    """The words that may start one field, in reading order, with their log odds."""

    scene: Scene
    node: Node
    words: Ints
    odds: Floats = field(init=False)
    decisions: list[Decisions] = field(default_factory=list)  # all that were made about it, for teaching and explaining
    _rarity: Floats = field(init=False)
    _fixed: Floats = field(init=False)  # the features that no round changes

    def __post_init__(self) -> None:
        traits, graph, node, words = self.scene.traits, self.scene.graph, self.node, self.words
        values = START.read(traits, words)
        own = START.expect(traits, node.look)
        likeness, self._rarity = START.likeness(values, own), self.scene.rarity(own)
        rivalry: Floats = np.zeros((len(words), 3))
        if node.rival:
            expected = START.expect(traits, node.rival)
            telling = START.likeness(expected[None], own)[0] < 0.5
            shares = [each @ telling / (telling.sum() + 1) for each in (likeness, START.likeness(values, expected))]
            rivalry = table(*shares, 1 / np.sqrt(telling.sum() + 1))
        x0, size = measure(node.start, "x0"), max(measure(node.start, "size"), 1)
        labelled = [(own[group] >= 0).any() for group in _LABELS]
        self.odds = np.zeros(len(words), np.float32)
        self._fixed = table(
            likeness,
            self.scene.rows.fit(words, node.rows, x0),
            rivalry,
            *(likeness[:, group].max(axis=1) for group in _ANY),
            likeness[:, _LOOK].min(axis=1),
            *((likeness[:, group] * self._rarity[group]).max(axis=1) for group in _LABELS),
            *(
                1 - (likeness[:, group]).max(axis=1) if known else 0
                for group, known in zip(_LABELS, labelled, strict=True)
            ),
            traits.of(words, _OWN),
            *(np.tanh((graph.x0[words] - x0) / size / ems) * (not node.slides) for ems in (2, 12)),
            node.slides,
            np.tanh(np.log(graph.em[words] / size) * 4),
            *(measure(node.start, name) for name in _EXAMPLE),
            measure(node.start, "words_to_end") + 1 == min(node.words, 7),
            node.lines > 1,
            np.log(node.words) / 3,
            np.log(max(len(node.rows[0]), 1)) / 2,
        )

    @property
    def chances(self) -> Floats:
        return chance(self.odds)

    @property
    def sure(self) -> Ints:
        return self.words[self.odds > 0]

    @property
    def weights(self) -> Floats:
        """How much each word speaks for the field: the surest ones far more than the rest."""
        sharp = self.chances**3
        weights: Floats = sharp / max(float(sharp.max(initial=0)), 0.1)
        return weights

    def odds_at(self, word: int) -> float:
        return float(np.append(self.odds[self.words == word], NO_ODDS)[0])

    def judge(self, odds: Floats) -> None:
        kept = odds > _FLOOR
        self.words, self.odds, self._fixed = self.words[kept], odds[kept], self._fixed.T.compress(kept, axis=1).T

    def decide(self, asked: Decisions, networks: Networks) -> Floats:
        """The odds once the field's corrections have had their say."""
        if asked.decision == "along":
            asked = asked._replace(odds=within_element(self.scene.traits, self.node, asked.words, asked.odds))
        if self.node.corrections:
            asked = asked._replace(odds=corrected(self.scene.traits, asked, self.node.corrections, networks))
        self.decisions.append(asked)
        return asked.odds

    def widened(self, sketches: list[Sketch], networks: Networks) -> Decisions:
        """Its starts, and the words that a glance likens to some sketches."""
        lines = len(self.scene.graph.lines)
        others = (shortlist(self.scene.glance.odds(sketch, networks), lines, self.node) for sketch in sketches)
        words = distinct(np.concatenate([self.words, *others]))
        odds = np.full(len(words), NO_ODDS, np.float32)
        odds[words.searchsorted(self.words)] = self.odds
        return Decisions("start", words, words, odds)

    def first_features(self) -> Floats:
        likeness = self._fixed[:, : len(START.pairs)]
        return table(self._fixed, likeness * self._rarity)

    def second_features(self, support: Support) -> Floats:
        likeness, weights = self._fixed[:, : len(START.pairs)], self.weights
        total = float(weights.sum())
        # An edit is dear where the matches so far seldom need it, as with a label.
        kept = (weights @ likeness / (total + 0.5)) ** 3
        edits = (1 - likeness) * kept
        around = table(support.features(self.node.place), self.scene.rows.fit_columns(self.words, weights))
        usual = weights @ around / (total + 1e-6)
        summary = table(
            self.odds / 4,
            weights,
            np.log1p(edits.sum(axis=1)),
            np.log1p(np.square(edits * edits).sum(axis=1)),
            float(self.odds.max(initial=_FLOOR)) / 4,
            np.log1p(total) / 3,
            total / (float(self.chances.sum()) + 0.1),
        )
        # The likenesses themselves are left out: given them, the network learns documents by heart.
        return table(self._fixed[:, len(START.pairs) :], edits, around, around - usual, summary)


def support_of(fields: list[Starts]) -> Support:
    return Support(fields[0].scene.traits, [(each.node, each.words, each.odds, each.weights) for each in fields])


def find_starts(scene: Scene, nodes: list[Node], networks: Networks) -> list[Starts]:
    fields = []
    for node in nodes:
        glanced = scene.glance.odds(node.look, networks)
        fields.append(field := Starts(scene, node, shortlist(glanced, len(scene.graph.lines), node)))
        field.judge(on_path(scene.traits, field.node, field.words, networks["first"](field.first_features())))
    support = support_of(fields)
    for field in fields:
        field.judge(on_path(scene.traits, field.node, field.words, networks["second"](field.second_features(support))))
        if starts := [each for each in field.node.corrections if each.decision == "start"]:
            asked = field.widened([each.sketch for each in starts if each.answer], networks)
            odds = field.decide(asked, networks)
            field.words, field.odds = asked.words[odds > _FLOOR], odds[odds > _FLOOR]
    return fields
