"""What an example says about the decisions that made its match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from suchlike.layout.traits import TEXTS, Traits
from suchlike.records.edits.starts import Starts
from suchlike.records.match import Matches
from suchlike.records.sketch import START
from suchlike.records.template import Correction, Decision, Reading, Span, span_of

_LABELLING = ("left", "phrase_before", "header", "table_header", "label")
_RECURRING = 3


class Fault(NamedTuple):
    field: str
    decision: Decision
    origin: int
    word: int
    answer: bool  # the right one


def correction_of(traits: Traits, fault: Fault, odds: float, values: Sequence[int] = ()) -> Correction:
    """Text is kept only if it recurs, is no value, and stands where a label does or is the very text to refuse."""
    sketch, lines = START.sketch(traits, fault.word), traits.graph.lines.of
    for relation, known in sketch.items():
        word = traits.relations[relation][fault.word]
        telling = relation in _LABELLING or (relation in ("self", "line_start") and not fault.answer)
        for name in TEXTS:
            if known and name in known:
                alike = np.flatnonzero(traits[name] == traits[name][word])
                if not telling or len(set(lines[alike].tolist())) < _RECURRING or np.isin(alike, values).any():
                    del known[name]
    offsets = int(lines[fault.word] - lines[fault.origin]), fault.word - fault.origin
    return Correction(fault.decision, fault.answer, round(odds, 2), *offsets, sketch)


def odds_of(field: Starts, fault: Fault) -> float | None:
    """What was decided, or None if the question never came up."""
    if fault.decision == "start":
        return field.odds_at(fault.word)
    for asked in reversed(field.decisions):
        found = asked.odds[(asked.words == fault.word) & (asked.origins == fault.origin)]
        if asked.decision == fault.decision and len(found):
            return float(found[0])
    return None


def faults(fields: list[Starts], matches: Matches, anchor: str, reading: Reading) -> list[Fault]:
    """The earliest wrong decisions about an example: later ones may follow from them."""
    own = reading[anchor][0]
    inside = {word for span in reading.values() for word in span}
    found = [Fault(anchor, "start", word, word, False) for word in matches.anchors.tolist() if word in inside - {own}]
    if own not in matches.anchors:
        return [*found, Fault(anchor, "start", own, own, True)]
    stretches = matches.stretches(int(matches.anchors.searchsorted(own)))
    got = {name: span_of(each) for name, each in stretches.items()}
    texts = fields[0].scene.graph.words.text
    wrong = [
        (field, got.get(field.node.name, []), reading.get(field.node.name, ()))
        for field in fields
        if texts[got.get(field.node.name, [])].tolist() != texts[list(reading.get(field.node.name, ()))].tolist()
    ]
    for field, taken, wanted in wrong:
        if taken[:1] != list(wanted[:1]):
            found += _of_start(field, own, taken, wanted, inside)
    return found or [fault for each in wrong for fault in _of_extent(matches, *each)]


def _of_start(field: Starts, anchor: int, taken: Span, wanted: Span, inside: set[int]) -> Iterator[Fault]:
    name, sure = field.node.name, field.sure
    if wanted and wanted[0] not in sure:
        yield Fault(name, "start", wanted[0], wanted[0], True)
    # Neither a part of this record nor anything between it and its heading starts the field for another record.
    stray = bool(taken) and (taken[0] in inside or (bool(wanted) and wanted[0] < taken[0] < anchor))
    if stray and taken[0] in sure:
        yield Fault(name, "start", taken[0], taken[0], False)
    elif not wanted or wanted[0] in sure:
        yield from (Fault(name, "link", anchor, span[0], span is wanted) for span in (wanted, taken) if span)


def _of_extent(matches: Matches, field: Starts, taken: Span, wanted: Span) -> Iterator[Fault]:
    name, lines = field.node.name, field.scene.graph.lines.of
    common = next((at for at, pair in enumerate(zip(taken, wanted, strict=False)) if len(set(pair)) > 1), None)
    common = min(len(taken), len(wanted)) if common is None else common
    steps = [
        Fault(name, "along" if lines[span[common]] == lines[span[common - 1]] else "wrap", span[0], span[common], right)
        for span, right in ((taken, False), (wanted, True))
        if common < len(span)
    ]
    for fault in [step for step in steps if step.decision == "along"] or steps:
        records, columns = np.nonzero(matches.starts == fault.word)
        if fault.answer and len(records):  # another record took the word
            for record, column in zip(records.tolist(), columns.tolist(), strict=True):
                yield Fault(matches.names[column], "link", int(matches.anchors[record]), fault.word, False)
        else:
            yield fault
