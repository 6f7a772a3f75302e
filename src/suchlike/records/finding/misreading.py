"""A typed example, spelled as OCR read it."""

from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import partial
from itertools import pairwise

from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.spelling import squeeze
from suchlike.layout.words import Words
from suchlike.read.document import Document
from suchlike.records.finding.arrangement import arrange
from suchlike.records.finding.names import Names
from suchlike.records.finding.occurrences import Finder, Occurrence
from suchlike.records.finding.shortlist import likely_pages

_PAGES = 4  # likeliest ones, as in finding an example
_CHARACTERS = 8  # of a value, for each one that may be misread beyond the first
_RIVALS = 12  # words tried in place of a typed one
_MISREAD = 0.9  # the cost of a wrong character: just under that of lying on another line than the rest of the row
_LOOKALIKES = str.maketrans("oil|!szb,;", "01111528.:")


def as_read(document: Document, example: Mapping[str, str]) -> Mapping[str, str]:
    """A value changes if the scan lacks it, or if the rest of its row stands beside a look-alike of it."""
    if all(page.unsure is None for page in document.pages):
        return example
    finder = Finder(Graph(Sheet(Words.of(likely_pages(document.text_pages, example, _PAGES)))))
    vocabulary = _Vocabulary(finder.graph.words)
    options = {name: _options(finder, vocabulary, value) for name, value in example.items()}
    ordered = {name: sorted(each, key=lambda at: at.words) for name, each in options.items()}
    if not all(options.values()) or not (locations := arrange(Names(finder.graph), ordered)):
        return example
    return {name: options[name][locations[0].found[name]] for name in example}


class _Vocabulary:
    """The words of some pages, and each pair of neighbours."""

    def __init__(self, words: Words) -> None:
        pairs = pairwise(map(words.spell, range(len(words))))
        self._texts = {squeeze(one + other): f"{one} {other}" for one, other in pairs}
        self._texts |= {squeeze(text): text for text in words.vocabulary}
        self._by_look: dict[str, list[str]] = {}
        for text in self._texts:
            self._by_look.setdefault(text.translate(_LOOKALIKES), []).append(text)

    def like(self, word: str, *, loosely: bool) -> Iterator[str]:
        """A word's look-alikes and then, `loosely`, the nearest others, which take far longer to find."""
        wanted = squeeze(word)
        alike = self._by_look.get(wanted.translate(_LOOKALIKES), [])
        near = get_close_matches(wanted, self._texts, _RIVALS, 0.5) if loosely else []
        return map(self._texts.__getitem__, dict.fromkeys([*alike, *near]))


def _options(finder: Finder, vocabulary: _Vocabulary, value: str) -> dict[Occurrence, str]:
    """Where a value may be, and its spelling there."""
    options, wanted = dict.fromkeys(finder.find(value), value), squeeze(value)
    printed = any(not each.cuts for each in options)
    for variant in _variants(finder, value, partial(vocabulary.like, loosely=not printed)):
        read = squeeze(variant)
        wrong, alike = _differences(wanted, read), read.translate(_LOOKALIKES) == wanted.translate(_LOOKALIKES)
        if wrong and (alike or (not printed and wrong <= 1 + len(wanted) // _CHARACTERS and wrong < len(wanted))):
            whole = (at for at in finder.find(variant) if not at.cuts)
            options |= {at._replace(cost=at.cost + _MISREAD * wrong / (1 + alike)): variant for at in whole}
    return options


def _variants(finder: Finder, value: str, like: Callable[[str], Iterator[str]]) -> Iterator[str]:
    """The value with a word or two replaced by one on the pages. Other words that they lack take the nearest."""
    typed = value.split()
    mended = [word if finder.find(word) else next(like(word), word) for word in typed]
    for start in range(len(typed)):
        for stop in range(start + 1, min(start + 2, len(typed)) + 1):
            for rival in like("".join(typed[start:stop])):
                yield " ".join([*mended[:start], rival, *mended[stop:]])


def _differences(one: str, other: str) -> int:
    if one == other:
        return 0
    edits = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return sum(max(stop - start, end - begin) for kind, start, stop, begin, end in edits if kind != "equal")
