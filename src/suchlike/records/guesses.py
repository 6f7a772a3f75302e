"""The credible ways to understand an example: how the pages flow, where its values are, and which one anchors it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchlike.arrays import median
from suchlike.layout.cuts import cut
from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.traits import Traits
from suchlike.layout.words import Words
from suchlike.read.page import Page
from suchlike.records.anchor import anchor_features, anchored
from suchlike.records.costs import Networks
from suchlike.records.edits.starts import Scene, Starts, find_starts
from suchlike.records.finding.arrangement import Location
from suchlike.records.finding.locate import locate
from suchlike.records.finding.occurrences import Finder
from suchlike.records.flow import column_choices
from suchlike.records.labels import keep_labels
from suchlike.records.match import Matches, match
from suchlike.records.outcome import Outcome
from suchlike.records.rivals import with_rivals
from suchlike.records.sliding import slide_choices
from suchlike.records.template import Drafter, Node, Reading, Stretch, Template, span_of

_SAMPLE_WORDS = 3500  # read around the example: about a dozen pages
_READINGS = 3
_ANCHORS = 3
# How much dearer than the best of its kind a choice may be, as minus the log of its chance.
CLOSE = 2.0
REMOTE = 10.0  # once no close guess has returned the example


@dataclass(frozen=True)
class Guess(Outcome):
    frame: Frame
    drafter: Drafter
    priors: tuple[float, float, float]  # how much dearer its layout, reading and anchor are than the best

    @cached_property
    def missed(self) -> list[str]:
        """The example's fields that the template does not return."""
        reading, texts = self.drafter.reading, self.fields[0].scene.graph.words.text
        own = np.flatnonzero(self.matches.anchors == reading[self.template.anchor][0])
        found = self.matches.stretches(int(own[0])) if len(own) else {}

        def text(stretches: list[Stretch]) -> list[int]:
            return list(texts[span_of(stretches)].tolist())

        return [name for name in reading if text(found.get(name, [])) != text(self.drafter.stretches(name))]

    def finished(self, networks: Networks) -> "Guess":
        """With its labels told from its data by what it matched, and matched again."""
        return self._labelled(self.drafter, self.template.nodes, networks)

    def from_match(self, index: int, networks: Networks) -> "Guess":
        """As if one of its matches had been the example. Its own matches tell the new one's labels."""
        scene, stretches = self.fields[0].scene, self.matches.stretches(index)
        drafter = Drafter(scene.traits, {name: span_of(each) for name, each in stretches.items()}, self.drafter.sliding)
        return self._labelled(drafter, with_rivals(scene, drafter, drafter.nodes(), networks), networks)

    def _labelled(self, drafter: Drafter, nodes: list[Node], networks: Networks) -> "Guess":
        scene, reading = self.fields[0].scene, drafter.reading
        values = [
            [*extents.stretches.values()] + ([] if span[0] in extents.stretches else [drafter.stretches(name)])
            for extents, (name, span) in zip(self.matches.extents, reading.items(), strict=True)
        ]
        fields = find_starts(scene, keep_labels(scene.traits, nodes, values), networks)
        anchor = list(reading).index(self.template.anchor)
        return Guess(fields, *_matched(fields, reading, anchor, networks), self.frame, drafter, self.priors)


def guesses(
    pages: Sequence[Page],
    example: Mapping[str, str],
    found: list[Location],
    networks: Networks,
    reach: float = CLOSE,
    *,
    but_columns: int = 0,
) -> Iterator[Guess]:
    """`found` is where the example seems to be before the pages are laid out to suit it.

    `but_columns` is a number of page columns that is not to be tried.
    """
    found = credible(found, reach)
    pages = sample(pages, found)
    cuts = sorted({each for location in found for occurrence in location.found.values() for each in occurrence.cuts})
    sheet = Sheet(cut(Words.of(pages), cuts))
    own = int(median(np.array([each.page for each in found[0].found.values()])) + 0.5)
    landmarks = sheet.landmarks(min(range(len(pages)), key=lambda index: abs(pages[index].number - own)))
    whole = Graph(sheet, sheet.shifts(landmarks))
    if not (across := locate(Finder(whole, whole_words=True), example, networks)):
        return
    for flow_cost, columns in column_choices(sheet, whole.shifts, across[0].reading, networks)[:2]:
        if flow_cost > reach:
            return
        if len(columns) == but_columns:
            continue
        graph = Graph(sheet, whole.shifts, columns) if len(columns) > 1 else whole
        locations = across if graph is whole else locate(Finder(graph, whole_words=True), example, networks)
        frame, scene = Frame(cuts, landmarks, columns), Scene(Traits(graph))
        for location in credible(locations, reach - flow_cost):
            for slide_cost, sliding in slide_choices(scene.traits, location.reading, networks):
                if slide_cost <= reach:
                    drafter = Drafter(scene.traits, location.reading, sliding)
                    priors = flow_cost + slide_cost, location.cost - locations[0].cost
                    yield from _by_anchor(scene, frame, drafter, priors, networks, reach)


def _by_anchor(
    scene: Scene, frame: Frame, drafter: Drafter, priors: tuple[float, float], networks: Networks, reach: float
) -> Iterator[Guess]:
    fields = find_starts(scene, with_rivals(scene, drafter, drafter.nodes(), networks), networks)
    for cost, anchor in _anchors(fields, drafter.reading, networks, reach):
        yield Guess(fields, *_matched(fields, drafter.reading, anchor, networks), frame, drafter, (*priors, cost))


def credible(locations: list[Location], reach: float) -> list[Location]:
    most = _READINGS if reach <= CLOSE else 2 * _READINGS
    return [each for each in locations[:most] if each.cost <= locations[0].cost + reach]


def sample(pages: Sequence[Page], found: list[Location]) -> list[Page]:
    """The example's pages, and those nearest to its last one until there is enough to learn from."""
    own = {each.page for location in found for each in location.found.values()}
    last = max(each.page for each in found[0].found.values())
    nearest = sorted(pages, key=lambda page: (page.number not in own, abs(page.number - last - 0.3)))
    enough = int(np.searchsorted(np.cumsum([len(page.texts) for page in nearest]), _SAMPLE_WORDS)) + 1
    return sorted(nearest[: max(enough, len(own) + 1)], key=lambda page: page.number)


def _anchors(fields: list[Starts], reading: Reading, networks: Networks, reach: float) -> list[tuple[float, int]]:
    """The likeliest anchors with their costs. Of fields that match equally often, one stands for all."""
    costs = np.logaddexp(0, -networks["anchor"](anchor_features(fields, reading)))
    by_count: dict[int, tuple[float, int]] = {}
    for anchor in np.argsort(costs, kind="stable").tolist():
        by_count.setdefault(len(fields[anchor].sure), (float(costs[anchor] - costs.min()), anchor))
    return [each for each in by_count.values() if each[0] <= reach][:_ANCHORS]


def _matched(fields: list[Starts], reading: Reading, anchor: int, networks: Networks) -> tuple[Template, Matches]:
    template = anchored(fields[0].scene.graph, [each.node for each in fields], reading, anchor, fields[anchor].sure)
    return template, match(fields, template, networks)
