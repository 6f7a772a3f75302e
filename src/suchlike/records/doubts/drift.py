"""Whether a document is still laid out as the wrapper's own was, judged by the labels and looks of its nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, among
from suchlike.records.doubts.taken import Taken
from suchlike.records.sketch import Comparison, measure
from suchlike.records.template import Node

LABELS = {"before": "phrase_before", "over": "header"}  # the relations that lead to a value's label
_TRAITS = Comparison(
    phrase_before="phrase_text",
    header="phrase_text",
    table_header="line_text",
    self="style numeric x0 phrase_x1 phrase_middle",
)
_BEFORE, _OVER, _HEADINGS, _STYLE, _NUMERIC, _PLACE = range(6)
_TEXTS = slice(_HEADINGS + 1)

# Set on the open cases: their siblings against each other's documents and altered tables.
_RARE = 0.2  # of a field's values; learning keeps only labels that stand by more
_FOREIGN = 0.55  # the share of the wrapper's labels, looks and fields below which a document is of another kind
_STRAINED = 0.06  # mean cost of a field: right matches in a document that was only restyled stay below it
_OWN = 0.7  # of the records: a field with more values is no context, and with more strays has moved
_FEW = 3  # values, below which a field's place says nothing


class Likeness(NamedTuple):
    """How a passage's values agree with the nodes. Each array has a row for each field."""

    nodes: list[Node]
    values: Ints  # how many there are
    agreeing: Floats  # how many have each trait of the example's
    printed: Flags  # whether each label is anywhere in the passage
    costs: Floats  # of each match
    strays: Ints  # how many values lie inside another record, and not where the example has them
    borrowing: Ints  # how many stand by the label of another field


def label_of(node: Node, relation: str, trait: str = "phrase_text") -> str:
    text = (node.start.get(relation) or {}).get(trait)
    return text if isinstance(text, str) and any(map(str.isalpha, text)) else ""


def likeness(taken: Taken) -> Likeness:
    expected = np.array([_TRAITS.expect(taken.traits, node.start) for node in taken.nodes])
    values = _TRAITS.read(taken.traits, taken.start)
    alike = _TRAITS.likeness(values, expected[taken.field]) > 0.3
    labels = expected[:, :_HEADINGS]
    borrowed = (among(values[:, :_HEADINGS], labels[labels >= 0]) & ~alike[:, :_HEADINGS]).any(axis=1)
    slides = np.array([node.slides for node in taken.nodes])
    alike[:, _PLACE] = alike[:, _PLACE:].any(axis=1) | slides[taken.field]
    agreeing = [np.bincount(taken.field, each, len(expected)) for each in alike.T[: _PLACE + 1]]
    printed = expected[:, _TEXTS] >= 0
    others = _strays(taken) * ~slides, np.bincount(taken.field[borrowed], minlength=len(expected))
    return Likeness(taken.nodes, taken.counts, np.transpose(agreeing), printed, taken.matches.costs, *others)


def _strays(taken: Taken) -> Ints:
    matches, lines = taken.matches, taken.graph.lines.of
    own = (matches.starts >= 0) & (taken.counts > _OWN * len(matches.anchors))
    at = lines[matches.starts]
    steps = np.array([node.line for node in taken.nodes]) - taken.nodes[taken.anchor].line
    moved = own & (at - lines[matches.anchors, None] != steps)
    firsts, lasts = np.where(own, at, np.inf).min(axis=1), np.where(own, at, -1).max(axis=1)
    beyond = (at > np.append(firsts[1:], np.inf)[:, None]) | (at < np.append(-1, lasts[:-1])[:, None])
    counts: Ints = (moved & beyond).sum(axis=0)
    return counts


def drift(passages: Sequence[Likeness]) -> list[str]:
    """A doubt about the whole document, or none."""
    if not any(len(each.costs) for each in passages):
        return []
    nodes, values = passages[0].nodes, np.sum([each.values for each in passages], axis=0)
    shares = np.sum([each.agreeing for each in passages], axis=0) / values.clip(1)[:, None]
    printed = np.any([each.printed for each in passages], axis=0)
    known = np.array([[bool(label_of(node, *pair)) for pair in _TRAITS.pairs[_TEXTS]] for node in nodes])
    strained = np.concatenate([each.costs for each in passages]).mean() > _STRAINED * len(nodes)
    filled, lacking = values > 0, shares < _RARE

    kept = [shares[:, _STYLE], shares[:, _PLACE], filled, printed[known]]
    if np.mean([each.mean() for each in kept if len(each)]) < _FOREIGN and (strained or not filled.all()):
        return ["this is not the kind of document that the wrapper was learned from; learn another from it"]

    def naming(fields: Flags) -> str:
        return ", ".join(node.name for node, named in zip(nodes, fields, strict=True) if named)

    gone = known & ~printed
    astray = filled & (known & printed & lacking[:, _TEXTS])[:, :_HEADINGS].any(axis=1)
    aligned = np.array([measure(node.start, "starts_phrase") > 0 for node in nodes])
    moved = aligned & (values >= _FEW) & lacking[:, _PLACE] & strained
    headed = (known & printed)[:, _HEADINGS].any()
    # Any text that recurs over a column passes for its label, so it matters only if another field's replaces it.
    swapped = (astray & (np.sum([each.borrowing for each in passages], axis=0) > values / 2)).any()
    if (astray.sum() > 1 and swapped and not headed) or (astray & lacking[:, _STYLE:].any(axis=1) & strained).any():
        change = f"the values of {naming(astray)} no longer stand by their labels"
    elif (strays := (values >= _FEW) & (np.sum([each.strays for each in passages], axis=0) > _OWN * values)).any():
        change = f"the values of {naming(strays)} seem to belong to the neighbouring records"
    elif moved.any():
        change = f"the values of {naming(moved)} are no longer where they were"
    elif (unlabelled := gone[:, _BEFORE] & (strained | ~filled)).any():
        change = f"the labels of {naming(unlabelled)} are gone"
    elif gone[:, _HEADINGS].sum() > known[:, _HEADINGS].sum() / 2 and gone[:, _HEADINGS].sum() >= _FEW:
        change = "the column headings are not those that were learned"
    else:
        return []
    return [f"the layout has changed: {change}; check the fields, or learn again from this document"]
