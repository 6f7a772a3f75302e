"""From one typed example to its template."""

from collections.abc import Mapping

from suchlike.errors import ExampleError
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.spelling import squeeze
from suchlike.layout.words import Words
from suchlike.read.document import Document
from suchlike.records import costs
from suchlike.records.costs import Networks
from suchlike.records.finding.arrangement import Location
from suchlike.records.finding.locate import locate
from suchlike.records.finding.occurrences import Finder
from suchlike.records.finding.shortlist import likely_pages, nearest_text
from suchlike.records.guesses import CLOSE, REMOTE, Guess, guesses
from suchlike.records.merit import best_first

_SEARCHED = (4, 40)  # likeliest pages: the few first, and the many only if the example is not on those
_FINISHED = 3  # guesses that get a second match, until one returns the example
_MOST = 0.6  # share of the records
_SOUND = 0.7  # expected F1


def attempt(document: Document, example: Mapping[str, str], found: list[Location]) -> Guess:
    """The best guess that returns the example or, failing that, most of it."""
    networks, pages = costs.load(), document.text_pages
    tried = []
    for reach in (CLOSE, REMOTE):
        ranked = best_first(list(guesses(pages, example, found, networks, reach)), networks)
        for guess in sorted(ranked, key=lambda each: bool(each.missed))[:_FINISHED]:
            tried.append(guess.finished(networks))
            if not tried[-1].missed and not _drops_records(tried[-1], tried[0]):
                return tried[-1]
    if not tried:
        raise ExampleError(f"The example's values are in {document.name}, but not as one record. Try another row.")
    return min(tried, key=lambda each: (_drops_records(each, tried[0]), len(each.missed)))


def _drops_records(guess: Guess, first: Guess) -> bool:
    """Whether it is far-fetched, and lacks most records of a sound first guess. A correction can mend that."""
    fewer = len(guess.matches.anchors) < _MOST * len(first.matches.anchors)
    return fewer and max(guess.priors) > CLOSE and first.promise > _SOUND


def find_example(document: Document, example: Mapping[str, str], networks: Networks) -> list[Location]:
    """Where an example may be in a document, the likeliest place first."""
    pages = document.text_pages
    for most in _SEARCHED:
        finder = Finder(Graph(Sheet(Words.of(likely_pages(pages, example, most)))))
        if locations := locate(finder, example, networks):
            return locations
    for name, value in example.items():
        if not finder.find(value):
            text, page = nearest_text(Graph(Sheet(Words.of(likely_pages(pages, example, _SEARCHED[0])))), value)
            raise ExampleError(
                f"{name}: {value!r} is not in {document.name}. The nearest text is {text!r}, page {page}."
            )
    twins = [name for name, value in example.items() if sum(squeeze(value) in squeeze(v) for v in example.values()) > 1]
    raise ExampleError(f"{', '.join(twins or example)}: {document.name} does not print each field's value separately.")
