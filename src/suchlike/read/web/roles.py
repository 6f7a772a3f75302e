"""The role of each node: what its path from the top says once the marks of single items are left out."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple
from zlib import crc32

from suchlike.read.view import View
from suchlike.read.web.content import NEW_LINE, Content
from suchlike.read.web.siblings import FEW, STEADY, columns, marks
from suchlike.read.web.variants import ENTRIES, kinds, parts_of

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_HIGHLIGHTS = ("em", "mark")
_CELLS = ("td", "th")
_HEADER_ROWS = 3  # among which a row of headings is sought
# Share of texts that have a usual element. Where a link is missing, its value is often there all the same.
_USUAL, _USUAL_LINK = 0.75, 0.98
_AMID = 0.1  # share of an inline role that stands amid words, above which it is part of running text


class Role(NamedTuple):
    path: int = 0  # a checksum of the steps from the top
    heading: int = 0  # the level of the heading that it is in, if any

    def then(self, step: str, heading: int = 0) -> "Role":
        return Role(crc32(step.encode(), self.path), heading or self.heading)


class Markup(NamedTuple):
    """An inline element that has the role of the text around it."""

    path: int  # of the role that it would have if it were parted from that
    usual: bool  # whether most such texts have one


class Roles:
    """Elements of one role are taken together, from the top down, so that all items speak for each."""

    def __init__(self, content: Content, view: View) -> None:
        self._content, self._view = content, view
        self.of = {0: Role()}
        self.markup: dict[int, Markup] = {}
        self.labelled: dict[int, int] = {}
        """The parent's role, for elements that are told from their like siblings by a label."""
        self.placed: dict[int, int] = {}
        """The same, for those that are told by their place or column."""
        self._replies: set[int] = set()
        self._items: set[int] = set()
        pending = [(Role(), [0])]
        while pending:
            pending += self._children(*pending.pop())
        if view.spaced:
            self._items.update(
                at for at in content.blank_lines() if self.of.get(content.blocks[at], Role()).path in view.spaced
            )
        self.opened = list(accumulate(node in self._items for node in range(len(content.tags))))
        """How many items have begun by each node. An item is an element that repeats within its parent."""

    def kind(self, text: int) -> Role:
        """Tells texts of one role apart by the element that they are directly in."""
        return self.of[text].then(" ".join(self._content.name(self._content.parents[text])))

    def _children(self, role: Role, parents: list[int]) -> Iterator[tuple[Role, list[int]]]:
        content = self._content
        children = [child for parent in parents for child in content.children.get(parent, ())]
        children = [child for child in children if child not in self._replies]
        self.of.update(dict.fromkeys(children, role))
        elements = [child for child in children if child not in content.texts]
        elements = _unwrapped(content, elements, len(parents))
        for tag, tagged in _by(elements, {node: content.tags[node] for node in elements}).items():
            named = self._columns(role, parents, tagged) if tag in _CELLS else kinds(content, tagged)
            for name, nodes in named.items():
                inline, path = content.blocks[nodes[0]] != nodes[0], role.then(f"{tag}.{name}").path
                if inline and path not in self._view.parted and _is_markup(content, nodes, parents):
                    least = _USUAL_LINK if tag == "a" else _USUAL
                    usual = len({content.parents[node] for node in nodes}) >= least * len(parents)
                    self.markup.update(dict.fromkeys(nodes, Markup(path, usual)))
                    self.of.update(dict.fromkeys(nodes, role))
                    yield role, nodes
                    continue
                told = {} if tag in _CELLS else self._marks(role, nodes)
                if tag == "table":
                    told = {node: told.get(node, "") + _header_width(content, node) for node in nodes}
                for mark, members in _by(nodes, told).items():
                    yield self._take(role.then(f"{tag}.{name}{mark}", _HEADINGS.get(tag, 0)), members)

    def _columns(self, role: Role, rows: list[int], cells: list[int]) -> dict[str, list[int]]:
        self.placed.update(dict.fromkeys(cells, role.path))
        return _by(cells, {} if role.path in self._view.listed else columns(self._content, rows))

    def _marks(self, role: Role, nodes: list[int]) -> dict[int, str]:
        told = {} if role.path in self._view.listed else marks(self._content, nodes)
        if any(mark.startswith("#") for mark in told.values()):
            self.placed.update(dict.fromkeys(nodes, role.path))
        else:
            self.labelled.update(dict.fromkeys(told, role.path))
        return told

    def _take(self, role: Role, members: list[int]) -> tuple[Role, list[int]]:
        content, nested = self._content, role.path in self._view.nested
        if nested:
            replies = {inner for member in members for inner in content.namesakes(member)}
            self._replies |= replies
            members = sorted({*members, *replies})
        self.of.update(dict.fromkeys(members, role))
        if nested or _are_items(content, members):
            self._items.update(members)
        return role, members


def _by(nodes: list[int], names: dict[int, str]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for node in nodes:
        groups.setdefault(names.get(node, ""), []).append(node)
    return groups


def _header_width(content: Content, table: int) -> str:
    """Tables without classes share a path, but one with a row of headings is like only those with as many."""
    groups = (group for group in content.children.get(table, ()) if content.tags[group] in ("thead", "tbody"))
    for row in islice((row for group in groups for row in content.children.get(group, ())), _HEADER_ROWS):
        tags = [content.tags[cell] for cell in content.children.get(row, ())]
        if tags.count("th") > max(len(tags) - 2, 1):
            return f"|{len(tags)}"
    return ""


def _are_items(content: Content, nodes: list[int]) -> bool:
    if len(nodes) == len({content.parents[node] for node in nodes}):
        return False
    return content.tags[nodes[0]] in ENTRIES or len(parts_of(content, [nodes[len(nodes) // 2]])) > 1


def _unwrapped(content: Content, elements: list[int], parents: int) -> list[int]:
    """A rare element that is put around one of a common kind, as around a promoted item, gives way to that."""

    def built(node: int) -> tuple[str, ...]:
        return tuple(content.tags[each] for each in (node, *content.children.get(node, [])[:2]))

    children, inner = content.children, dict[int, int]()
    wrappers = [each for each in elements if len(held := children.get(each, [])) == 1 and held[0] not in content.texts]
    # A kind says too little without a class, or without two children.
    for kind, telling in ((content.name, 2), (built, 3)):
        counts = Counter(map(kind, elements) if wrappers else ())
        for element in wrappers:
            if len(inside := kind(children[element][0])) == telling:
                own = counts[kind(element)]
                if counts[inside] > own and (parents < FEW or own < parents / 2 or counts[inside] > 2 * parents):
                    inner[element] = children[element][0]
    return [inner.get(element, element) for element in elements]


def _is_markup(content: Content, nodes: list[int], parents: list[int]) -> bool:
    """Whether inline elements only mark their parents' text, as a highlight or a link around a name does."""
    own, holders = set(nodes), {content.parents[node] for node in nodes}
    families = [content.children[parent] for parent in holders]
    tag, bare = content.tags[nodes[0]], not content.classes[nodes[0]]
    single, usual = len(nodes) == len(holders), len(holders) >= STEADY * len(parents)
    if any(content.has_words(child) for family in families for child in family):
        amid = sum(_amid_words(content, family, own) for family in families) / len(nodes)
        if single and usual and len(parents) >= FEW and not 0 < amid < STEADY:
            return False
        return amid > _AMID or tag in _HIGHLIGHTS or (tag == "a" and bare and not usual)
    leads = all(next(filter(content.opening, family), nodes[0]) in own for family in families)
    if bare and (tag in _HIGHLIGHTS or (single and leads)):
        return True
    others = (child for parent in parents if parent not in holders for child in content.children.get(parent, ()))
    return (bare or tag == "a") and single and any(map(content.has_words, others))


def _amid_words(content: Content, family: list[int], own: set[int]) -> int:
    return sum(
        content.joints[after] < NEW_LINE and not content.texts[before].endswith(":")
        for before, child, after in zip(family, family[1:], family[2:], strict=False)
        if child in own and content.has_words(before) and content.has_words(after)
    )
