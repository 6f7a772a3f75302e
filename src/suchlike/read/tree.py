"""Parts of a web page's tree, as arrays with a row for each node in document order."""

import re
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, repeat
from operator import attrgetter

import numpy as np
from selectolax.lexbor import LexborNode

from suchlike.arrays import Flags, Ints, intern, roots
from suchlike.read.looks import ATTRIBUTES, INHERITED, UNSEEN, Look, look_of

TEXT = "-text"
_KNOWN_TAGS = 512  # Lexbor numbers the standard tags from 1, and gives the others an address
MAX_SPANS = {"colspan": 1000, "rowspan": 65534}  # the standard's
_NODES_AT_ONCE = 40_000  # enough to spread the fixed cost of a tree, and few enough for the processor's cache
_INTEGER = re.compile(r"[\t\n\f\r ]*\+?0*([0-9]{1,9})")
_NOTHING: dict[str, str | None] = {}


@lru_cache(maxsize=1 << 14)
def _packed_look(key: tuple[str | None, ...]) -> bytes:
    return array("q", look_of(*key)).tobytes()


def _numbers(nodes: list[LexborNode], name: str) -> Ints:
    return np.fromiter(map(attrgetter(name), nodes), np.intp, len(nodes))


def nodes_in(*tops: LexborNode) -> list[LexborNode]:
    """The tops and all that they hold, in document order."""
    nodes: list[LexborNode] = []
    for top in tops:
        nodes += top.traverse(include_text=True)
    return nodes


def trees(tops: Iterable[LexborNode]) -> Iterator["Tree"]:
    """Each of a few of the tops, so that memory follows the largest and not their number."""
    nodes: list[LexborNode] = []
    for top in tops:
        nodes += nodes_in(top)
        if len(nodes) > _NODES_AT_ONCE:
            yield Tree(nodes)
            nodes = []
    if nodes:
        yield Tree(nodes)


def span_of(value: str | None, name: str) -> int:
    """What a `colspan` or `rowspan` attribute means. A `rowspan` of 0 reaches to the end of its group."""
    number = int(found[1]) if (found := _INTEGER.match(value or "")) else 1
    return min(number or (MAX_SPANS[name] if name == "rowspan" else 1), MAX_SPANS[name])


class Tree:
    """A node holds those from itself up to its `end`. A top node is its own parent."""

    def __init__(self, nodes: list[LexborNode]) -> None:
        self.nodes = nodes
        self.places: Ints = np.arange(len(nodes))
        tags = _numbers(nodes, "tag_id")
        tags = np.where(tags < _KNOWN_TAGS, tags, 0)
        samples = np.full(_KNOWN_TAGS, -1)
        samples[tags] = self.places
        self._tags: dict[str, int] = {TEXT: 0}
        samples[samples >= 0] = intern((nodes[at].tag or "" for at in samples[samples >= 0]), self._tags)
        self.tag: Ints = samples[tags]

        is_element = self.tag > 0
        elements = list(compress(nodes, is_element.tolist()))
        own, parents = _numbers(elements, "mem_id"), _numbers(nodes, "parent.mem_id")
        order = np.argsort(own, kind="stable")  # quick, as addresses come in rising runs
        found = order.take(own[order].searchsorted(parents), mode="clip")
        self.parent: Ints = np.where(own[found] == parents, self.places[is_element][found], self.places)
        last_child = self.places.copy()
        np.maximum.at(last_child, self.parent, self.places)
        self.end: Ints = roots(last_child) + 1

        self._element = np.cumsum(is_element) * is_element
        self._attributes = [_NOTHING, *[element.attributes or _NOTHING for element in elements]]
        self._read_looks(np.append(0, self.tag[is_element]))

    def _read_looks(self, tags: Ints) -> None:
        names, styled = list(self._tags), np.fromiter(map(bool, self._attributes), bool)
        values = (map(dict.get, filter(None, self._attributes), repeat(name), repeat("")) for name in ATTRIBUTES)
        known: dict[tuple[str | None, ...], int] = {(name, *[""] * len(ATTRIBUTES)): n for n, name in enumerate(names)}
        looks = tags.copy()
        looks[styled] = intern(zip([names[tag] for tag in tags[styled].tolist()], *values, strict=True), known)
        self.look: Ints = looks[self._element]
        self.classes = [key[1] or "" for key in known]
        """The `class` attribute of each look."""
        self._looks = np.frombuffer(b"".join(map(_packed_look, known)), np.int64).reshape(len(known), -1)

    def reveal(self, *, spans: bool) -> None:
        """Show the panels and tabs that a script would open. A hidden `span` is more often a sort key or the like."""
        self._looks = self._looks.copy()
        self._looks[self.look[~self.named(*UNSEEN, *["span"] * (not spans))], Look._fields.index("hidden")] = 0

    def named(self, *tags: str, among: Ints | slice = slice(None)) -> Flags:
        chosen = np.zeros(len(self._tags), bool)
        chosen[[self._tags[tag] for tag in tags if tag in self._tags]] = True
        return chosen.take(self.tag[among])

    def tag_names(self) -> list[str]:
        """Each node's tag. Those that the standard does not know share one."""
        return list(map(list(self._tags).__getitem__, self.tag.tolist()))

    def has(self, trait: str) -> Flags:
        """Whether each node has one of the traits of `Look`."""
        flags: Flags = (self._looks[:, Look._fields.index(trait)] > 0).take(self.look)
        return flags

    def attributes(self, nodes: Ints) -> list[dict[str, str | None]]:
        return [self._attributes[at] for at in self._element[nodes].tolist()]

    def spans(self, cells: Ints) -> Ints:
        """A row for the cells' `colspan`, and one for their `rowspan`."""
        spans, attributes = np.ones((len(MAX_SPANS), len(cells)), np.intp), self.attributes(cells)
        for row, name in zip(spans, MAX_SPANS, strict=True):
            if given := [at for at, each in enumerate(attributes) if name in each]:
                row[given] = [span_of(attributes[at][name], name) for at in given]
        return spans

    def nearest(self, flags: Flags) -> Ints:
        """The nearest flagged node that is or holds each node, or else its top node."""
        return roots(np.where(flags, self.places, self.parent))

    def count(self, flags: Flags, nodes: Ints) -> Ints:
        """How many flagged nodes each of some nodes holds."""
        before = np.cumsum(flags)
        counts: Ints = before[self.end[nodes] - 1] - before[nodes]
        return counts

    def inherited(self) -> tuple[Ints, Ints]:
        """Sums of the `INHERITED` traits over paths from the top, and the row of those sums for each node."""
        own = self._looks[:, -len(INHERITED) :]
        styled = (np.count_nonzero(own, axis=1) > 0)[self.look]
        nodes, opened = np.flatnonzero(styled), np.cumsum(styled)
        closed = np.cumsum(np.bincount(self.end[nodes], minlength=len(styled) + 1))[:-1]
        steps = np.zeros((2 * len(nodes) + 1, len(INHERITED)), np.int64)
        by_end = nodes[np.argsort(self.end[nodes])]
        steps[opened[nodes] + closed[nodes]] = own[self.look[nodes]]
        steps[opened[self.end[by_end] - 1] + np.arange(1, len(nodes) + 1)] = -own[self.look[by_end]]
        return np.cumsum(steps, axis=0), opened + closed
