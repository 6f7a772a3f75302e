"""In words: how a word of the document differs from the one that starts the example's value."""

from collections.abc import Iterator

import numpy as np

from suchlike.layout.spelling import Kind
from suchlike.layout.traits import Traits
from suchlike.records.doubts.drift import LABELS, label_of
from suchlike.records.sketch import Comparison, measure
from suchlike.records.template import Node

_TRAITS = Comparison(self="style kind says_total phrases_in_line x0 phrase_x1 phrase_middle")
_KINDS: dict[int, str] = {
    Kind.INTEGER: "a whole number",
    Kind.AMOUNT: "an amount",
    Kind.NUMERIC: "digits and marks",
    Kind.CODE: "a code",
    Kind.UPPER: "capitals",
    Kind.TITLE: "a capitalised word",
    Kind.LOWER: "a small letter",
    Kind.UNCASED: "a word",
    Kind.PUNCTUATION: "punctuation",
}


def changes_at(traits: Traits, word: int, node: Node) -> Iterator[str]:
    graph, start = traits.graph, node.start
    for side, relation in LABELS.items():
        related = int(traits.relations[relation][word])
        found = graph.phrase_labels[graph.phrases.of[related]] if related >= 0 else ""
        if (label := label_of(node, relation)) and found != label:
            yield f"the label {side} it is {f'{found!r}' if found else 'missing'}, not {label!r}"
    style, kind, total, cells, *edges = _TRAITS.match(traits, np.array([word]), start)[0] < 0.6
    if style:
        printed = graph.words.styles[graph.words.style[word]]
        yield f"is printed otherwise ({printed.size:.0f} pt{' bold' * printed.bold}{' italic' * printed.italic})"
    if kind:
        yield f"starts with {_KINDS[graph.kind[word]]}, not {_KINDS.get(int(measure(start, 'kind')), 'the same')}"
    if all(edges):
        moved = graph.x0[word] - measure(start, "x0")
        yield f"stands {abs(moved):.0f} pt further {'right' if moved > 0 else 'left'}"
    if cells:
        yield f"phrases on its line: {traits['phrases_in_line'][word]:.0f}, not {measure(start, 'phrases_in_line'):.0f}"
    if total and traits["says_total"][word]:
        yield "its line has a word for a total"
