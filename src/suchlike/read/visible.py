"""The text that a browser prints for each element."""

import re
from itertools import compress
from operator import itemgetter

import numpy as np

from suchlike.arrays import Ints
from suchlike.read.scripts import as_script
from suchlike.read.tree import TEXT, Tree

_SEPARATORS = np.array(["", " ", "\n"], object)
_UNPRINTED = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SPACES = re.compile(r"[^\S\u3000]+")  # the ideographic space is a character of full width, and does not collapse
_UNLABELLED_INPUTS = frozenset({"hidden", "password", "checkbox", "radio", "image", "file"})


class VisibleText:
    """All text in one string, in which each element's is a slice.

    What a hidden element holds is kept in a layer of its own, so that a table in a closed tab can still be read.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._hidden = tree.has("hidden")
        self.layer = tree.nearest(self._hidden)
        silent = tree.named("table", "thead", "tbody", "tfoot", "tr", "option", "optgroup")  # only space, or choices
        printing = np.flatnonzero(tree.named(TEXT, "input", "select") & ~silent[tree.parent])
        printing = printing[np.argsort(self.layer[printing], kind="stable")]
        raw = _raw_texts(tree, printing)
        pieces = list(map(" ".join, map(str.split, raw)))
        for at in np.flatnonzero(~np.fromiter(map(str.isascii, pieces), bool, len(pieces))).tolist():
            pieces[at] = _UNPRINTED.sub("", _SPACES.sub(" ", raw[at].strip()) if "\u3000" in raw[at] else pieces[at])
        if (preformatted := tree.has("preformatted")).any():
            for at in np.flatnonzero(preformatted[tree.nearest(preformatted)[printing]]).tolist():
                pieces[at] = raw[at].strip()
        lengths = np.fromiter(map(len, pieces), np.intp, len(pieces))
        kept = lengths > 0
        self.nodes: Ints = printing[kept]
        """The node of each piece of text."""
        self._keys = self.layer[self.nodes] * len(tree.nodes) + self.nodes

        flags = kept.tolist()
        raw = list(compress(raw, flags))
        leading, trailing = (np.fromiter(map(str.isspace, map(itemgetter(end), raw)), bool) for end in (0, -1))
        spaced = leading[1:] | trailing[:-1] | (np.diff(np.flatnonzero(kept)) > 1) | self._parted("box")
        separators = np.append(np.where(self._parted("block"), 2, spaced), 0)[: len(raw)]
        self.separators: Ints = separators
        """What follows each piece: 0 for nothing, 1 for a space, 2 for a new line."""
        parts = [""] * (2 * len(raw))
        parts[::2], parts[1::2] = compress(pieces, flags), _SEPARATORS.take(separators).tolist()
        self._text = "".join(parts)
        self._starts = np.append(0, np.cumsum(lengths[kept] + (separators > 0)))
        self._stops = np.append(0, self._starts[:-1] + lengths[kept])

    def _parted(self, trait: str) -> Ints:
        """Whether a visible element with this trait starts or ends between each piece and the next."""
        tree = self._tree
        elements = np.flatnonzero(tree.has(trait) & ~self._hidden)
        layers = self.layer[elements] * len(tree.nodes)
        parted = np.zeros(len(self.nodes) + 1, np.intp)
        parted[np.searchsorted(self._keys, np.append(layers + elements, layers + tree.end[elements]))] = 1
        return parted[1:-1]

    def pieces(self, elements: Ints, seen_from: Ints) -> tuple[Ints, Ints]:
        """The range of pieces that each element prints, for a reader who can see another element."""
        layers = self.layer[seen_from] * len(self._tree.nodes)
        return self._keys.searchsorted(layers + elements), self._keys.searchsorted(layers + self._tree.end[elements])

    def spell(self, firsts: Ints, stops: Ints) -> list[str]:
        text, starts = self._text, self._starts[firsts].tolist()
        return [text[start:stop] for start, stop in zip(starts, self._stops[stops].tolist(), strict=True)]


def _raw_texts(tree: Tree, nodes: Ints) -> list[str]:
    """What each text node and form control prints, before white space collapses."""
    raw: list[str] = [tree.nodes[at].text_content or "" for at in nodes.tolist()]
    parents = tree.parent[nodes]
    for tag in ("sup", "sub"):
        if (scripts := tree.named(tag)).any():
            for at in np.flatnonzero(scripts[parents] | scripts[tree.parent[parents]]).tolist():
                raw[at] = as_script(raw[at], raised=tag == "sup")
    for at in np.flatnonzero(tree.tag[nodes]).tolist():
        control = tree.nodes[nodes[at]]
        if control.tag == "select":
            option = control.css_first("option[selected]") or control.css_first("option")
            raw[at] = option.text() if option else ""
        elif ((attributes := control.attributes).get("type") or "").lower() in _UNLABELLED_INPUTS:
            raw[at] = "☑" * ("checked" in attributes)
        else:
            raw[at] = attributes.get("value") or ""
    return raw
