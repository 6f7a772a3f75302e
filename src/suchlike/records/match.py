"""A template's matches in a graph: candidates for each node, a search for each record, and the values' extents."""

from dataclasses import dataclass, replace

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.records.edits.extents import Judge, trace
from suchlike.records.edits.front import Claims
from suchlike.records.edits.links import Linker
from suchlike.records.edits.starts import Starts
from suchlike.records.network import Network, Networks
from suchlike.records.search import DELETED, EdgeCosts, Option, cheapest, edge_cost
from suchlike.records.template import Stretch, Template

# The fitted costs already price each node's edge to the anchor, so edges between fields only settle close calls.
EDGE_COSTS = EdgeCosts(split=0.3, swap=0.3, partial=0.1)


@dataclass(frozen=True)
class Extents:
    """The values of one field, by their first words."""

    stretches: dict[int, list[Stretch]]
    margins: dict[int, float]  # the log odds of the least sure decision about each


@dataclass(frozen=True)
class Matches:
    """A row for each match, in reading order, and a column for each of the template's nodes."""

    names: list[str]
    anchors: Ints
    starts: Ints  # DELETED where a match lacks the field
    costs: Floats  # of each whole match
    margins: Floats  # how much dearer the next best choice for each node was
    extents: list[Extents]

    def take(self, kept: Flags) -> "Matches":
        return replace(
            self,
            anchors=self.anchors[kept],
            starts=self.starts[kept],
            costs=self.costs[kept],
            margins=self.margins[kept],
        )

    def stretches(self, index: int) -> dict[str, list[Stretch]]:
        """The values of one match."""
        found = zip(self.names, self.extents, self.starts[index].tolist(), strict=True)
        return {name: extents.stretches[start] for name, extents, start in found if start != DELETED}


def match(fields: list[Starts], template: Template, networks: Networks) -> Matches:
    for field, node in zip(fields, template.nodes, strict=True):
        field.node = node
    anchor = next(field for field in fields if field.node.name == template.anchor)
    nothing = np.zeros((0, len(fields)), np.intp), np.zeros(0), np.zeros((0, len(fields)))
    starts, costs, margins = _assign(fields, anchor, networks) if len(anchor.sure) else nothing
    claims = Claims(fields, starts, anchor.sure)
    extents = [_extents(field, column, claims, networks) for field, column in zip(fields, starts.T, strict=True)]
    return Matches([node.name for node in template.nodes], anchor.sure, starts, costs, margins, extents)


def _options(linker: Linker, field: Starts, anchor: Starts, network: Network) -> tuple[Ints, Floats]:
    """For each record a row of words, cheapest first, and their costs: minus the log of their chances."""
    records = len(anchor.sure)
    if field is anchor:
        odds = anchor.odds[anchor.odds > 0]
        costs = np.logaddexp(0, -odds)[:, None] + np.array([0, np.inf])
        return np.column_stack([anchor.sure, np.full(records, DELETED)]), costs
    links = linker.links(field)
    odds = network(links.features)
    slot = np.arange(len(odds)) - np.searchsorted(links.record, links.record) + 1
    words = np.full((records, int(slot.max(initial=1)) + 1), DELETED)
    costs = np.full(words.shape, np.inf)
    costs[:, 0] = np.bincount(links.record, np.logaddexp(0, odds), records)
    words[links.record, slot], costs[links.record, slot] = links.word, np.logaddexp(0, -odds)
    order = np.argsort(costs, axis=1, kind="stable")
    return np.take_along_axis(words, order, axis=1), np.take_along_axis(costs, order, axis=1)


def _assign(fields: list[Starts], anchor: Starts, networks: Networks) -> tuple[Ints, Floats, Floats]:
    linker, line_of = Linker(fields, anchor), anchor.scene.graph.lines.of
    ordered = sorted(fields, key=lambda field: field.node.place)
    options = [_options(linker, field, anchor, networks["link"]) for field in ordered]
    rows = [field.node.line for field in ordered]
    starts = np.column_stack([words[:, 0] for words, _ in options])
    margins = np.column_stack([costs[:, 1] - costs[:, 0] for _, costs in options])
    lines = line_of[starts]
    edges = edge_cost(EDGE_COSTS, np.diff(rows) == 0, starts[:, :-1], lines[:, :-1], starts[:, 1:], lines[:, 1:]).sum(1)
    totals = sum(costs[:, 0] for _, costs in options) + edges

    # The root's bound settles most records: no other choice for a node can save more than these edges cost.
    ranked = np.sort(starts, axis=1)
    shared = ((np.diff(ranked, axis=1) == 0) & (ranked[:, 1:] != DELETED)).any(axis=1)
    for record in np.flatnonzero(shared | (edges > margins.min(axis=1))).tolist():
        nodes = [
            [
                Option(*each)
                for each in zip(
                    costs[record].tolist(), words[record].tolist(), line_of[words[record]].tolist(), strict=True
                )
            ]
            for words, costs in options
        ]
        totals[record], chosen = cheapest(nodes, rows, EDGE_COSTS)
        starts[record] = [option.word for option in chosen]
    typed = [ordered.index(field) for field in fields]
    margins[:, ordered.index(anchor)] = anchor.odds[anchor.odds > 0]
    return starts[:, typed], totals, margins[:, typed]


def _judge(network: Network) -> Judge:
    return lambda features, _starts, _words: network(features)


def _extents(field: Starts, starts: Ints, claims: Claims, networks: Networks) -> Extents:
    extents = Extents({}, {})
    if len(starts := np.unique(starts[starts != DELETED])):
        found = trace(field, starts, claims, _judge(networks["along"]), _judge(networks["wrap"]))
        columns = (found.start, found.first, found.last, found.margin)
        for start, first, last, margin in zip(*(column.tolist() for column in columns), strict=True):
            extents.stretches.setdefault(start, []).append((first, last))
            extents.margins[start] = min(margin, extents.margins.get(start, margin))
    return extents
