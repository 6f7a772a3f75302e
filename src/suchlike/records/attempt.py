"""From one typed example to its template."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from suchlike.errors import ExampleError
from suchlike.layout.cuts import cut
from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.spelling import squeeze
from suchlike.layout.traits import Traits
from suchlike.layout.words import Words
from suchlike.read.document import Document
from suchlike.read.page import Page
from suchlike.records import network
from suchlike.records.anchor import anchor_features, anchored
from suchlike.records.edits.starts import Scene, Starts, find_starts
from suchlike.records.finding.arrangement import Location
from suchlike.records.finding.locate import locate
from suchlike.records.finding.occurrences import Finder
from suchlike.records.finding.shortlist import likely_pages, nearest_text
from suchlike.records.flow import choose_columns
from suchlike.records.labels import keep_labels
from suchlike.records.match import Matches, match
from suchlike.records.rivals import with_rivals
from suchlike.records.template import Drafter, Reading, Stretch, Template

_SAMPLE_WORDS = 3500  # read around the example: about a dozen pages
_CREDIBLE = -2.5  # log odds of a reading or an anchor that is worth trying when the best one fails
_READINGS = 3  # tried until one returns the example


@dataclass(frozen=True)
class Attempt:
    frame: Frame
    template: Template
    missed: list[str]  # the example's fields that the template does not return


def attempt(document: Document, example: Mapping[str, str]) -> Attempt:
    """The template of the likeliest reading that returns the example or, failing that, most of it."""
    return min(_until_sound(_attempts(document, example)), key=lambda each: len(each.missed))


def _until_sound(attempts: Iterator[Attempt]) -> Iterator[Attempt]:
    for each in attempts:
        yield each
        if not each.missed:
            return


def _attempts(document: Document, example: Mapping[str, str]) -> Iterator[Attempt]:
    location = _find(document, example)
    pages = _sample([page for page in document.pages if page.texts], location)
    frame, graph, locations = _lay_out(pages, example, location)
    scene = Scene(Traits(graph))
    if not locations:
        raise ExampleError(f"The example's values are in {document.name}, but not as one record. Try another row.")
    for each in locations[:_READINGS]:
        if each.cost < locations[0].cost - _CREDIBLE:
            yield from (Attempt(frame, *outcome) for outcome in _fit(scene, each.reading))


def _find(document: Document, example: Mapping[str, str]) -> Location:
    pages = [page for page in document.pages if page.texts]
    likely = likely_pages(pages, example)
    for searched in (likely, pages)[: 1 + (len(likely) < len(pages))]:
        finder = Finder(Graph(Sheet(Words.of(searched))))
        if locations := locate(finder, example, network.load()):
            return locations[0]
    for name, value in example.items():
        if not finder.find(value):
            text, page = nearest_text(Graph(Sheet(Words.of(likely))), value)
            raise ExampleError(
                f"{name}: {value!r} is not in {document.name}. The nearest text is {text!r}, page {page}."
            )
    twins = [name for name, value in example.items() if sum(squeeze(value) in squeeze(v) for v in example.values()) > 1]
    raise ExampleError(f"{', '.join(twins or example)}: {document.name} does not print each field's value separately.")


def _sample(pages: Sequence[Page], location: Location) -> list[Page]:
    """The example's pages, and those nearest to its last one until there is enough to learn from."""
    own = {each.page for each in location.found.values()}
    nearest = sorted(pages, key=lambda page: (page.number not in own, abs(page.number - max(own) - 0.3)))
    enough = int(np.searchsorted(np.cumsum([len(page.texts) for page in nearest]), _SAMPLE_WORDS)) + 1
    return sorted(nearest[: max(enough, len(own) + 3)], key=lambda page: page.number)


def _lay_out(
    pages: Sequence[Page], example: Mapping[str, str], location: Location
) -> tuple[Frame, Graph, list[Location]]:
    """Lay the pages out to suit the example, and find it again among the words and columns that result."""
    networks = network.load()
    cuts = sorted({each for occurrence in location.found.values() for each in occurrence.cuts})
    sheet = Sheet(cut(Words.of(pages), cuts))
    own = int(np.median([each.page for each in location.found.values()]) + 0.5)
    landmarks = sheet.landmarks(min(range(len(pages)), key=lambda index: abs(pages[index].number - own)))
    graph = Graph(sheet, sheet.shifts(landmarks))
    locations = locate(Finder(graph, whole_words=True), example, networks)
    if locations and len(columns := choose_columns(sheet, graph.shifts, locations[0].reading, networks)) > 1:
        divided = Graph(sheet, graph.shifts, columns)
        if in_columns := locate(Finder(divided, whole_words=True), example, networks):
            graph, locations = divided, in_columns
    return Frame(cuts, landmarks, graph.columns), graph, locations


def _fit(scene: Scene, reading: Reading) -> Iterator[tuple[Template, list[str]]]:
    """Match the example as it stands, tell its labels from the outcome, and match it again."""
    networks, drafter = network.load(), Drafter(scene.traits, reading)
    nodes = with_rivals(scene, drafter, drafter.nodes(), networks)
    _, matches = next(_matched(find_starts(scene, nodes, networks), reading))
    values = [
        [*extents.stretches.values()] + ([] if span[0] in extents.stretches else [drafter.stretches(name)])
        for extents, (name, span) in zip(matches.extents, reading.items(), strict=True)
    ]

    def text(stretches: list[Stretch]) -> list[int]:
        return [each for first, last in stretches for each in scene.graph.words.text[first : last + 1].tolist()]

    for template, matches in _matched(find_starts(scene, keep_labels(scene.traits, nodes, values), networks), reading):
        own = np.flatnonzero(matches.anchors == reading[template.anchor][0])
        found = matches.stretches(int(own[0])) if len(own) else {}
        yield template, [name for name in reading if text(found.get(name, [])) != text(drafter.stretches(name))]


def _matched(fields: list[Starts], reading: Reading) -> Iterator[tuple[Template, Matches]]:
    """With the best anchor, and then with the next best if that is credible."""
    networks = network.load()
    odds = networks["anchor"](anchor_features(fields, reading))
    for anchor in np.argsort(-odds, kind="stable")[:2].tolist():
        if odds[anchor] >= min(odds.max(), _CREDIBLE):
            nodes = [each.node for each in fields]
            template = anchored(fields[0].scene.graph, nodes, reading, anchor, fields[anchor].sure)
            yield template, match(fields, template, networks)
