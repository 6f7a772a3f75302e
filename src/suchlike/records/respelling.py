"""Examples whose numbers and dates a spreadsheet has respelled, spelled again as the document prints them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from suchlike.conventions.column import plain
from suchlike.conventions.meanings import Saved, meanings
from suchlike.errors import ExampleError
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.spelling import squeeze
from suchlike.layout.words import Words
from suchlike.read.document import Document
from suchlike.read.page import Page
from suchlike.records.finding.arrangement import arrange
from suchlike.records.finding.names import Names
from suchlike.records.finding.occurrences import Finder, Occurrence
from suchlike.records.finding.shortlist import likely_pages

Example = dict[str, str]
Options = dict[Occurrence, str]  # where a value may be, and its spelling there

_PAGES = 4  # likeliest ones, as in finding an example
_WORDS = 6  # in one value, as in "May 2, 2024 9:05 PM"
_RESPELLED = 0.9  # a cost just under that of lying on another line than the rest of the row
_AROUND = re.compile(r"^(?:[^\W\d]+[:=]|[#\[])|[,;:.*†‡\]]+$")  # a label, punctuation or a footnote's mark


def as_printed(document: Document, examples: Sequence[Example]) -> list[Example]:
    """A value changes only if the rest of its row is printed with the same number or date in another spelling."""
    finders: dict[tuple[int, ...], Finder] = {}
    respelled = []
    for example in examples:
        saved = {name: each for name, text in example.items() if (each := Saved(text)).meanings}
        pages = _pages(document, example, saved) if saved else []
        others = {name: _spellings(pages, each, example[name]) for name, each in saved.items()}
        if any(others.values()):
            if (numbers := tuple(page.number for page in pages)) not in finders:
                finders[numbers] = Finder(Graph(Sheet(Words.of(pages))))
            example = _respelled(finders[numbers], example, others)
        respelled.append(example)
    return respelled


def _pages(document: Document, example: Example, saved: Mapping[str, Saved]) -> list[Page]:
    """Those that suit the whole example, and those that suit its words, which no spreadsheet respells."""
    words = {name: text for name, text in example.items() if name not in saved}
    pages = document.text_pages
    numbers = {page.number for each in (example, words) if each for page in likely_pages(pages, each, _PAGES)}
    return [page for page in pages if page.number in numbers]


def _spellings(pages: Sequence[Page], saved: Saved, typed: str) -> list[str]:
    """The other ways in which these pages print a value."""
    clue, own = saved.clue(), squeeze(typed)
    runs = {_AROUND.sub("", run) for page in pages for run in _runs(page.texts, clue)}
    runs |= {run.strip("()") for run in runs}  # they may be a minus, or only those of a remark
    return sorted(run for run in runs if squeeze(run) != own and saved.stands_for(run))


def _runs(words: list[str], clue: re.Pattern[str]) -> Iterator[str]:
    """The stretches of a few words around each clue."""
    texts = [word if word.isascii() else plain(word) for word in words]
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    for at in {bisect_right(starts, found.start()) - 1 for found in clue.finditer(" ".join(texts))}:
        for first in range(max(at - _WORDS + 1, 0), at + 1):
            yield from (" ".join(words[first:stop]) for stop in range(at + 1, first + _WORDS + 1))


def _respelled(finder: Finder, example: Example, others: Mapping[str, list[str]]) -> Example:
    options = {name: _options(finder, text, others.get(name, [])) for name, text in example.items()}
    ordered = {name: sorted(each, key=lambda at: at.words) for name, each in options.items() if each}
    if not ordered or not (locations := arrange(Names(finder.graph), ordered)):
        return example
    found, printed = locations[0].found, dict(example)
    for name, chosen in found.items():
        if (text := options[name][chosen]) != example[name]:
            rest = [each for other, each in found.items() if other != name]
            rivals = {at: each for at, each in options[name].items() if _among(at, [*rest, chosen]) and _free(at, rest)}
            if not any(each == example[name] and _is_whole(finder, at, each) for at, each in rivals.items()):
                _check_single(name, example[name], text, [each for at, each in rivals.items() if _free(at, [chosen])])
                printed[name] = text
    return printed


def _options(finder: Finder, typed: str, spellings: list[str]) -> Options:
    """A value that is only a part of another spelling, as 12 is of (12), stays as typed: that may be wanted."""
    options = dict.fromkeys(finder.find(typed), typed)
    as_typed = {word for at in options if _is_whole(finder, at, typed) for word in at.words}
    for text in spellings:
        for at in finder.find(text):
            if _is_whole(finder, at, text) and _is_joined(finder, at) and as_typed.isdisjoint(at.words):
                options[at._replace(cost=at.cost + _RESPELLED)] = text
    return options


def _is_whole(finder: Finder, at: Occurrence, text: str) -> bool:
    """Whether it is more than some of the digits of a number, date or time."""
    alone = rf"(?<!\d)(?<!\d[-.,':/]){re.escape(squeeze(text))}(?![-.,':/]?\d)"
    return not at.cuts or bool(re.search(alone, squeeze("".join(map(finder.graph.words.spell, at.words)))))


def _is_joined(finder: Finder, at: Occurrence) -> bool:
    """Neighbouring columns make no value together, though a date may wrap."""
    return at.last_line > at.line or bool(finder.graph.phrases.of[at.words[-1]] == at.phrase)


def _among(at: Occurrence, row: Sequence[Occurrence]) -> bool:
    return any(each.line <= at.line <= each.last_line for each in row)


def _free(at: Occurrence, taken: Sequence[Occurrence]) -> bool:
    return all(set(at.words).isdisjoint(each.words) for each in taken)


def _check_single(name: str, typed: str, chosen: str, rivals: list[str]) -> None:
    for rival in rivals:
        if meanings(rival).isdisjoint(meanings(chosen)):
            raise ExampleError(f"{name}: {typed!r} could be {chosen!r} or {rival!r}. Type it as it is printed.")
