"""Reading an example as the match that it resembles, but for the values in which they differ."""

import math
from collections.abc import Mapping

import numpy as np

from suchlike.records.costs import NO_ODDS
from suchlike.records.finding.occurrences import Finder, Occurrence
from suchlike.records.outcome import Outcome, key
from suchlike.records.template import Reading, Span, span_of

_RESEMBLES = 0.5  # share of an example's values that a match must have, the anchor's among them
_WRONG_SIDE = 2.0  # the cost of lying above the anchor where the template has the field below it, or the reverse


def mended(outcome: Outcome, finder: Finder, example: Mapping[str, str]) -> Reading | None:
    """Where values repeat, a match says far better than nearness does which copy is meant."""
    wanted, nodes = key(example), {node.name: node for node in outcome.template.nodes}
    shared = [{name for name, _ in record & wanted} for record in outcome.records]
    scores = [len(names) * (outcome.template.anchor in names) for names in shared]
    if max(scores, default=0) < _RESEMBLES * len(example) or example.keys() - nodes.keys():
        return None
    best = scores.index(max(scores))
    stretches = outcome.matches.stretches(best)
    reading: dict[str, Span] = {name: span_of(stretches[name]) for name in example if name in shared[best]}
    anchor_line = finder.graph.lines.of[outcome.matches.anchors[best]]
    for field in outcome.fields:
        if (name := field.node.name) in example and name not in reading:
            odds = dict(zip(field.words.tolist(), field.odds.tolist(), strict=True))
            step, used = field.node.line - nodes[outcome.template.anchor].line, set().union(*reading.values())
            free = [each for each in finder.find(example[name]) if used.isdisjoint(each.words)]
            if not free:
                return None
            costs = [_cost(each, anchor_line, step, odds.get(each.words[0], NO_ODDS)) for each in free]
            reading[name] = free[int(np.argmin(costs))].words
    return reading


def _cost(occurrence: Occurrence, anchor_line: int, step: int, odds: float) -> float:
    away = occurrence.line - anchor_line
    return occurrence.cost + math.log1p(abs(away)) + _WRONG_SIDE * (away * step < 0) - min(odds, 4) / 6
