"""Telling the example's labels from its data: text is a label only if it recurs beside other values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from suchlike.arrays import Flags, Ints, among, spread
from suchlike.layout.traits import TEXTS, Traits
from suchlike.records.sketch import Sketch, Value
from suchlike.records.template import Node, Stretch, sketched_words, tainted

_SHARE = 0.3  # of a field's values; labels of optional lines are seldom rarer
_FEW = 3  # values, below which recurrence says nothing and only text that stands like a label is kept
_BEFORE = {"left", "second_left", "phrase_before"}


def keep_labels(traits: Traits, nodes: Sequence[Node], values: Sequence[Sequence[Sequence[Stretch]]]) -> list[Node]:
    """The nodes without any text that the values found for each of them show to be data."""
    graph = traits.graph
    taken = np.zeros(len(graph), bool)
    if stretches := [stretch for field in values for value in field for stretch in value]:
        first, last = np.array(stretches).T
        taken[spread(first, last + 1)[1]] = True
    data = tainted(graph, taken)
    kept = []
    for node, field in zip(nodes, values, strict=True):
        words = sketched_words(graph, field)
        sketches = {
            name: _labels_only(traits, getattr(node, name), each, data, _SHARE * np.sum(each >= 0))
            for name, each in words.items()
        }
        rival = _labels_only(traits, node.rival, np.arange(len(graph)), data, max(_SHARE * len(field), _FEW))
        rival = {relation: known and _own_text(relation, known, sketches["start"]) for relation, known in rival.items()}
        kept.append(replace(node, **sketches, rival=rival))  # type: ignore[arg-type]
    return kept


def _own_text(relation: str, known: dict[str, Value], start: Sketch) -> dict[str, Value]:
    """A rival's neighbours may be anybody's data: only its own text and label stay, and what the start has too."""
    if relation in ("self", *_BEFORE):
        return known
    shared = start.get(relation) or {}
    return {name: value for name, value in known.items() if name not in TEXTS or shared.get(name) == value}


def _labels_only(traits: Traits, sketch: Sketch, words: Ints, data: dict[str, Flags], least: float) -> Sketch:
    """`words` are those that the sketch could as well describe; a label stands by at least `least` of them."""
    words = words[words >= 0]

    def is_label(relation: str, name: str, text: str | float) -> bool:
        if (symbol := traits.symbols.get(str(text))) is None:
            return False
        related = traits.relations[relation].take(words)
        same = related[traits[name].take(related) == symbol]
        if not len(same) or data[name][same].mean() > 0.5:
            return False
        if not any(map(str.isalpha, str(text))) or str(text).endswith(":"):
            return True
        if len(words) >= _FEW:
            return len(same) >= max(2, least)
        restyled = bool((traits["style"][same] != traits["style"][words[0]]).all())
        beside = bool(among(traits.graph.lines.of[same], traits.graph.lines.of[words]).all())
        unlabelled = bool(traits.graph.phrases.starts[words].all() and not traits["colon"][words - 1].any())
        return beside if relation in _BEFORE else relation == "above" and unlabelled and (restyled or len(same) > 1)

    return {
        relation: known
        and {name: value for name, value in known.items() if name not in TEXTS or is_label(relation, name, value)}
        for relation, known in sketch.items()
    }
