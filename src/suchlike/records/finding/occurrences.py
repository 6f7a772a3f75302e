"""Every place at which one typed value is printed, on one line or wrapped over several."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from suchlike.layout.cuts import Cut
from suchlike.layout.graph import Graph
from suchlike.layout.spelling import squeeze

# Costs, in the unit of one value that ends in the middle of a phrase.
_AT_LABEL = 0.3  # next to a colon, a separator or a change of style
_IN_PHRASE = 1.0
_AT_PUNCTUATION = 1.5
_AT_SEAM = 3.0  # between a letter and a digit
_IN_WORD = 5.0
_IN_PARAGRAPH = 0.5
_OTHER_CASE = 0.7
_WRAP = 0.1
_ODD_WRAP = 1.5
_FAR_WRAP = 3.0
_FURNITURE = 0.3
LEADER = re.compile(r"(?: ?\.){4,}")  # copied along with a value, though the reader leaves it out
_NEAR_LINES = 6
_PROBE = 4  # characters that must agree before a wrapped value is followed
_MAX_STEPS = 2000  # of following one start through a page of equal words


class Occurrence(NamedTuple):
    words: tuple[int, ...]
    pieces: frozenset[int]  # the places of its characters, sparsely, to tell overlaps
    cuts: tuple[Cut, ...]  # needed where it starts or ends inside a word
    cost: float
    line: int
    last_line: int
    phrase: int
    page: int
    drawn: int
    x0: float


class Finder:
    """Searches a graph's text, squeezed into one string."""

    def __init__(self, graph: Graph, *, whole_words: bool = False) -> None:
        self.graph, self._whole_words = graph, whole_words
        squeezed = list(map(squeeze, graph.words.vocabulary))
        self._words = [squeezed[text] for text in graph.words.text.tolist()]
        self._text = "".join(self._words)
        self._starts = [0, *accumulate(map(len, self._words))]
        self._phrase_stops = np.array(self._starts)[graph.phrases.last + 1]
        self._line: list[int] = graph.lines.of.tolist()
        self._line_last: list[int] = graph.lines.last.tolist()
        self._found: dict[str, list[Occurrence]] = {}

    def find(self, value: str) -> list[Occurrence]:
        if value not in self._found:
            self._found[value] = self._find(value)
        return self._found[value]

    def _find(self, value: str) -> list[Occurrence]:
        if not self.graph.words.pages[0].from_tree:
            value = LEADER.sub(" ", value)
        wanted = squeeze(value)
        if not wanted:
            return []
        # A line mostly ends after a whole word, so the first few characters are looked for together. Not so a code.
        probe = squeeze(value.split()[0])[: _PROBE if value.isascii() else 2] or wanted[:1]
        places = np.fromiter(self._places(probe, 0, len(self._text)), np.intp)
        # Most places are ruled out at once: the value goes wrong before their phrase ends.
        ends = self._phrase_stops[np.searchsorted(self._phrase_stops, places, "right")] - 1
        spans = zip(places.tolist(), np.minimum(ends, places + len(wanted)).tolist(), strict=True)
        likely = [place for place, end in spans if wanted.startswith(self._text[place:end])]
        clean = [place for place in likely if self._boundary(place, self._word_at(place), starts_value=True) < _IN_WORD]
        broken = (
            stop - size
            for stop in map(int, self._phrase_stops)
            for size in range(1, len(probe))
            if self._text.endswith(probe[:size], 0, stop)
        )
        for tried in (clean, chain(places.tolist(), broken)):
            found = [each for place in tried if (each := self._follow(value, wanted, place))]
            if any(each.cost < _IN_WORD for each in found):
                break
        least = min((each.cost for each in found), default=0)
        return sorted((each for each in found if each.cost < least + _IN_WORD), key=lambda each: each.words)

    def _places(self, text: str, start: int, stop: int) -> Iterator[int]:
        while (start := self._text.find(text, start, stop)) >= 0:
            yield start
            start += 1

    def _word_at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def _follow(self, value: str, wanted: str, place: int) -> Occurrence | None:
        """The occurrence that starts here, if there is one: depth first, taking as much of each line as agrees."""
        pending: list[tuple[int, int, tuple[int, ...], float]] = [(place, 0, (), 0.0)]
        for _ in range(_MAX_STEPS):
            if not pending:
                break
            at, done, words, cost = pending.pop()
            first = self._word_at(at)
            for last in range(first, self._line_last[self._line[first]] + 1):
                piece = self._text[max(at, self._starts[last]) : self._starts[last + 1]]
                left = len(wanted) - done
                if piece and wanted[done : done + len(piece)] == piece[:left] and left <= len(piece):
                    stop = self._starts[last + 1] - len(piece) + left
                    return self._occurrence(value, (*words, *range(first, last + 1)), place, stop, cost)
                broken = len(piece) > 1 and piece[-1] == "-" and not wanted.startswith(piece, done)
                if not wanted.startswith(piece[:-1] if broken else piece, done):
                    last -= 1
                    break
                done += len(piece) - broken
                if broken or self._ends_phrase[last]:
                    pending += self._wraps(wanted, done, (*words, *range(first, last + 1)), first, cost)
                if broken:
                    break
            if last >= first and not self._ends_phrase[last]:
                pending += self._wraps(wanted, done, (*words, *range(first, last + 1)), first, cost + _IN_PHRASE)
        return None

    def _wraps(
        self, wanted: str, done: int, words: tuple[int, ...], first: int, cost: float
    ) -> list[tuple[int, int, tuple[int, ...], float]]:
        """Where the rest of a value may go on, the likeliest place last."""
        graph, last, rest = self.graph, words[-1], wanted[done:]
        line = self._line[last]
        near = range(self._line_last[line] + 1, self._line_last[min(line + _NEAR_LINES, len(self._line_last) - 1)] + 1)
        costs = {}
        for place in self._places(rest[:1], self._starts[near.start], self._starts[max(near.stop, near.start)]):
            word = self._word_at(place)
            if self._starts[word] == place and self._goes_on(word, rest):
                under = graph.x0[word] < graph.x1[last] and graph.x1[self._phrase_last[word]] > graph.x0[first]
                steps = self._line[word] - line
                if under or (graph.lines.starts[word] and steps == 1):
                    inside = not graph.phrases.starts[word] and abs(graph.x0[word] - graph.x0[first]) > 2
                    costs[word] = _WRAP * steps**2 + _ODD_WRAP * inside
        if (drawn := int(graph.drawn_next[last])) not in (-1, last + 1) and self._goes_on(drawn, rest):
            costs[drawn] = _WRAP
        if not costs and done >= 2 * _PROBE and self._ends_phrase[last]:
            page = int(graph.words.page[last])
            start, stop = (self._starts[word] for word in np.searchsorted(graph.words.page, [page, page + 2]))
            for place in self._places(rest[:_PROBE], start, stop):
                word = self._word_at(place)
                if self._starts[word] == place and graph.phrases.starts[word] and self._goes_on(word, rest):
                    costs[word] = _FAR_WRAP + (word < last) + abs(word - last) / len(graph)
        ranked = sorted(costs, key=costs.__getitem__, reverse=True)
        return [(self._starts[word], done, words, cost + costs[word]) for word in ranked if word not in words]

    def _goes_on(self, word: int, rest: str) -> bool:
        text = self._words[word]
        return bool(text) and (rest.startswith(text.removesuffix("-") or text) or text.startswith(rest))

    @cached_property
    def _ends_phrase(self) -> list[bool]:
        return [*self.graph.phrases.starts[1:].tolist(), True]

    @cached_property
    def _phrase_last(self) -> list[int]:
        return list(self.graph.phrases.last[self.graph.phrases.of].tolist())

    def _boundary(self, place: int, word: int, *, starts_value: bool) -> float:
        """The cost of a value starting or ending before this character of the squeezed text."""
        if place == self._starts[word]:
            if word in (0, len(self._words)) or self._ends_phrase[word - 1]:
                return 0
            outside = self._words[word - 1 if starts_value else word]
            restyled = self.graph.words.style[word] != self.graph.words.style[word - 1]
            labelled = (
                self._words[word - 1].endswith(":") or outside.endswith(":") or not any(map(str.isalnum, outside))
            )
            # A word cut at its decimal point is still one number.
            glued = not self.graph.words.spaced[word] and not restyled
            return _AT_PUNCTUATION if glued else _AT_LABEL if restyled or labelled else _IN_PHRASE
        if self._whole_words:
            return np.inf
        left, right = self._text[place - 1], self._text[place]
        if not left.isalnum() or not right.isalnum():
            mark = place - 1 if right.isalnum() else place
            around = self._text[max(mark - 1, self._starts[word]) : min(mark + 2, self._starts[word + 1])]
            in_number = len(around) == 3 and around[::2].isdigit()
            return (_IN_WORD if around[1] in ".," else _AT_SEAM) if in_number else _AT_PUNCTUATION
        unspaced = unicodedata.east_asian_width(left) == "W"
        return _AT_SEAM if unspaced or left.isdigit() != right.isdigit() else _IN_WORD

    def _occurrence(self, value: str, words: tuple[int, ...], start: int, stop: int, cost: float) -> Occurrence | None:
        graph, first, last = self.graph, words[0], words[-1]
        cost += self._boundary(start, first, starts_value=True)
        cost += self._boundary(stop, last + (stop == self._starts[last + 1]), starts_value=False)
        if cost == np.inf:
            return None
        cuts: list[Cut] = []
        for word, place, starts_value in ((first, start, True), (last, stop, False)):
            printed = graph.words.spell(word)
            if 0 < (inside := place - self._starts[word]) < len(self._words[word]):
                at = next((at for at in range(len(printed)) if len(squeeze(printed[:at])) >= inside), None)
                if at is None:
                    return None
                cuts += Cut.needed(printed, at, starts_value=starts_value)
        if value.split()[0][:_PROBE] not in "".join(map(graph.words.spell, words[:_PROBE])):
            cost += _OTHER_CASE
        phrase = int(graph.phrases.of[first])
        cost += _FURNITURE * graph.furniture[self._line[first]]
        cost += _IN_PARAGRAPH * (graph.block[phrase] != phrase and not graph.phrases.starts[first])
        return Occurrence(
            words=words,
            pieces=frozenset({start, stop - 1, *(self._starts[word] for word in words[1:])}),
            cuts=tuple(cuts),
            cost=float(cost),
            line=self._line[first],
            last_line=self._line[last],
            phrase=phrase,
            page=graph.words.pages[int(graph.words.page[first])].number,
            drawn=int(graph.words.drawn[first]),
            x0=float(graph.x0[first]),
        )
