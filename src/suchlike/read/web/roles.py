"""The role of each node: what its path from the top says once the marks of single items are left out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from zlib import crc32

from suchlike.read.web.content import Content
from suchlike.read.web.variants import alike, kinds, parts_of
from suchlike.read.web.x import X

_MARKUP = frozenset({"a", "b", "strong", "i", "em", "u", "mark", "font", "span", "abbr", "code", "sup", "sub", "nobr"})
_LABEL = re.compile(r"[^\d:：]{1,30}[:：]")
_AMID = 0.1  # share of an inline role that stands amid words, above which it is part of running text
_STEADY = 0.9  # share of parents with the same number of like children, above which each place is a field
_FEW = 3  # parents, below which their likeness may be chance
_MAX_SPAN = 1000  # columns or rows of one cell, as in browsers


@dataclass(frozen=True, slots=True)
class Role:
    path: int = 0  # a checksum of the steps from the top, without those of mere markup
    steps: tuple[str, ...] = ()  # the last few
    heading: int = 0  # the level of the heading that it is in, if any
    item: bool = False  # repeats within its parent, and has several parts

    def then(self, step: str, *, moves: bool = True) -> "Role":
        path = crc32(step.encode(), self.path) if moves else self.path
        return Role(path, (*self.steps, step)[-X("TAIL", 3) :], self.heading)


def find_roles(content: Content) -> dict[int, Role]:
    """Elements of one role are taken together, so that all items speak for each."""
    roles = {0: Role()}
    pending = [(roles[0], [0])]
    while pending:
        role, parents = pending.pop()
        for own, nodes in _children(content, role, parents, roles):
            roles.update(dict.fromkeys(nodes, own))
            pending.append((own, nodes))
    return roles


def label_of(text: str) -> str:
    found = _LABEL.match(text)
    return found[0] if found else ""


def _children(
    content: Content, role: Role, parents: list[int], roles: dict[int, Role]
) -> Iterator[tuple[Role, list[int]]]:
    inner = replace(role, item=False)
    children = [child for parent in parents for child in content.children.get(parent, ())]
    roles.update((child, inner) for child in children if child in content.texts)
    children = [child for child in children if child not in content.texts]
    wrappers = _wrappers(content, children)
    roles.update(dict.fromkeys(wrappers, inner))
    by_tag: dict[str, list[int]] = {}
    for child in children:
        child = wrappers.get(child, child)
        by_tag.setdefault(content.tags[child], []).append(child)
    columns = _columns(content, parents) if "td" in by_tag or "th" in by_tag else {}
    for tag, tagged in by_tag.items():
        for name, nodes in (_by(tagged, columns) if tag in ("td", "th") else kinds(content, tagged)).items():
            if content.blocks[nodes[0]] != nodes[0] and _is_markup(content, nodes, parents):
                yield inner, nodes
                continue
            for mark, members in _by(nodes, _marks(content, nodes) if tag not in ("td", "th") else {}).items():
                own = role.then(f"{tag}.{name}{mark}", moves=bool(name or mark) or tag not in _MARKUP)
                repeats = len(members) > len({content.parents[node] for node in members})
                heading = int(tag[1]) if re.fullmatch("h[1-6]", tag) else role.heading
                item = repeats and (tag in ("tr", "li") or len(parts_of(content, members)) > 1)
                yield replace(own, heading=heading, item=item), members


def _by(nodes: list[int], names: dict[int, str]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for node in nodes:
        groups.setdefault(names.get(node, ""), []).append(node)
    return groups


def _wrappers(content: Content, children: list[int]) -> dict[int, int]:
    """Rare elements that are put around one of a commoner kind, as around a promoted item, with what they hold."""

    def kind(node: int) -> tuple[object, ...]:
        return content.tags[node], content.classes[node][:1]

    counts, wrappers = Counter(map(kind, children)), {}
    for child in children:
        inside = content.children.get(child, [])
        if len(inside) == 1 and counts[kind(inside[0])] > counts[kind(child)]:
            if content.classes[inside[0]] or content.tags[inside[0]] not in ("div", "span"):
                wrappers[child] = inside[0]
    return wrappers


def _is_markup(content: Content, nodes: list[int], parents: list[int]) -> bool:
    """Whether inline elements only mark words of their parents' text, as a highlight or an optional link does."""
    own, amid, beside = set(nodes), 0, 0
    holders = {content.parents[node] for node in nodes}
    for parent in holders:
        children = content.children[parent]
        words = [at for at, child in enumerate(children) if content.has_words(child)]
        beside += bool(words)
        for at, child in enumerate(children[1:-1], 1):
            if child in own and content.has_words(children[at - 1]) and content.has_words(after := children[at + 1]):
                amid += content.joints[after] < 2 and not content.texts[children[at - 1]].endswith(":")
    regular = len(nodes) == len(holders) >= _STEADY * len(parents) and len(parents) >= _FEW
    if beside:
        return amid > _AMID * len(nodes) and not (regular and amid >= _STEADY * len(nodes))
    plain = (child for parent in parents if parent not in holders for child in content.children.get(parent, ()))
    bare = content.tags[nodes[0]] == "a" or not content.classes[nodes[0]]
    return bare and len(nodes) == len(holders) and any(map(content.has_words, plain))


def _marks(content: Content, nodes: list[int]) -> dict[int, str]:
    """What tells like siblings apart, if they are fields and not a list: their labels, or else their places."""
    families = [list(family) for _, family in groupby(nodes, content.parents.__getitem__)]
    if len(families) < _FEW or len(families) == len(nodes):
        return {}
    count, steady = Counter(map(len, families)).most_common(1)[0]
    longest = max(families, key=len)
    if any(alike(*(parts_of(content, [node]) for node in pair)) for pair in zip(longest[:3], longest[1:], strict=False)):
        if len(parts_of(content, nodes)) > 2 or not _labels(content, nodes, len(families)):
            return {}
    if labels := _labels(content, nodes, len(families)):
        return labels
    if steady >= _STEADY * len(families) and count > 1:
        return {node: f"#{place}" for family in families for place, node in enumerate(family) if place}
    return {}


def _labels(content: Content, nodes: list[int], families: int) -> dict[int, str]:
    """Each element's label, if labels recur from one parent to the next but not within one."""
    before = {}
    for parent in {content.parents[node] for node in nodes}:
        term = None
        for child in content.children[parent]:
            term = child if content.tags[child] == "dt" else term
            before[child] = term
    labels = {}
    for node in nodes:
        if (term := before[node]) is not None:
            labels[node] = content.opening(term)
        elif label := label_of(opening := content.opening(node)):
            labels[node] = label
        elif content.tags[node] == "tr" and len(content.children[node]) == 2:
            labels[node] = opening
    counts = Counter(labels.values())
    if not counts or not families / 2 <= max(counts.values()) <= families:
        return {}
    return {node: label for node, label in labels.items() if counts[label] > 1}


def _columns(content: Content, rows: list[int]) -> dict[int, str]:
    """Each cell's column, counting empty cells and those that reach down from earlier rows."""
    tree, columns = content.tree, {}
    taken: dict[int, int] = {}
    for number, row in enumerate(rows):
        if number and content.parents[row] != content.parents[rows[number - 1]]:
            taken.clear()
        column, cell = 0, row + 1
        while cell < tree.end[row]:
            if content.tags[cell] in ("td", "th"):
                while taken.get(column, 0) > number:
                    column += 1
                attributes = tree.nodes[cell].attributes
                across, down = (_span(attributes.get(name)) for name in ("colspan", "rowspan"))
                columns[cell] = f"{column}{'+' * (across > 1)}"
                if down > 1:
                    taken.update(dict.fromkeys(range(column, column + across), number + down))
                column += across
            cell = int(tree.end[cell])
    return columns


def _span(value: str | None) -> int:
    return min(int(value), _MAX_SPAN) or 1 if value and value.isdecimal() and len(value) < 9 else 1
