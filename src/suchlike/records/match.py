"""A template's matches in a graph: candidates for each node, a search for each record, and the values' extents."""

from dataclasses import dataclass, replace

from suchlike.arrays import Flags, Floats, Ints, distinct
from suchlike.records.assign import assign
from suchlike.records.costs import Networks
from suchlike.records.edits.corrections import Decisions
from suchlike.records.edits.extents import Judge, trace
from suchlike.records.edits.front import Claims
from suchlike.records.edits.starts import Starts
from suchlike.records.search import DELETED
from suchlike.records.template import Decision, Stretch, Template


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
    starts, costs, margins = assign(fields, anchor, networks)
    claims = Claims(fields, starts, anchor.sure)
    extents = [_extents(field, column, claims, networks) for field, column in zip(fields, starts.T, strict=True)]
    return Matches([node.name for node in template.nodes], anchor.sure, starts, costs, margins, extents)


def _judge(field: Starts, decision: Decision, networks: Networks) -> Judge:
    return lambda features, starts, words: field.decide(
        Decisions(decision, starts, words, networks[decision](features)), networks
    )


def _extents(field: Starts, starts: Ints, claims: Claims, networks: Networks) -> Extents:
    extents = Extents({}, {})
    if len(starts := distinct(starts[starts != DELETED])):
        found = trace(field, starts, claims, _judge(field, "along", networks), _judge(field, "wrap", networks))
        columns = (found.start, found.first, found.last, found.margin)
        for start, first, last, margin in zip(*(column.tolist() for column in columns), strict=True):
            extents.stretches.setdefault(start, []).append((first, last))
            extents.margins[start] = min(margin, extents.margins.get(start, margin))
    return extents
