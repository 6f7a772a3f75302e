"""Several examples and rejected rows into one frame and template."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from suchlike.errors import ExampleError
from suchlike.layout.frame import Frame
from suchlike.layout.wrapping import Hyphens
from suchlike.read.document import Document
from suchlike.read.page import Page
from suchlike.records import costs
from suchlike.records.attempt import attempt, find_example
from suchlike.records.finding.arrangement import Location
from suchlike.records.finding.misreading import as_read
from suchlike.records.finding.shortlist import likely_pages
from suchlike.records.guesses import Guess, sample
from suchlike.records.outcome import Key, key
from suchlike.records.passages import PASSAGE_WORDS
from suchlike.records.rethinking import GOOD_ENOUGH, rethought
from suchlike.records.sketch import measure
from suchlike.records.teaching import Taught, Teacher
from suchlike.records.template import Template

Example = Mapping[str, str]
_LOYALTY = 0.05  # expected F1 that a later example must gain to replace the first, whose records the user has seen
_NOT_RETURNED = "the wrapper does not return its own"
_TRIED = 4  # examples that each get a turn as the pattern for the rest


class Failure(NamedTuple):
    doubt: str  # is saved with the wrapper, so it quotes no value
    detail: str = ""


def fit(
    document: Document, examples: Sequence[Example], unlike: Sequence[Example]
) -> tuple[Frame, Template, list[Failure]]:
    """Also says which rows it fails on, and why. Only the first example must be in the document."""
    examples = [as_read(document, example) for example in examples]
    places, failures = {}, []
    for number, example in enumerate(examples, 1):
        try:
            places[number] = find_example(document, example, costs.load())
        except ExampleError as error:
            if number == 1:
                raise
            failures.append(Failure(f"{_NOT_RETURNED} example {number}: it is not printed as it was typed", str(error)))
    like, found = [examples[number - 1] for number in places], list(places.values())
    learned = cache(lambda index: _guesses(document, like[index], found[index]))
    first = learned(0)[0]
    if len(like) == 1 and not unlike and key(like[0]) in first.records:
        return first.frame, first.template, failures
    fits = list(_fits(document, like, unlike, [each[0] for each in found], learned))
    if first.promise > GOOD_ENOUGH:
        # A slip in a later example, such as values from two rows, must not overturn records that gave no doubt.
        fits[1:] = [
            each for each in fits[1:] if len(set(first.records) - set(each[1].records)) < len(first.records) / 2
        ]
    worths = [each.promise_against(fits[0][1]) - each.failures for _, each in fits]
    frame, outcome = fits[max(range(len(fits)), key=lambda at: worths[at] + _LOYALTY * (at == 0))]
    names = [f"example {number}" for number in places] if len(examples) > 1 else ["example"]
    failures += [Failure(f"{_NOT_RETURNED} {names[at]}: {_why(like[at], outcome)}") for at in outcome.missed]
    failures += [Failure(f"the wrapper still returns rejected row {at + 1}") for at in outcome.kept]
    return frame, outcome.template, failures


def _guesses(document: Document, example: Example, found: list[Location]) -> list[Guess]:
    """The best guess, and the first one if second thoughts replaced it: further examples may speak for either."""
    first = attempt(document, example, found)
    return [first] if (best := rethought(document, example, found, first)) is first else [best, first]


def _why(example: Example, outcome: Taught) -> str:
    wanted = key(example)
    nearest = max(
        outcome.records, key=lambda record: sum(len(text) for _, text in record & wanted), default=frozenset()
    )
    if not nearest & wanted:
        return "no match is found there"
    return f"the match there differs in {', '.join(sorted({name for name, _ in nearest ^ wanted}))}"


def _fits(
    document: Document,
    like: Sequence[Example],
    unlike: Sequence[Example],
    places: list[Location],
    learned: Callable[[int], list[Guess]],
) -> Iterator[tuple[Frame, Taught]]:
    cuts = {cut for place in places for occurrence in place.found.values() for cut in occurrence.cuts}
    pages = _pages(document.text_pages, places, unlike)
    fullest = sorted(range(len(like)), key=lambda index: -len(like[index]))
    for guess in (guess for index in sorted({0, *fullest[: _TRIED - 1]}) for guess in learned(index)):
        template = guess.template
        for other in fullest:
            if like[other].keys() - {node.name for node in template.nodes}:
                template = _united(template, learned(other)[0].template)
        frame = replace(guess.frame, cuts=sorted({*guess.frame.cuts, *cuts}))
        outcome = Teacher(pages, frame, like, unlike).teach(template)
        for hyphens in _hyphen_rules(outcome, like):
            again = Teacher(pages, replace(frame, hyphens=hyphens), like, unlike).teach(outcome.template)
            if again.failures < outcome.failures:
                frame, outcome = replace(frame, hyphens=hyphens), again
        yield frame, outcome
        if not outcome.failures and outcome.promise > GOOD_ENOUGH:
            return


def _hyphen_rules(outcome: Taught, like: Sequence[Example]) -> list[Hyphens]:
    """Those worth trying, if an example is returned but for the hyphens at its line ends."""

    def bare(row: Key) -> Key:
        return frozenset((name, text.replace("-", "")) for name, text in row)

    missed = {bare(key(like[number])) for number in outcome.missed}
    return [] if missed.isdisjoint(map(bare, outcome.records)) else ["keep", "drop", "printed"]


def _pages(pages: list[Page], places: list[Location], unlike: Sequence[Example]) -> list[Page]:
    """All of a document that is matched in one passage, or else the pages around each example."""
    if sum(len(page.texts) for page in pages) <= PASSAGE_WORDS:
        return pages
    numbers = {page.number for place in places for page in sample(pages, [place])}
    # A rejected row may be pieced together from anywhere, so it is not read as an example is.
    numbers |= {page.number for row in unlike for page in likely_pages(pages, row, 1)}
    return [page for page in pages if page.number in numbers]


def _united(template: Template, other: Template) -> Template:
    """A template with the nodes that only another has, each placed by the nearest node that both have."""
    own = {node.name: node for node in template.nodes}
    common = [node for node in other.nodes if node.name in own]
    nodes = list(template.nodes)
    for node in other.nodes:
        if node.name not in own and common:
            guide = min(common, key=lambda each: (abs(each.line - node.line), abs(each.place - node.place)))
            mine = own[guide.name]
            way = {name: count - guide.way[name] + mine.way[name] for name, count in node.way.items()}
            line, page = node.line - guide.line + mine.line, node.page - guide.page + mine.page
            nodes.append(replace(node, line=line, page=page, way=way))
    order = sorted(nodes, key=lambda node: (node.line, measure(node.start, "x0")))
    return replace(template, nodes=[replace(node, place=order.index(node)) for node in nodes])
