"""A template's matches on some pages, as they are weighed against another's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from suchlike.arrays import Floats
from suchlike.layout.spelling import squeeze
from suchlike.network import chance
from suchlike.records.doubts.review import expected_f1, wrong_odds
from suchlike.records.doubts.taken import Candidates, Taken
from suchlike.records.edits.starts import Starts
from suchlike.records.finding.occurrences import LEADER
from suchlike.records.match import Matches
from suchlike.records.template import Template
from suchlike.records.values import Speller

Row = Mapping[str, str | None]
Key = frozenset[tuple[str, str]]


def key(row: Row) -> Key:
    return frozenset((name, squeeze(LEADER.sub("", text))) for name, text in row.items() if text)


@dataclass(frozen=True)
class Outcome:
    fields: list[Starts]
    template: Template
    matches: Matches

    @cached_property
    def records(self) -> list[Key]:
        speller, stretches = Speller(self.fields[0].scene.graph), self.matches.stretches
        indexes = range(len(self.matches.anchors))
        return [key({name: speller.text(each) for name, each in stretches(index).items()}) for index in indexes]

    @cached_property
    def wrong(self) -> Floats:
        """The log odds that each match is."""
        return wrong_odds(self._taken)

    @property
    def expected_right(self) -> float:
        return float(chance(-self.wrong).sum())

    @cached_property
    def promise(self) -> float:
        """The F1 that its doubts lead one to expect."""
        return expected_f1(self._taken, self.wrong)

    def promise_against(self, first: "Outcome") -> float:
        """Doubts fall if records are simply left out, so a rival must be expected to get as many right as the first."""
        return self.promise * min(self.expected_right / max(first.expected_right, 1e-6), 1)

    @cached_property
    def _taken(self) -> Taken:
        candidates = list(map(Candidates.of, self.fields))
        return Taken(self.fields[0].scene.traits, candidates, self.template.anchor, self.matches)
