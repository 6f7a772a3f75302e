"""Which differences of class are differences of kind, and which only mark an item as odd, new or promoted."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from suchlike.read.web.content import Content

_SAMPLE = 8  # elements of a variant whose insides are looked at
_SAMPLE_NODES = 60  # inside each, the outermost first
_ALIKE = 0.5  # share of parts in common; an item that lacks its optional fields keeps more
_SERIES = 3  # like elements; fewer may be alike by chance
_RIVALS = 24  # commonest kinds that a variant is compared with, which keeps the time linear
ENTRIES = frozenset({"li", "tr", "dt", "article"})  # tags that are made for the entries of lists


@dataclass
class Variant:
    """Elements of one tag and the same classes, whose parents have one role."""

    content: Content
    classes: tuple[str, ...]
    nodes: list[int] = field(default_factory=list)

    @cached_property
    def parents(self) -> set[int]:
        return set(map(self.content.parents.__getitem__, self.nodes))

    @property
    def repeats(self) -> bool:
        return len(self.nodes) > len(self.parents)

    @cached_property
    def parts(self) -> set[tuple[object, ...]]:
        return parts_of(self.content, self.nodes)


def parts_of(content: Content, nodes: list[int]) -> set[tuple[object, ...]]:
    """The kinds of element that hold the text of some elements."""
    parts: set[tuple[object, ...]] = set()
    for top in nodes[:: len(nodes) // _SAMPLE + 1]:
        inside = [top]
        for node in inside:
            children = content.children.get(node, [])[: _SAMPLE_NODES - len(inside)]
            inside += children
            if node != top and any(map(content.has_words, children)):
                cell = content.tags[node] == "td" and content.children[content.parents[node]].index(node)
                parts.add((content.tags[node], content.classes[node][:1] or cell))
    return parts


def alike(one: set[tuple[object, ...]], other: set[tuple[object, ...]]) -> bool:
    return len(one & other) >= max(2, _ALIKE * max(len(one), len(other)))


def kinds(content: Content, nodes: list[int]) -> dict[str, list[int]]:
    """Elements of one tag by kind. A kind is named by a class that all of it has, so that other pages agree."""
    variants: dict[tuple[str, ...], Variant] = {}
    serial = _serial(content, nodes)
    for node in nodes:
        classes = serial.get(node, content.classes[node])
        if classes not in variants:
            variants[classes] = Variant(content, classes)
        variants[classes].nodes.append(node)
    groups: list[list[Variant]] = []
    for variant in sorted(variants.values(), key=lambda each: (-len(each.nodes), len(each.classes))):
        if group := next((each for each in groups[:_RIVALS] if _belongs(variant, each)), None):
            group.append(variant)
        else:
            groups.append([variant])
    shared = [[name for name in group[0].classes if all(name in each.classes for each in group)] for group in groups]
    firsts = Counter(names[0] for names in shared if names)
    found: dict[str, list[int]] = {}
    for names, group in zip(shared, groups, strict=True):
        name = ".".join(names[:1] if names and firsts[names[0]] == 1 else names)
        found.setdefault(name, []).extend(node for variant in group for node in variant.nodes)
    return {name: sorted(members) for name, members in found.items()}


def _serial(content: Content, nodes: list[int]) -> dict[int, tuple[str, ...]]:
    """Where each of many like elements has a class of its own, such as a slug or a hash: their other classes."""
    counts = Counter(name for node in nodes for name in content.classes[node])
    single = [node for node in nodes if content.classes[node] and counts[content.classes[node][0]] == 1]
    if len(single) < max(_SERIES, _ALIKE * len(nodes)):
        return {}
    if len({content.parents[node] for node in nodes}) < len(nodes):
        middle = parts_of(content, [single[len(single) // 2]])
        single = [node for node in single if alike(parts_of(content, [node]), middle)]
    if len(single) < _SERIES:
        return {}
    return {node: tuple(name for name in content.classes[node] if counts[name] > 1) for node in single}


def _belongs(variant: Variant, group: list[Variant]) -> bool:
    main = group[0]
    own, theirs = set(variant.classes), set(main.classes)
    related = bool(own and theirs) and (own < theirs or theirs < own or _overlap(own, theirs) > _ALIKE)
    same_parts = variant.parts == main.parts
    if all(variant.parents.isdisjoint(each.parents) for each in group[:_RIVALS]):
        # Never side by side, so they may be two states of one field.
        paired = len(own & theirs) == 1 and max(len(own), len(theirs)) == 2
        return related or paired or alike(variant.parts, main.parts) or (same_parts and not (own and theirs))
    if main.content.tags[main.nodes[0]] == "a" and not theirs and main.repeats:
        # Among plain links, a class that few have tells of the target: it is missing, external or a redirect.
        return len(variant.parents) < _ALIKE * len(main.parents) or alike(variant.parts, main.parts)
    repeats = main.repeats or variant.repeats or len(group) > 1
    if alike(variant.parts, main.parts):
        return repeats or bool(own & theirs)
    listed = main.content.tags[main.nodes[0]] in ENTRIES
    shared = len(variant.parts & main.parts) >= max(1, _ALIKE * min(len(variant.parts), len(main.parts)))
    if repeats:
        return (related or listed) and (same_parts or shared)
    # The items of a page's only list may each have classes of their own.
    return listed and len(main.parents) == 1 and (same_parts or shared)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)
