"""The values of one field as they are followed, a line at a time, and what all steps along them have in common."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, distinct, numbered
from suchlike.layout.spelling import marks
from suchlike.layout.traits import damp
from suchlike.records.edits.starts import Starts
from suchlike.records.sketch import EDGE, Comparison, measure

TAIL = ("numeric", "lower", "punctuation", "colon", "stop", "comma", "bold", "recurrence", "length")
HEAD = (
    *TAIL,
    *("gap", "glued", "starts_phrase", "starts_run", "starts_style", "in_order", "ruled", "stacked"),
    *("phrase_recurrence", "phrase_length", "continued"),
)
ENDING = Comparison(self="shape form kind final style x1 phrase_x1 phrase_kinds phrase_length phrases_in_line")
TEXT, FORM, STYLE = (EDGE.pairs.index(("self", name)) for name in ("text", "form", "style"))


class Claims:
    """The words at which the matches' values start, and how likely any word was to start one."""

    def __init__(self, fields: list[Starts], chosen: Ints, anchors: Ints) -> None:
        graph = fields[0].scene.graph
        self.starts = np.append(distinct(chosen[chosen >= 0]), len(graph))
        self._anchors = anchors
        self.by_line = np.bincount(graph.lines.of[self.starts[:-1]], minlength=len(graph.lines))
        self.records = np.cumsum(np.bincount(graph.lines.of[anchors], minlength=len(graph.lines)))
        self.chances = np.zeros(len(graph), np.float32)
        for field in fields:
            self.chances[field.words] = np.maximum(self.chances[field.words], field.chances)
        self.line_chances = np.maximum.reduceat(self.chances, graph.lines.first)
        ends = np.sort(graph.x1[graph.lines.last])
        self.margin = float(np.interp(0.9 * (len(ends) - 1), np.arange(len(ends)), ends))
        """The right edge that nine lines in ten stay within."""

    def after(self, words: Ints) -> Ints:
        return self.starts[self.starts.searchsorted(words, "right")]

    def next_anchor(self, words: Ints) -> Ints:
        """That of the next record after each word, or -1."""
        following: Ints = np.append(self._anchors, -1)[self._anchors.searchsorted(words)]
        return following


class Front:
    """The arrays have an item for each value that has not yet ended."""

    def __init__(self, field: Starts, starts: Ints, claims: Claims) -> None:
        self.traits, self.graph, self.node = field.scene.traits, field.scene.graph, field.node
        self.claims, self.values = claims, len(starts)
        self.own = np.zeros(len(self.graph), np.float32)  # each word's chance of starting this field
        self.own[field.words] = field.chances
        self.line = 0
        self.start = starts
        self.first = starts  # on the present line
        self.words = np.zeros(len(starts))  # taken on earlier lines
        self.drop: Floats = np.zeros(len(starts))  # ems down from the line before
        self.reaches = np.zeros(0)  # the right edge of every stretch so far, of every value

    def advance(self, last: Ints, onward: Ints, going: Flags) -> None:
        self.words = (self.words + last - self.first + 1)[going]
        self.drop = damp(self.graph.drop(last, onward))[going]
        self.start, self.first, self.line = self.start[going], onward[going], self.line + 1

    def share(self, keys: Floats | Ints, value: Ints) -> Floats:
        """The share of the other values that have a step with the same key."""
        numbers = numbered(np.rint(keys).astype(np.int64))
        sharing = np.bincount(distinct(numbers * self.values + value) // self.values)
        return (sharing[numbers] - 1) / (len(self.start) - 0.5)

    def novel(self, words: Ints) -> Flags:
        """Whether each word has a sort of punctuation that the example's value lacks."""
        novel: Flags = self.traits["marks"][words].astype(np.intp) & ~self.node.marks > 0
        return novel

    def in_brackets(self, value: Ints, last: Ints) -> Flags:
        """Whether each value would leave a bracket open, if it ended with these words."""
        inside: Flags = self.traits.depth[last + 1] > self.traits.depth[self.start[value]]
        return inside

    def example(self) -> list[float]:
        """What the example's value is like, and how far along it these values are."""
        node, after = self.node, self.node.after.get("self") or {}
        return [
            node.words == 1,
            float(np.log(node.words)) / 3,
            node.lines > 1,
            self.line == 0,
            self.line + 1 == node.lines,
            self.line + 1 > node.lines,
            node.styles > 1,
            node.words_to_next == 1,
            node.words_to_line_end == 0,
            node.field_beneath,
            node.slides,
            node.lines_to_next == 1,
            float(np.log(len(self.start))) / 4,
            *(measure(node.start, name) for name in ("numeric", "starts_phrase", "starts_line")),
            *(measure(node.after, name) for name in ("starts_phrase", "gap", "glued", "colon", "ruled", "starts_run")),
            measure(node.after, "bold") != measure(node.end, "bold"),
            "text" in after,
            bool(marks(str(after.get("shape", ""))[:1]) & node.marks),
            node.marks > 0,
        ]
