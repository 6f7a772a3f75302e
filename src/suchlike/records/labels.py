"""Telling the example's labels from its data: text is a label only if it recurs beside other values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from suchlike.arrays import Flags, Ints, spread
from suchlike.layout.spelling import Kind
from suchlike.layout.traits import TEXTS, Traits
from suchlike.records.sketch import Sketch
from suchlike.records.template import Node, Stretch, sketched_words

_SHARE = 0.3  # of a field's values; labels of optional lines are seldom rarer
_FEW = 3  # values, below which recurrence says nothing
_NAMING = {"left", "second_left", "phrase_before", "label"}


def keep_labels(traits: Traits, nodes: Sequence[Node], values: Sequence[Sequence[Sequence[Stretch]]]) -> list[Node]:
    """The nodes without any text that the values found for each of them show to be data."""
    graph = traits.graph
    data = np.zeros(len(graph) + 1, bool)
    if stretches := [stretch for field in values for value in field for stretch in value]:
        first, last = np.array(stretches).T
        data[spread(first, last + 1)[1]] = True
    data[:-1] &= (graph.kind > Kind.NUMERIC) & (graph.kind != Kind.PUNCTUATION)
    kept = []
    for node, field in zip(nodes, values, strict=True):
        words = sketched_words(graph, field)
        sketches = {
            name: _labels_only(traits, getattr(node, name), each, data, _SHARE * np.sum(each >= 0))
            for name, each in words.items()
        }
        rival = _labels_only(traits, node.rival, np.arange(len(graph)), data, _SHARE * len(field))
        kept.append(replace(node, **sketches, rival=rival))  # type: ignore[arg-type]
    return kept


def _labels_only(traits: Traits, sketch: Sketch, words: Ints, data: Flags, least: float) -> Sketch:
    """`words` are those that the sketch could as well describe; a label stands by at least `least` of them."""
    words = words[words >= 0]

    def is_label(relation: str, name: str, text: str | float) -> bool:
        related = traits.relations[relation][words]
        same = related[traits[name][related] == traits.symbols.get(str(text), -1)]
        if not len(same) or data[same].mean() > 0.5:
            return False
        if not any(map(str.isalpha, str(text))) or str(text).endswith(":"):
            return True
        if len(words) >= _FEW:
            return len(same) >= max(2, least)
        restyled = bool((traits["style"][same] != traits["style"][words[0]]).all())
        return len(same) > 1 or relation in _NAMING or restyled

    return {
        relation: known
        and {name: value for name, value in known.items() if name not in TEXTS or is_label(relation, name, value)}
        for relation, known in sketch.items()
    }
