"""Giving each record its fields: the links' costs, put through the search."""

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.records.costs import Networks
from suchlike.records.edits.corrections import Decisions
from suchlike.records.edits.links import Linker
from suchlike.records.edits.starts import Starts
from suchlike.records.edits.tall_cells import in_tall_cells
from suchlike.records.search import DELETED, EdgeCosts, Effort, Option, cheapest, edge_cost, effort

# The fitted costs already price each node's edge to the anchor, so edges between fields only settle close calls.
EDGE_COSTS = EdgeCosts(split=0.3, swap=0.3, partial=0.1)


def assign(fields: list[Starts], anchor: Starts, networks: Networks) -> tuple[Ints, Floats, Floats]:
    """For each record: the start of each field, the cost of the match, and how much dearer each runner-up was."""
    if not len(anchor.sure):
        return np.zeros((0, len(fields)), np.intp), np.zeros(0), np.zeros((0, len(fields)))
    linker, line_of = Linker(fields, anchor), anchor.scene.graph.lines.of
    ordered = sorted(fields, key=lambda field: field.node.place)
    options = [_options(linker, field, anchor, networks) for field in ordered]
    rows = [field.node.line for field in ordered]
    starts = np.column_stack([words[:, 0] for words, _ in options])
    margins = np.column_stack([costs[:, 1] - costs[:, 0] for _, costs in options])
    lines = line_of[starts]
    edges = edge_cost(EDGE_COSTS, np.diff(rows) == 0, starts[:, :-1], lines[:, :-1], starts[:, 1:], lines[:, 1:]).sum(1)
    totals = sum(costs[:, 0] for _, costs in options) + edges

    # The root's bound settles most records: no other choice for a node can save more than these edges cost.
    ranked = np.sort(starts, axis=1)
    shared = ((np.diff(ranked, axis=1) == 0) & (ranked[:, 1:] != DELETED)).any(axis=1)
    allowed = effort.get(Effort())
    for record in np.flatnonzero(shared | (edges > margins.min(axis=1))).tolist():
        nodes = [_listed(words[record], costs[record], line_of) for words, costs in options]
        totals[record], chosen = cheapest(nodes, rows, EDGE_COSTS, allowed)
        starts[record] = [option.word for option in chosen]
    typed = [ordered.index(field) for field in fields]
    margins[:, ordered.index(anchor)] = anchor.odds[anchor.odds > 0]
    return starts[:, typed], totals, margins[:, typed]


def _options(linker: Linker, field: Starts, anchor: Starts, networks: Networks) -> tuple[Ints, Floats]:
    """For each record a row of words, cheapest first, and their costs: minus the log of their chances."""
    records = len(anchor.sure)
    if field is anchor:
        odds = anchor.odds[anchor.odds > 0]
        costs = np.logaddexp(0, -odds)[:, None] + np.array([0, np.inf])
        return np.column_stack([anchor.sure, np.full(records, DELETED)]), costs
    links = linker.links(field)
    origins = anchor.sure[links.record]
    odds = in_tall_cells(field, anchor, origins, links.word, networks["link"](links.features))
    odds = field.decide(Decisions("link", origins, links.word, odds), networks)
    slot = np.arange(len(odds)) - np.searchsorted(links.record, links.record) + 1
    words = np.full((records, int(slot.max(initial=1)) + 1), DELETED)
    costs = np.full(words.shape, np.inf)
    costs[:, 0] = np.bincount(links.record, np.logaddexp(0, odds), records)
    words[links.record, slot], costs[links.record, slot] = links.word, np.logaddexp(0, -odds)
    order = np.argsort(costs, axis=1, kind="stable")
    return np.take_along_axis(words, order, axis=1), np.take_along_axis(costs, order, axis=1)


def _listed(words: Ints, costs: Floats, line_of: Ints) -> list[Option]:
    return list(map(Option, costs.tolist(), words.tolist(), line_of[words].tolist()))
