"""The example's sub-graph: a node for each field, with no trace of its value."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from suchlike.arrays import Flags, Floats, Ints, among, intern
from suchlike.layout.graph import Graph
from suchlike.layout.spelling import MARKS, Kind
from suchlike.layout.traits import MILESTONES, TEXTS, Traits
from suchlike.records.sketch import EDGE, START, Comparison, Sketch, unplaced

Decision = Literal["start", "link", "along", "wrap"]
Span = Sequence[int]  # a value's words, in the order in which they are read
Reading = Mapping[str, Span]  # where each field of an example is
Stretch = tuple[int, int]  # the first and last of a value's words on one line
Cell = tuple[float, float, bool]  # a phrase's x0 and x1, and whether it is a number
_MOST = 10**7  # words or lines: more than any document that fits in memory, and far within 64 bits
Count = Annotated[int, Meta(ge=-_MOST, le=_MOST)]
_TRIMMED = string.punctuation.replace(":", "") + "‘’“”"
_ALL_MARKS = (1 << len(MARKS)) - 1
ROWS_AROUND = (0, -1, 1)
RowsAround = Annotated[list[list[Cell]], Meta(min_length=len(ROWS_AROUND), max_length=len(ROWS_AROUND))]


@dataclass(frozen=True)
class Correction:
    """A decision about one word that an example showed to be wrong."""

    decision: Decision
    answer: bool  # the right one
    odds: float  # what the costs had made of it
    lines: Count  # from the record's anchor, or from the value's start
    words: Count
    sketch: Sketch


@dataclass(frozen=True)
class Node:
    name: str
    line: Count  # counted from the example's first line
    place: int  # among the nodes, in reading order
    page: Count  # counted from the example's first page
    way: dict[str, Count]  # how many words, lines, paragraphs and so on start after the first node, up to this one
    words: Annotated[int, Meta(ge=1, le=_MOST)]
    lines: Count
    widest_gap: float  # ems, inside the value
    styles: Count
    words_to_next: Count  # from its end to the next field on that line, or 0 if there is none
    words_to_line_end: Count
    lines_to_next: Count  # from its end to the next line on which a field starts, or 0
    field_beneath: bool
    rows: RowsAround  # the phrases of its own line, the line before and the line after
    start: Sketch
    end: Sketch
    after: Sketch  # the word after the end
    beneath: Sketch  # the word under the last line
    wrap: Sketch  # the start of the second line
    rival: Sketch  # the word most like the start that is known not to start this field
    records_between: Count = 0  # other records between it and the anchor: if any, it is surely context
    corrections: list[Correction] = field(default_factory=list)
    slides: bool = False  # its values share lines, so where one stands across the page says nothing
    marks: Annotated[int, Meta(ge=0, le=_ALL_MARKS)] = _ALL_MARKS  # the sorts of punctuation in the value, as bits

    @property
    def look(self) -> Sketch:
        """What another value's start should have in common with the example's."""
        return unplaced(self.start) if self.slides else self.start


@dataclass(frozen=True)
class Template:
    nodes: list[Node]
    anchor: str  # the field that each record has once, and shares with no other


def way_likeness(traits: Traits, words: Ints, others: Ints, node: Node, other: Node) -> Floats:
    """How the way from each word to another compares with the example's way between two nodes: if equal, and longer."""
    expected = np.array([other.way.get(name, 0) - node.way.get(name, 0) for name in MILESTONES], np.float32)
    found = traits.milestones.take(others, axis=0) - traits.milestones.take(words, axis=0)
    longer = (np.abs(found) - np.abs(expected)) / (np.abs(found) + np.abs(expected) + 1)
    return np.hstack([found == expected, longer], dtype=np.float32)


def stretches_of(graph: Graph, span: Span) -> list[Stretch]:
    breaks = [at for at in range(1, len(span)) if span[at] != span[at - 1] + 1 or graph.lines.starts[span[at]]]
    return [(span[start], span[stop - 1]) for start, stop in pairwise([0, *breaks, len(span)])]


def span_of(stretches: Sequence[Stretch]) -> list[int]:
    return [word for first, last in stretches for word in range(first, last + 1)]


def sketched_words(graph: Graph, values: Sequence[Sequence[Stretch]]) -> dict[str, Ints]:
    """For each sketch of a node, the word that it would describe in each value, or -1."""
    rows = [(value[0][0], *value[-1], value[1][0] if len(value) > 1 else -1) for value in values]
    start, first, last, wrap = np.array(rows, np.intp).reshape(-1, 4).T
    return {
        "start": start,
        "end": last,
        "after": np.where(last + 1 < len(graph), last + 1, -1),
        "beneath": graph.phrase_start(graph.under(first, last)),
        "wrap": wrap,
    }


def tainted(graph: Graph, values: Flags) -> dict[str, Flags]:
    """For each text trait, the words whose text would give one of these away. The last item is for no word."""
    # Digits are masked and punctuation says nothing.
    telling = values & ~graph.numeric & (graph.kind != Kind.PUNCTUATION)
    phrases, lines = (np.logical_or.reduceat(telling, runs.first)[runs.of] for runs in (graph.phrases, graph.lines))
    return {name: np.append(flags, False) for name, flags in zip(TEXTS, (telling, phrases, lines), strict=True)}


class Drafter:
    """Describes an example's words. Text is kept only where it may be a label."""

    def __init__(self, traits: Traits, reading: Reading, sliding: frozenset[str]) -> None:
        self._traits, self._graph, self.reading, self.sliding = traits, traits.graph, reading, sliding
        typed = np.array([word for span in reading.values() for word in span])
        # A typed word is private wherever it is printed, with a comma after it too; only a colon makes it a label.
        bare = intern((label.strip(_TRIMMED) for label in self._graph.labels), {})[self._graph.words.text]
        self._private = tainted(self._graph, among(bare, bare[typed]))

    def nodes(self) -> list[Node]:
        starts = sorted(span[0] for span in self.reading.values())
        return [self._node(name, span, starts) for name, span in self.reading.items()]

    def stretches(self, name: str) -> list[Stretch]:
        return stretches_of(self._graph, self.reading[name])

    def _node(self, name: str, span: Span, starts: list[int]) -> Node:
        graph, milestones, words = self._graph, self._traits.milestones, np.array(span)
        stretches = stretches_of(graph, span)
        line = int(graph.lines.of[span[0]])
        inner = words[~among(words, np.array(stretches)[:, 0])]
        last_line = graph.lines.of[span[-1]]
        ahead = [start for start in starts if start > span[-1]]
        around = {name: int(each[0]) for name, each in sketched_words(graph, [stretches]).items()}
        return Node(
            name=name,
            line=line - int(graph.lines.of[starts[0]]),
            place=starts.index(span[0]),
            page=int(graph.words.page[span[0]] - graph.words.page[starts[0]]),
            way=dict(zip(MILESTONES, map(int, milestones[span[0]] - milestones[starts[0]]), strict=True)),
            words=len(span),
            lines=len(stretches),
            widest_gap=round(float(graph.gap[inner].max(initial=0)), 2),
            styles=len(set(graph.words.style[words].tolist())),
            words_to_next=next((start - span[-1] for start in ahead if graph.lines.of[start] == last_line), 0),
            words_to_line_end=int(graph.lines.last[last_line] - span[-1]),
            lines_to_next=next(filter(None, (graph.lines.of[ahead] - last_line).tolist()), 0),
            field_beneath=around["beneath"] in graph.phrase_start(np.array(starts)),
            rows=[self._cells(line + step) for step in ROWS_AROUND],
            start=self.sketch(START, around["start"]),
            end=self.sketch(EDGE, around["end"]),
            after=self.sketch(EDGE, around["after"]),
            beneath=self.sketch(EDGE, around["beneath"]),
            wrap=self.sketch(EDGE, around["wrap"]) if len(stretches) > 1 else {},
            rival={},
            slides=name in self.sliding,
            marks=int(np.bitwise_or.reduce(self._traits["marks"][words].astype(np.intp))),
        )

    def _cells(self, line: int) -> list[Cell]:
        graph = self._graph
        phrases = np.flatnonzero(graph.lines.of[graph.phrases.first] == line)
        return [
            (round(float(graph.x0[first]), 1), round(float(graph.x1[last]), 1), bool(graph.numeric[first]))
            for first, last in zip(graph.phrases.first[phrases], graph.phrases.last[phrases], strict=True)
        ]

    def sketch(self, comparison: Comparison, word: int) -> Sketch:
        sketch = comparison.sketch(self._traits, word)
        for relation, known in sketch.items():
            for name in TEXTS:
                if known and name in known and self._private[name][self._traits.relations[relation][word]]:
                    del known[name]
        return sketch
