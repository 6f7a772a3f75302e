"""Correcting a template until it returns every example and no rejected row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from suchlike.layout.frame import Frame
from suchlike.layout.traits import Traits
from suchlike.read.page import Page
from suchlike.records import costs
from suchlike.records.correcting import Fault, correction_of, faults, odds_of
from suchlike.records.edits.starts import Scene, Starts, find_starts
from suchlike.records.finding.locate import locate
from suchlike.records.finding.mending import mended
from suchlike.records.finding.occurrences import Finder
from suchlike.records.guesses import REMOTE, credible
from suchlike.records.match import Matches, match
from suchlike.records.outcome import Outcome, Row, key
from suchlike.records.template import Node, Reading, Template

_ROUNDS = 12  # a value that wraps in an unheard-of way may need one for each line
_AGREEMENT = 3.0  # the cost that a reading is forgiven for each value that the template already finds


@dataclass(frozen=True)
class Taught(Outcome):
    like: Sequence[Row]
    unlike: Sequence[Row]

    @cached_property
    def missed(self) -> list[int]:
        """The examples that it does not return."""
        return [number for number, example in enumerate(self.like) if key(example) not in self.records]

    @cached_property
    def kept(self) -> list[int]:
        """The rejected rows that it returns."""
        return [number for number, row in enumerate(self.unlike) if key(row) in self.records]

    @property
    def failures(self) -> int:
        return len(self.missed) + len(self.kept)


class Teacher:
    """Works on some pages that hold all the examples and rejected rows."""

    def __init__(
        self, pages: Sequence[Page], frame: Frame, like: Sequence[Mapping[str, str]], unlike: Sequence[Row]
    ) -> None:
        self._scene, self._like, self._unlike = Scene(Traits(frame.lay_out(pages))), like, unlike
        self._networks = costs.load()
        self._readings: dict[int, Reading | None] = {}

    def teach(self, template: Template) -> Taught:
        """The first version of the template that does as well as any."""
        outcomes, seen = [], set[Fault]()
        for _ in range(_ROUNDS):
            fields = find_starts(self._scene, template.nodes, self._networks)
            matches = match(fields, template, self._networks)
            outcomes.append(taught := Taught(fields, template, matches, self._like, self._unlike))
            readings = filter(None, (self._reading(number, taught) for number in taught.missed))
            found = [fault for reading in readings for fault in faults(fields, matches, template.anchor, reading)]
            if not (found := [fault for fault in found if fault not in seen]):
                rejected = (int(matches.anchors[taught.records.index(key(self._unlike[at]))]) for at in taught.kept)
                found = [Fault(template.anchor, "start", word, word, False) for word in rejected]
            if not (found := [fault for fault in dict.fromkeys(found) if fault not in seen]):
                break
            seen.update(found)
            template = replace(template, nodes=[self._corrected(field, found) for field in fields])
        return min(outcomes, key=lambda outcome: outcome.failures)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._scene.graph, whole_words=True)

    def _reading(self, number: int, outcome: Outcome) -> Reading | None:
        """Where an example is. Of its readings, one that the template half finds is the likelier."""
        matches, anchor = outcome.matches, outcome.template.anchor
        if number not in self._readings and (near := mended(outcome, self._finder, self._like[number])):
            self._readings[number] = near
        if number not in self._readings:
            costed = [
                (each.cost - _AGREEMENT * _agreeing(matches, anchor, reading), at, reading)
                for at, each in enumerate(credible(locate(self._finder, self._like[number], self._networks), REMOTE))
                if anchor in (reading := each.reading) and reading.keys() <= set(matches.names)
            ]
            self._readings[number] = min(costed)[2] if costed else None
        return self._readings[number]

    def _corrected(self, field: Starts, found: list[Fault]) -> Node:
        values = [
            word for reading in filter(None, self._readings.values()) for span in reading.values() for word in span
        ]
        corrections = [
            correction_of(self._scene.traits, fault, odds, values)
            for fault in found
            if fault.field == field.node.name and (odds := odds_of(field, fault)) is not None
        ]
        return replace(field.node, corrections=[*field.node.corrections, *corrections])


def _agreeing(matches: Matches, anchor: str, reading: Reading) -> int:
    """How many of a reading's values the matches have: in the same record, or as a heading that several share."""
    own = matches.anchors == reading[anchor][0]
    takers = (matches.starts[:, matches.names.index(name)] == span[0] for name, span in reading.items())
    return sum(bool(each[own].any() or each.sum() > 1) for each in takers)
