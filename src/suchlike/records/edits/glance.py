"""The cheap bound: a few traits of every word rule most words out before any search."""

import numpy as np

from suchlike.arrays import Floats, Ints, table
from suchlike.layout.traits import Traits
from suchlike.records.costs import Networks
from suchlike.records.sketch import GLANCE, Sketch, measure
from suchlike.records.template import Node

FLOOR = -4.5  # log odds above which a word is worth keeping
_MORE = 1.1  # times as many are kept, the next best, for an example that is unlike its kind
_AT_LEAST = 900  # and this many more: in a short document, time is no reason to drop any
_PER_LINE = 3  # at most, on average: else each column of a wide table is a candidate for every other
_OWN = ("starts_phrase", "starts_line", "starts_style", "numeric", "bold")


class Glance:
    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        self._values = GLANCE.read(traits, np.arange(len(traits.graph))).T

    def outcomes(self, sketch: Sketch) -> Ints:
        """For each word, a bit for each trait that agrees."""
        outcomes = np.zeros(self._values.shape[1], np.int32)
        expected = GLANCE.expect(self._traits, sketch)
        for values, value, reach in zip(self._values, expected, 1.5 * GLANCE.tolerances, strict=True):
            outcomes += outcomes
            outcomes += (values > value - reach) & (values < value + reach)
        return outcomes

    def odds(self, sketch: Sketch, networks: Networks) -> Floats:
        """For each word. Words with the same outcome are judged once."""
        distinct, back = np.unique(self.outcomes(sketch), return_inverse=True)
        return networks["glance"](glance_features(distinct, sketch))[back]


def glance_features(outcomes: Ints, sketch: Sketch) -> Floats:
    bits = outcomes >> np.arange(len(GLANCE.pairs))[:, None] & 1
    known = (name in (sketch.get(relation) or {}) for relation, name in (("left", "text"), ("self", "x0")))
    return table(bits.T, *(measure(sketch, name) for name in _OWN), *known)


def shortlist(odds: Floats, lines: int, node: Node) -> Ints:
    most = len(odds) if node.slides else _PER_LINE * lines
    wanted = min(int(_MORE * np.count_nonzero(odds > FLOOR)), most) + _AT_LEAST
    if wanted >= len(odds):
        return np.arange(len(odds))
    # Words with equal odds go or stay together, and the best always stay.
    return np.flatnonzero((odds > np.partition(odds, -wanted)[-wanted]) | (odds == odds.max()))
