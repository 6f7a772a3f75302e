"""What a web page's tree adds. The costs were fitted to print, where a style or a gap says far less."""

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.traits import Traits
from suchlike.records.sketch import Comparison, measure
from suchlike.records.template import Node

_PATH = Comparison(self="style")
_OTHER_PATH, _SAME_ELEMENT = 4.0, 8.0  # log odds


def on_path(traits: Traits, node: Node, words: Ints, odds: Floats) -> Floats:
    """The odds of starts, lowered off the example's path. If no start is on it, a redesign has changed the path."""
    if not traits.graph.words.pages[0].from_tree:
        return odds
    sketches = [node.start, *(each.sketch for each in node.corrections if each.answer)]
    same = np.isin(traits["style"][words], [_PATH.expect(traits, each)[0] for each in sketches])
    lowered: Floats = odds - _OTHER_PATH * (~same & (odds[same] > 0).any())
    return lowered


def within_element(traits: Traits, node: Node, words: Ints, odds: Floats) -> Floats:
    """The odds of going on. A value that filled its element in the example does so elsewhere."""
    if not traits.graph.words.pages[0].from_tree or node.words_to_line_end or not measure(node.start, "starts_phrase"):
        return odds
    raised: Floats = odds + _SAME_ELEMENT * (1 - traits["starts_phrase"][words])
    return raised
