"""Whether a field's name is printed near a word: the one clue among equal values in a row."""

import re
from functools import cached_property, lru_cache

from suchlike.layout.graph import Graph
from suchlike.layout.spelling import squeeze

_PARTS = re.compile(r"[^\W\d_]+|\d+")
_MAX_CLIMB = 150  # phrases up a column: more than a page holds


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    """Words cut to four letters, so that `licensed` finds `Licence`, and to three, so that `december` finds `Dec`."""
    parts = [squeeze(part) for part in _PARTS.findall(text)]
    return frozenset(part[:length] for part in parts for length in (3, 4))


class Names:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._columns: dict[int, frozenset[str]] = {-1: frozenset()}

    @cached_property
    def _above(self) -> list[int]:
        graph, heads = self._graph, self._graph.phrases.first
        above = graph.above[heads]
        known = (above >= 0) & (graph.words.page[above] == graph.words.page[heads])
        return list(((graph.phrases.of[above] + 1) * known - 1).tolist())

    def _printed(self, first: int, last: int) -> frozenset[str]:
        return frozenset().union(*(_stems(self._graph.words.spell(word)) for word in range(first, last + 1)))

    def _column(self, phrase: int) -> frozenset[str]:
        """The stems of a phrase's text, if it is no bare number, and of all that stands over it."""
        graph, climb = self._graph, [phrase]
        while climb[-1] not in self._columns and len(climb) < _MAX_CLIMB:
            climb.append(self._above[climb[-1]])
        stems = self._columns.get(climb.pop(), frozenset())
        for each in reversed(climb):
            own = self._printed(graph.phrases.first[each], graph.phrases.last[each])
            if not own <= stems and not all(stem.isdigit() and len(stem) != 4 for stem in own):
                stems |= own
            self._columns[each] = stems
        return stems

    def at_line_start(self, name: str, word: int) -> float:
        """The share of a name that opens a word's line, as the label of a row does."""
        graph, wanted = self._graph, _stems(name)
        first = graph.lines.first[graph.lines.of[word]]
        return len(wanted & self._printed(first, min(graph.phrases.last[graph.phrases.of[first]], word - 1))) / (
            len(wanted) or 1
        )

    def scores(self, name: str, word: int) -> tuple[float, float]:
        """The share of a name that is printed just before a word, and the share anywhere over it."""
        graph, wanted = self._graph, _stems(name)
        before = self._printed(max(word - 3, graph.lines.first[graph.lines.of[word]]), word - 1)
        over = self._column(self._above[graph.phrases.of[word]])
        return len(wanted & before) / (len(wanted) or 1), len(wanted & over) / (len(wanted) or 1)
