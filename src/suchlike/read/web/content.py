"""The part of a web page's tree that a reader can see."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from selectolax.lexbor import LexborNode

from suchlike.arrays import Ints
from suchlike.read.tree import TEXT, Tree, nodes_in
from suchlike.read.visible import VisibleText

NEW_LINE = 2  # of the joints between texts
_NUMBERING = re.compile(r"(?<![a-z\d])\d+(?![a-z\d])|(?<=[a-z]{3})\d+$")
_WORD = re.compile(r"\w")


class Content:
    """Nodes are numbered in document order, and the body is node 0."""

    def __init__(self, body: LexborNode, *, revealed: bool, unfolded: bool) -> None:
        self.tree = tree = Tree(nodes_in(body))
        if revealed:
            tree.reveal(spans=unfolded)
        visible = VisibleText(tree)
        self.seen = visible.layer == 0
        pieces = np.arange(np.count_nonzero(self.seen[visible.nodes]))
        nodes: list[int] = visible.nodes[pieces].tolist()
        self.texts = dict(zip(nodes, visible.spell(pieces, pieces + 1), strict=True))
        """What each node prints, if it prints anything by itself."""
        self.joints: dict[int, int] = dict(zip(nodes, [NEW_LINE, *visible.separators.tolist()], strict=False))
        """What precedes each of those: 0 for nothing, 1 for a space, or `NEW_LINE`."""
        if tree.has("preformatted").any():
            self._break_lines(nodes)
        self.tags = tree.tag_names()
        self.parents: list[int] = tree.parent.tolist()
        self._printing = np.zeros(len(self.tags), bool)
        self._printing[nodes] = True
        blocks = tree.has("block") | tree.named("td", "th")
        self.blocks: list[int] = tree.nearest(blocks).tolist()
        """The block or table cell that each node is, or is in."""
        names = [_names(classes) for classes in tree.classes]
        self.classes = list(map(names.__getitem__, tree.look.tolist()))

    def _break_lines(self, nodes: list[int]) -> None:
        """Preformatted text also starts a line after a line feed between two texts."""
        tree = self.tree
        preformatted = tree.has("preformatted")
        texts = np.flatnonzero(preformatted[tree.nearest(preformatted)] & tree.named(TEXT) & self.seen)
        for node in texts.tolist():
            raw, at = tree.nodes[node].text_content or "", bisect_left(nodes, node)
            for after, space in enumerate((raw.removesuffix(raw.lstrip()), raw.removeprefix(raw.rstrip()))):
                if "\n" in space and (following := at + (after and node in self.texts)) < len(nodes):
                    self.joints[nodes[following]] = NEW_LINE

    @cached_property
    def children(self) -> dict[int, list[int]]:
        """The children that print something, or are links or pictures."""
        tree = self.tree
        marked = (self._printing | tree.named("img", "a")) & self.seen
        children: dict[int, list[int]] = {}
        for node in np.flatnonzero(marked | (tree.count(marked, tree.places) > 0)).tolist():
            if node:
                children.setdefault(self.parents[node], []).append(node)
        return children

    def has_words(self, node: int) -> bool:
        return bool(_WORD.search(self.texts.get(node, "")))

    def opening(self, node: int) -> str:
        """The first text in a node."""
        at = self._pieces.searchsorted(node)
        inside = at < len(self._pieces) and self._pieces[at] < self.tree.end[node]
        return self.texts[int(self._pieces[at])] if inside else ""

    def blank_lines(self) -> list[int]:
        """The texts that follow two line breaks, or a rule."""
        breaks = np.cumsum((self.tree.named("br") + 2 * self.tree.named("hr")) * self.seen)
        return list(self._pieces[np.diff(breaks[self._pieces], prepend=0) > 1].tolist())

    def namesakes(self, node: int) -> list[int]:
        """The elements in one that have its tag and first class."""
        inside = range(node + 1, self.tree.end[node])
        return [each for each in inside if self.name(each) == self.name(node) and each in self.children]

    def name(self, node: int) -> tuple[str, ...]:
        return self.tags[node], *self.classes[node][:1]

    def ancestors(self, node: int) -> Iterator[int]:
        """The nearest first, short of the body."""
        while node := self.parents[node]:
            yield node

    def text(self, node: int) -> str:
        """All the text in a node, without regard to spaces."""
        return "".join(self.texts.get(each, "") for each in range(node, self.tree.end[node]))

    def texts_between(self, start: int, stop: int) -> int:
        return int(self._pieces.searchsorted(stop) - self._pieces.searchsorted(start))

    @cached_property
    def _pieces(self) -> Ints:
        return np.flatnonzero(self._printing)


def _names(classes: str) -> tuple[str, ...]:
    """Without the numbers that tell one item from the next, as in `post-17`."""
    return tuple(dict.fromkeys(filter(None, (_NUMBERING.sub("", name) for name in classes.lower().split()))))
