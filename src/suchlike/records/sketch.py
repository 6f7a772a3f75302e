"""A word of the example with its neighbours, and the comparison of other words with it."""

from itertools import repeat

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.traits import ABSENT, SYMBOLS, TOLERANCES, Traits

Value = str | float
# For each relation, the traits of the word that it leads to, or None if it leads to no word.
# A trait that is left out, such as the text of a value, is unknown and matches nothing.
Sketch = dict[str, dict[str, Value] | None]

_EXACT = 0.05
_UNKNOWN = -5000.0
_PLACES = {"x0", "x1", "phrase_x0", "phrase_x1", "phrase_middle", "indent", "phrases_before", "phrases_after"}


class Comparison:
    """A choice of traits for each of some relations."""

    def __init__(self, /, **traits: str) -> None:
        self.pairs = [(relation, name) for relation, names in traits.items() for name in names.split()]
        self._relations = {relation: names.split() for relation, names in traits.items()}
        self.tolerances = np.array([TOLERANCES.get(name, _EXACT) for _, name in self.pairs], np.float32)

    def read(self, traits: Traits, words: Ints) -> Floats:
        """A row of values for each word."""
        values, missing = np.empty((len(self.pairs), len(words)), np.float32), words < 0
        rows = iter(values)
        for relation, names in self._relations.items():
            related = traits.relations[relation].take(words)
            related[missing] = -1
            for name in names:
                traits[name].take(related, out=next(rows), mode="wrap")
        return values.T

    def sketch(self, traits: Traits, word: int) -> Sketch:
        sketch: Sketch = {}
        for (relation, name), value in zip(self.pairs, self.read(traits, np.array([word]))[0].tolist(), strict=True):
            if (known := sketch.setdefault(relation, None if value == ABSENT else {})) is not None:
                known[name] = (
                    traits.texts[int(value)]
                    if name in SYMBOLS
                    else int(value)
                    if value.is_integer()
                    else round(value, 2)
                )
        return sketch

    def expect(self, traits: Traits, sketch: Sketch) -> Floats:
        """The row of values that the sketched word would have in this document."""
        told: list[Value] = []
        for relation, names in self._relations.items():
            known = sketch.get(relation, {})
            told += [ABSENT] * len(names) if known is None else map(known.get, names, repeat(_UNKNOWN))
        return np.array([traits.symbols.get(each, _UNKNOWN) if isinstance(each, str) else each for each in told], "f4")

    def known(self, sketch: Sketch) -> Flags:
        """Which traits a sketch gives."""
        return np.array([(told := sketch.get(relation, {})) is None or name in told for relation, name in self.pairs])

    def likeness(self, values: Floats, expected: Floats) -> Floats:
        """From 1 for each equal value down to 0."""
        distances: Floats = values - expected
        distances /= self.tolerances
        distances *= distances
        distances += 1
        return np.reciprocal(distances, out=distances)

    def match(self, traits: Traits, words: Ints, sketch: Sketch) -> Floats:
        return self.likeness(self.read(traits, words), self.expect(traits, sketch))

    def places(self, other: "Comparison") -> list[int]:
        """Where the pairs of a narrower comparison stand in this one."""
        return [self.pairs.index(pair) for pair in other.pairs]


def measure(sketch: Sketch, name: str, relation: str = "self") -> float:
    """One numeric trait of a sketch, or 0 if it is unknown."""
    value = (sketch.get(relation) or {}).get(name, 0)
    return 0 if isinstance(value, str) else value


def unplaced(sketch: Sketch) -> Sketch:
    """Without the traits that say where across the page the word is."""
    return {
        relation: known and {name: value for name, value in known.items() if name not in _PLACES}
        if relation != "line_start"
        else known
        for relation, known in sketch.items()
    }


# Where a value starts.
START = Comparison(
    self="text shape form kind initial final numeric style font size size_step bold italic colour starts_style "
    "x0 x1 y indent rise gap glued starts_line starts_phrase starts_run in_order ruled stacked place_in_phrase "
    "words_to_end phrase_kinds phrase_length phrase_x0 phrase_x1 phrase_middle phrases_before phrases_after "
    "gap_above gap_below rule_above rule_below aligned like_above starts_block block_lines phrases_in_line "
    "numeric_share line_length line_gap next_line_gap furniture says_total colon",
    left="text form kind final style bold",
    second_left="text form",
    right="text form kind style",
    phrase_start="text form style",
    phrase_end="text form final",
    phrase_before="text phrase_text kind style x1 phrase_x0",
    phrase_after="text phrase_text form kind style x0 phrase_x1",
    line_start="text phrase_text form kind style x0",
    line_end="text form kind style x1",
    above="text phrase_text form kind style x0",
    below="text phrase_text form kind style x0",
    line_before="text line_text kind style x0 phrases_in_line",
    second_line_before="text style x0",
    line_after="text line_text kind style x0 phrases_in_line",
    header="text phrase_text style",
    superior="text line_text style",
    table_header="text line_text",
    caption="line_text",
    label="text",
)
# The part of START that is cheap enough to try on every word.
GLANCE = Comparison(
    self="form kind numeric style bold size x0 phrase_x1 phrase_middle starts_phrase starts_style starts_line "
    "phrases_before phrases_after phrases_in_line",
    left="text final style",
    phrase_before="kind",
    line_start="x0 style",
    header="phrase_text",
)
# A value's last word, and the words just outside it.
EDGE = Comparison(
    self="text shape form kind initial final style size bold italic x0 x1 phrase_x1 gap glued starts_phrase starts_run "
    "ruled colon phrase_text phrase_kinds phrase_length starts_line phrases_in_line line_gap starts_block",
    right="text form kind",
    line_start="text x0 style",
)
