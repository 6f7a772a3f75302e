"""A first look at an example's records, in a fraction of the time that learning takes."""

from collections.abc import Mapping

from suchlike.read.document import Document
from suchlike.records import costs
from suchlike.records.attempt import find_example
from suchlike.records.doubts.review import review
from suchlike.records.doubts.taken import Candidates, Taken
from suchlike.records.guesses import guesses
from suchlike.records.passages import Passage
from suchlike.records.results import Records


def glimpse(document: Document, example: Mapping[str, str | None]) -> Records | None:
    """Those round the example, by the first guess that returns it. Learning weighs all guesses, so it may differ."""
    networks, pages = costs.load(), document.text_pages
    filled = {name: text for name, text in example.items() if text}
    for guess in guesses(pages, filled, find_example(document, filled, networks), networks):
        if not guess.missed:
            traits, candidates = guess.fields[0].scene.traits, list(map(Candidates.of, guess.fields))
            doubts = review(Taken(traits, candidates, guess.template.anchor, guess.matches))
            numbers = range(pages[0].number, pages[-1].number + 1)
            passage = Passage(numbers, traits.graph, guess.matches, candidates, doubts)
            return Records(document.name, list(example), [passage], [])
    return None
