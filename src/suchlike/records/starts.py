"""Node edits: the odds that each word starts each field.

A first round compares words with the example alone. Later rounds also weigh what the whole document
showed in the round before: which traits the matches keep, and whether the other fields lie where the
example's edges lead.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from suchlike.arrays import Floats, Ints, table
from suchlike.layout.traits import Traits
from suchlike.records.network import Networks, chance
from suchlike.records.rows import Rows
from suchlike.records.sketch import GLANCE, START, Comparison, Sketch, measure
from suchlike.records.support import Support
from suchlike.records.template import Node

ROUNDS = ("first", "second", "third")
# Log odds below which a word is dropped, after the glance and after each round.
FLOORS = (-7.0, -7.5, -6.0, -6.0)
NO_ODDS = -8.0
_OWN = (
    *("numeric", "lower", "punctuation", "colon", "bold", "glued", "starts_line", "starts_phrase", "starts_run"),
    *("starts_style", "starts_block", "ruled", "rule_above", "stacked", "like_above", "furniture", "says_total"),
    *("sums_above", "sums_below", "line_recurs", "numeric_share", "gap", "gap_above", "line_gap", "next_line_gap"),
    *("recurrence", "phrase_recurrence", "phrase_length", "size_step"),
)
_EXAMPLE = (
    *("numeric", "bold", "starts_line", "starts_phrase", "starts_block", "ruled", "rule_above", "stacked"),
    *("like_above", "furniture", "says_total", "numeric_share", "gap", "line_gap", "size_step"),
)
# The traits by which candidates are pooled, so that a whole type of word is judged at once.
_POOLED = Comparison(
    self="text phrase_text shape form kind style x0 phrase_x1 phrase_middle phrases_before phrases_after line_type "
    "line_gap page starts_block rule_above",
    left="text style",
    phrase_after="form",
    phrase_end="form",
    line_start="phrase_text form x0",
    line_end="form",
    line_before="text line_type",
    line_after="text line_type",
    header="phrase_text",
    superior="line_text style",
    table_header="line_text",
    caption="line_text",
)
_ANY = [
    START.places(each)
    for each in (
        Comparison(self="x0 phrase_x1 phrase_middle"),
        Comparison(self="phrases_before phrases_after"),
        Comparison(left="text", phrase_before="phrase_text", above="phrase_text", line_before="line_text"),
    )
]
_LOOK = START.places(Comparison(self="size bold italic"))
_X0, _PAGE = _POOLED.pairs.index(("self", "x0")), _POOLED.pairs.index(("self", "page"))


class Scene:
    """What the matching of any example needs from one document."""

    def __init__(self, traits: Traits) -> None:
        self.traits, self.graph, self.rows = traits, traits.graph, Rows(traits.graph)

    @cached_property
    def _glanced(self) -> Floats:
        return np.ascontiguousarray(GLANCE.read(self.traits, np.arange(len(self.graph))).T)

    def glance(self, sketch: Sketch) -> Ints:
        """For each word, a bit for each trait that agrees, and then two for traits of the example itself."""
        bits = len(GLANCE.pairs)
        own = int(measure(sketch, "starts_phrase") > 0) | int(measure(sketch, "numeric") > 0) << 1
        outcome = np.full(len(self.graph), own << bits, np.int32)
        expected = GLANCE.expect(self.traits, sketch)
        for bit, (values, value, reach) in enumerate(zip(self._glanced, expected, GLANCE.tolerances, strict=True)):
            outcome |= (np.abs(values - value) < 1.5 * reach).astype(np.int32) << bit
        return outcome


@dataclass(eq=False)
class Starts:
    """The words that may start one field, in reading order, with their log odds."""

    scene: Scene
    node: Node
    words: Ints
    odds: Floats = field(init=False)
    _fixed: Floats = field(init=False)  # the features that no round changes

    def __post_init__(self) -> None:
        traits, graph, node, words = self.scene.traits, self.scene.graph, self.node, self.words
        values = START.read(traits, words)
        likeness = START.likeness(values, START.expect(traits, node.start))
        rivalry: Floats = np.zeros((len(words), 3))
        if node.rival:
            expected = START.expect(traits, node.rival)
            telling = START.likeness(expected[None], START.expect(traits, node.start))[0] < 0.5
            shares = [each @ telling / (telling.sum() + 1) for each in (likeness, START.likeness(values, expected))]
            rivalry = table(*shares, 1 / np.sqrt(telling.sum() + 1))
        x0, size = measure(node.start, "x0"), max(measure(node.start, "size"), 1)
        self.odds = np.zeros(len(words), np.float32)
        self._fixed = np.ascontiguousarray(
            table(
                likeness,
                self.scene.rows.fit(words, node.rows, x0),
                rivalry,
                *(likeness[:, group].max(axis=1) for group in _ANY),
                likeness[:, _LOOK].min(axis=1),
                traits.of(words, _OWN),
                np.tanh((graph.x0[words] - x0) / size / 2),
                np.tanh((graph.x0[words] - x0) / size / 12),
                np.tanh(np.log(graph.em[words] / size) * 4),
                *(measure(node.start, name) for name in _EXAMPLE),
                measure(node.start, "words_to_end") + 1 == min(node.words, 7),
                node.lines > 1,
                np.log(node.words) / 3,
                np.log(max(len(node.rows[0]), 1)) / 2,
            )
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

    def judge(self, odds: Floats, floor: float) -> None:
        kept = odds > floor
        self.words, self.odds, self._fixed = self.words[kept], odds[kept], self._fixed[kept]

    def first_features(self) -> Floats:
        likeness = self._fixed[:, : len(START.pairs)]
        # Agreeing on what every candidate agrees on says little.
        rarity = 1 - likeness.sum(axis=0) / max(len(self.words), 1)
        return np.hstack([self._fixed, likeness * rarity**2])

    def later_features(self, support: Support) -> Floats:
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
            np.log1p((edits**4).sum(axis=1)),
            float(self.odds.max(initial=NO_ODDS)) / 4,
            np.log1p(total) / 3,
            total / (float(self.chances.sum()) + 0.1),
        )
        return np.hstack([self._fixed, edits, around, around - usual, summary, *self._pooled(weights)], dtype="f4")

    def _pooled(self, weights: Floats) -> tuple[Floats, Floats]:
        """For each trait: the share of other matches with this word's value, and of other such words that match."""
        keys = np.rint(_POOLED.read(self.scene.traits, self.words) / (2 * _POOLED.tolerances)).astype(np.int64)
        keys[:, _PAGE] += keys[:, _X0] * 100_003
        size, count = 1 << (4 * len(keys)).bit_length(), keys.shape[1]
        slots = ((keys * 2654435761 >> 15) & (size - 1)) + np.arange(count) * size

        def others(each: Floats) -> Floats:
            sums = np.bincount(slots.ravel(), np.repeat(each, count)).astype(np.float32)
            return np.abs(sums.take(slots) - each[:, None], dtype=np.float32)

        shares = others(weights) / (weights.sum() - weights[:, None] + 0.5)
        alike = others(np.ones_like(weights))
        return np.sqrt(shares), (2 * others(self.chances) - alike) / (alike + 1)


def glance_odds(networks: Networks, outcomes: Ints) -> Floats:
    distinct = np.flatnonzero(np.bincount(outcomes))
    odds = np.zeros(1 << len(GLANCE.pairs) + 2, np.float32)
    odds[distinct] = networks["glance"](glance_bits(distinct))
    return odds[outcomes]


def glance_bits(outcomes: Ints) -> Floats:
    return (outcomes[:, None] >> np.arange(len(GLANCE.pairs) + 2) & 1).astype(np.float32)


def shortlist(scene: Scene, node: Node, networks: Networks) -> Ints:
    return np.flatnonzero(glance_odds(networks, scene.glance(node.start)) > FLOORS[0])


def support_of(fields: list[Starts]) -> Support:
    return Support(fields[0].scene.traits, [(each.node, each.words, each.odds, each.weights) for each in fields])


def find_starts(scene: Scene, nodes: list[Node], networks: Networks, rounds: int = len(ROUNDS)) -> list[Starts]:
    fields = [Starts(scene, node, shortlist(scene, node, networks)) for node in nodes]
    for each in fields:
        each.judge(networks[ROUNDS[0]](each.first_features()), FLOORS[1])
    for name, floor in zip(ROUNDS[1:rounds], FLOORS[2:], strict=False):
        support = support_of(fields)
        for each in fields:
            each.judge(networks[name](each.later_features(support)), floor)
    return fields
