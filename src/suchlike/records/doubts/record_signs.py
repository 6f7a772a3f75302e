"""The signs in how a record was put together: its choices, its blanks, and whether it is a record at all."""

from itertools import permutations

import numpy as np

from suchlike.arrays import Floats, Ints, changes
from suchlike.layout.words import STRIDE
from suchlike.network import chance
from suchlike.records.doubts.signs import Signs, deviation, rarity, unsure
from suchlike.records.doubts.taken import Taken
from suchlike.records.sketch import Comparison, measure

NO_RECORD = "may be no record"
LEFT_OUT = "text in it was not taken"
_LOOK = Comparison(self="style x0")


def field_signs(taken: Taken) -> Signs:
    """Each has a row for each record and a column for each field."""
    graph, matches, filled = taken.graph, taken.matches, taken.filled
    fields, anchors = np.arange(len(taken.nodes)), matches.anchors[:, None]
    starts = np.where(filled, matches.starts, anchors)
    odds = taken.odds[fields, matches.starts]
    steps = graph.lines.of[starts] - graph.lines.of[anchors]
    expected = np.array([node.line - taken.nodes[taken.anchor].line for node in taken.nodes])
    margins = np.where(fields == taken.anchor, np.inf, matches.margins)
    rare_step = rarity(steps.T.ravel().clip(-9, 9), np.repeat(fields, len(anchors))).reshape(len(fields), -1).T
    return {
        "a near tie": [unsure(margins), chance(-margins) * 2, unsure(odds) * filled, chance(-odds) * filled],
        "far from its usual place": [
            filled & (steps != expected),
            filled & (np.sign(steps) != np.sign(expected)),
            filled * rare_step,
            graph.region[starts] != graph.region[anchors],
        ],
        **_passed_over(taken, starts),
        **_blanks(taken, expected),
        **_rivals(taken, expected),
        **_outdated(taken, starts),
        "seldom filled": [filled * (1 - filled.mean(axis=0)) ** 2],
    }


def _passed_over(taken: Taken, starts: Ints) -> Signs:
    """What lies between a value and its record's anchor, such as a heading that was missed."""
    graph, anchors = taken.graph, taken.matches.anchors
    heads, line_of = graph.lines.first, graph.lines.of
    signs = np.zeros((5, *starts.shape), np.float32)
    for field, each in enumerate(taken.candidates):
        own = starts[:, field]
        low, high = np.minimum(own, anchors), np.maximum(own, anchors)
        upper, lower = line_of[low], line_of[high]
        if (upper == lower).all():
            continue
        free = taken.loose[each.words]
        for sign, weights in enumerate((chance(each.odds + 3) * free, chance(each.odds) * ~free)):
            signs[sign, :, field] = _between(weights, each.words.searchsorted(low), each.words.searchsorted(high))
        usual = taken.start[taken.field == field][0]
        free, styled = taken.free_lines & taken.fresh[heads], graph.words.style[heads] == graph.words.style[usual]
        placed = np.abs(graph.x0[heads] - graph.x0[usual]) < graph.em[usual]
        for sign, lines in enumerate((free, free & styled, free & styled & placed), 2):
            signs[sign, :, field] = _between(lines.astype(np.float32), upper, lower)
    return {"a nearer one may have been missed": list(np.tanh(signs))}


def _between(weights: Floats, lows: Ints, highs: Ints) -> Floats:
    """The sum of the weights strictly between each pair of places."""
    running = np.concatenate([[0], np.cumsum(weights)])
    sums: Floats = running[highs] - running[np.minimum(lows + 1, highs)]
    return sums


def _blanks(taken: Taken, expected: Ints) -> Signs:
    graph, anchors, blank = taken.graph, taken.matches.anchors, ~taken.filled
    lines = graph.lines.of[anchors, None] + expected
    x0, x1 = (np.array([measure(node.start, name) for node in taken.nodes]) for name in ("x0", "phrase_x1"))
    word = graph.reached.searchsorted(lines * STRIDE + x0 + 1).clip(0, len(graph) - 1)
    there = blank & (graph.lines.of[word] == lines) & (graph.x0[word] < x1)
    return {
        "may have been missed": [
            blank,
            blank * taken.filled.mean(axis=0) ** 4,
            there & taken.fresh[word],
            there & ~taken.loose[word],
        ]
    }


def _rivals(taken: Taken, expected: Ints) -> Signs:
    """Free text within each record's reach that could have been the field."""
    graph, filled = taken.graph, taken.filled
    lines, heads = graph.lines.of[taken.matches.anchors], graph.phrases.first[taken.fresh[graph.phrases.first]]
    likely, placed, printed = signs = np.zeros((3, *filled.shape), np.float32)
    for field, each in enumerate(taken.candidates):
        # A record reaches from its own line towards the side on which the example has the field.
        reach = lines + 0.5 if expected[field] < 0 else lines[1:] - 0.5
        free = taken.loose[each.words]
        of_free, of_heads = (reach.searchsorted(graph.lines.of[words]) for words in (each.words[free], heads))
        np.maximum.at(likely[:, field], of_free.clip(0, len(lines) - 1), unsure(-each.odds[free]))
        style, x0 = _LOOK.match(taken.traits, heads, each.node.start).T > 0.3
        placed[of_heads[x0 & (of_heads < len(lines))], field] = 1
        printed[of_heads[x0 & style & (of_heads < len(lines))], field] = 1
    return {"other text could be it": list(signs * filled), "text for it was not taken": list(signs * ~filled)}


def _outdated(taken: Taken, starts: Ints) -> Signs:
    """A heading seldom holds beyond the next heading of a higher rank."""
    anchors, signs = taken.matches.anchors, np.zeros((2, *starts.shape), np.float32)
    shared = np.flatnonzero(taken.counts < taken.filled.sum(axis=0)).tolist()
    for field, other in permutations(shared, 2):
        passed = taken.filled[:, field] & (starts[:, field] < starts[:, other]) & (starts[:, other] < anchors)
        if taken.nodes[other].place < taken.nodes[field].place:
            signs[0, passed, field] = 1
        else:
            signs[1, passed & (starts[:, other] > starts[:, other][_opening(starts[:, field])]), field] = 1
    return {"may belong to an earlier group": list(signs)}


def _opening(values: Ints) -> Ints:
    """For each item, the first of its run of equal ones."""
    firsts: Ints = np.flatnonzero(opens := changes(values))[np.cumsum(opens) - 1]
    return firsts


def record_signs(taken: Taken, oddness: Floats) -> Signs:
    """Each has one number for each record. `oddness` is how unlike their columns its values are."""
    traits, graph, matches = taken.traits, taken.graph, taken.matches
    anchors, one = matches.anchors, np.zeros(len(matches.anchors), np.intp)
    odds, lines = matches.margins[:, taken.anchor], graph.lines.of[anchors]
    fresh = np.add.reduceat(taken.fresh[:-1], graph.lines.first, dtype=np.float32)
    onward = np.log1p(_between(fresh, lines - 1, np.append(lines[1:], min(lines[-1] + 2, len(fresh)))))
    rivals = taken.candidates[taken.anchor]
    missed = np.bincount(anchors.searchsorted(rivals.words), chance(rivals.odds) * (rivals.odds <= 0), len(one) + 1)
    apart = deviation(np.log(np.diff(lines, prepend=lines[0] - 1).clip(1)), one, 0.1)
    return {
        NO_RECORD: [
            unsure(odds),
            chance(-odds) * 2,
            (-deviation(odds, one, 0.3)).clip(0),
            np.tanh(matches.costs / 2),
            deviation(np.log(matches.costs + 0.01), one, 0.2).clip(0),
            *traits.of(anchors, ("says_total", "sums_above", "furniture")).T,
            traits["line_recurs"][anchors] * (traits["numeric_share"][anchors] == 0),
            rarity(traits["line_type"][anchors], one),
            rarity(traits["phrases_in_line"][anchors], one),
            rarity(np.rint(traits["line_gap"][anchors] * 5), one),
            (-deviation(taken.filled.mean(axis=1), one, 0.02)).clip(0),
            oddness,
            np.abs(apart),
            changes(graph.region[anchors]),
            changes(graph.region[anchors[::-1]])[::-1],
        ],
        LEFT_OUT: [fresh[lines] > 0, np.tanh(onward / 2), deviation(onward, one, 0.1).clip(0), np.tanh(missed[1:] * 3)],
    }
