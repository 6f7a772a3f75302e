"""A case's right answers, found on its pages: the labels that the costs are fitted to."""

import csv
import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from suchlike.arrays import Floats
from suchlike.layout.columns import Columns, Edges, Proposal
from suchlike.layout.cuts import Cut, cut
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.words import Words
from suchlike.read.page import Page
from suchlike.records.finding.arrangement import Location, arrange
from suchlike.records.finding.names import Names
from suchlike.records.finding.occurrences import Finder, Occurrence

Row = dict[str, str]
Spans = dict[str, tuple[int, ...]]

_EFFORT = 3
_SAMPLE = 16  # rows located freely, to learn where each field usually is
_USUAL = 0.3  # the share of them that must need a cut
_REUSE = 2.5  # the cost of a word that an earlier row has taken
_AROUND = 40  # occurrences of a value tried on each side of the row before
_ODD = 7.0  # how far above the median a row's cost may lie before it counts as not found


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@dataclass(frozen=True)
class Truth:
    """Words are named by their place in the order of drawing, which no layout changes."""

    pages: list[Page]
    rows: list[Row]
    cuts: list[Cut]
    column_count: int
    records: list[Spans | None]  # None for a row that was not found
    unsure: frozenset[int]  # words that may start a value of such a row

    @classmethod
    def find(cls, pages: list[Page], rows: list[Row], cuts: list[Cut] | None = None) -> "Truth":
        words = Words.of(pages)
        cuts = _usual_cuts(Finder(Graph(Sheet(words))), rows) if cuts is None else cuts
        sheet = Sheet(cut(words, cuts))
        shifts = sheet.shifts(sheet.landmarks(int(np.bincount(sheet.page).argmax())))
        graph = Graph(sheet, shifts)
        records, unsure = _align(graph, rows)
        count = 1
        if fitting := [each for each in Edges(sheet, shifts).proposals() if _flows_through(each, graph, records)]:
            count = len(fitting[-1].columns)
            graph = Graph(sheet, shifts, fitting[-1].columns)
            records, unsure = _align(graph, rows)
        drawn = graph.words.drawn
        named = [each and {name: tuple(drawn[list(span)].tolist()) for name, span in each.items()} for each in records]
        return cls(pages, rows, cuts, count, named, frozenset(drawn[list(unsure)].tolist()))

    def columns(self, sheet: Sheet, shifts: Floats) -> Columns:
        proposals = Edges(sheet, shifts).proposals() if self.column_count > 1 else []
        return next((each.columns for each in proposals if len(each.columns) == self.column_count), Columns())


def _filled(row: Row) -> Row:
    return {name: value for name, value in row.items() if value.strip()}


def _sampled(finder: Finder, rows: Sequence[Row]) -> Iterator[Location]:
    names = Names(finder.graph)
    for row in rows[:: max(len(rows) // _SAMPLE, 1)]:
        yield from arrange(names, {name: finder.find(value) for name, value in _filled(row).items()}, _EFFORT)[:1]


def _usual_cuts(finder: Finder, rows: Sequence[Row]) -> list[Cut]:
    found = list(_sampled(finder, rows))
    fields = Counter(name for location in found for name in location.found)
    needed = Counter(
        (name, each) for at in found for name, occurrence in at.found.items() for each in set(occurrence.cuts)
    )
    return sorted({each for (name, each), count in needed.items() if count >= _USUAL * fields[name]})


def _looks(graph: Graph, occurrence: Occurrence) -> list[object]:
    first, last = occurrence.words[0], occurrence.words[-1]
    phrase, line = graph.phrases.of[first], graph.lines.of[first]
    return [
        ("x", 0, round(float(graph.x0[first]) / 4)),
        ("x", 1, round(float(graph.x1[last]) / 4)),
        ("x", 2, round(float(graph.x0[first] + graph.x1[last]) / 8)),
        ("x", 3, int(phrase - graph.phrases.of[graph.lines.first[line]]), int(graph.lines.last[line] - last)),
        ("style", int(graph.words.style[first])),
        ("left", graph.labels[graph.words.text[first - 1]]),
        ("line", graph.labels[graph.words.text[graph.lines.first[line]]]),
    ]


def _align(graph: Graph, rows: Sequence[Row]) -> tuple[list[Spans | None], set[int]]:
    """Locate each row where its fields usually are, shortly after the row before, on words not yet taken."""
    finder, names = Finder(graph, whole_words=True), Names(graph)
    habits: dict[str, Counter[object]] = defaultdict(Counter)
    for location in _sampled(finder, rows):
        for name, occurrence in location.found.items():
            habits[name].update([*_looks(graph, occurrence), None])
    priced: dict[tuple[str, str], list[Occurrence]] = {}

    def price(name: str, occurrence: Occurrence) -> Occurrence:
        shares = [habits[name][look] / (habits[name][None] + 1) for look in _looks(graph, occurrence)]
        strange = -math.log(max(shares[:4]) + 0.03) - math.log(shares[4] + 0.1) - shares[5] - shares[6]
        return occurrence._replace(cost=occurrence.cost / 2 + strange)

    taken: set[int] = set()
    locations: list[Location | None] = []
    line = 0
    context = {name for name in rows[0] if sum(a[name] == b[name] != "" for a, b in pairwise(rows)) > len(rows) / 4}
    uses = Counter(pair for row in rows for pair in row.items())
    own: set[frozenset[int]] = set()
    for row in rows:
        options = {}
        for name, value in _filled(row).items():
            if (name, value) not in priced:
                every = [price(name, each) for each in finder.find(value)]
                least = min((each.cost for each in every), default=0)
                priced[name, value] = [each for each in every if each.cost < least + _ODD]
            found = priced[name, value]
            at = bisect_left(found, line, key=lambda each: each.line)
            near = found[max(at - _AROUND, 0) : at + _AROUND]
            shared = len(found) == 1 or len(found) < uses[name, value]
            options[name] = [
                each._replace(cost=each.cost + _REUSE) if each.words[0] in taken and not shared else each
                for each in near
            ]
        ranked = arrange(names, options, _EFFORT) if options else []
        best = min(
            ranked, key=lambda each: each.cost + _detour(each, line) + 2 * _ODD * (_starts(each) in own), default=None
        )
        locations.append(best)
        if best:
            line = max(each.line for each in best.found.values())
            own.add(_starts(best))
            taken.update(each.words[0] for name, each in best.found.items() if name not in context)
    usual = float(np.median([each.cost for each in locations if each] or [0]))
    records: list[Spans | None] = [
        {name: each.words for name, each in at.found.items()} if at and at.cost < usual + _ODD + len(at.found) else None
        for at in locations
    ]
    lost = (row for row, record in zip(rows, records, strict=True) if record is None)
    unsure = {
        each.words[0] for row in lost for value in _filled(row).values() for each in finder.find(value.split()[0])
    }
    return records, unsure


def _starts(location: Location) -> frozenset[int]:
    return frozenset(each.words[0] for each in location.found.values())


def _detour(location: Location, line: int) -> float:
    step = max(each.line for each in location.found.values()) - line
    return 0.3 * math.log1p(abs(step)) + (step < 0)


def _flows_through(proposal: Proposal, graph: Graph, records: list[Spans | None]) -> bool:
    """Whether each line of a record keeps to one column, and some field stands at the same place in every column."""
    columns, offsets = proposal.columns, np.array([0, *proposal.columns.offsets])
    starts: dict[str, set[int]] = defaultdict(set)
    straddles = []
    for record in filter(None, records):
        words = np.array([span[0] for span in record.values()])
        for name, span in record.items():
            starts[name].add(span[0])
        line = graph.lines.of[words]
        straddles.append(len(set(columns.at(graph.x0[words[line == np.bincount(line).argmax()]] + 1).tolist())) > 1)
    most = max(map(len, starts.values()), default=0)
    for words in (np.array(list(each)) for each in starts.values() if len(each) > 0.8 * most):
        column = columns.at(graph.x0[words] + 1)
        if (
            len(set(column.tolist())) == len(columns)
            and np.mean(straddles) < 0.5
            and np.bincount(column).max() < 0.95 * most
        ):
            ends = graph.phrase_end(words)
            for x in (graph.x0[words], graph.x1[ends]):
                if np.ptp([np.median(x[column == each]) - offsets[each] for each in range(len(columns))]) < 6:
                    return True
    return False
