"""Where an example shows that roles are too fine or too coarse. Each rule gives the roles for one part of a view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from suchlike.read.web.content import Content
from suchlike.read.web.setting import Setting
from suchlike.read.web.siblings import label_of
from suchlike.read.web.sources import Source
from suchlike.read.web.text import Span, squeezed

_PLAIN = 3  # steps in the build of a cell with only text, which says nothing about its likeness to another


class Placed:
    """One example, and where its values are."""

    def __init__(self, setting: Setting, values: Sequence[str], sources: list[Source]) -> None:
        self.content, self.roles, self.lines = setting.content, setting.roles, setting.text.lines
        self.nodes = sorted(each.node for each in sources)
        self.spans = [each.what for each in sources if isinstance(each.what, Span)]
        self._typed = {squeezed(value).rstrip(":") for value in values}

    def is_typed(self, text: str) -> bool:
        return squeezed(text).rstrip(":") in self._typed

    def holders(self) -> Iterator[int]:
        """The elements that hold the last two values, the innermost first."""
        if len(self.nodes) > 1:
            yield from (node for node in self.content.ancestors(self.nodes[-1]) if node <= self.nodes[-2])


def nested(example: Placed) -> Iterator[int]:
    """An item that is built like one around it or within it is of one kind with those."""
    content, roles = example.content, example.roles.of
    if not (item := next((node for node in example.holders() if content.classes[node]), 0)):
        return
    top = min((node for node in content.ancestors(item) if content.name(node) == content.name(item)), default=item)
    if top in roles and _lead(content, top) == _lead(content, item):
        peers = (node for node in content.children if roles.get(node) == roles[top])
        inner = (each for peer in peers for each in content.namesakes(peer)[:1])
        if any(_lead(content, each) == _lead(content, top) for each in inner):
            yield roles[top].path


def listed(example: Placed) -> Iterator[int]:
    """What is typed is no label, even if it recurs as one does. A cell that holds a whole record is no column."""
    content, roles = example.content, example.roles
    for line in (example.lines[span.first] for span in example.spans):
        if example.is_typed(label_of(line.text)):
            yield roles.of.get(content.blocks[line.node], line.role).path
        for node in filter(roles.labelled.__contains__, content.ancestors(line.node)):
            if example.is_typed(content.opening(node)):
                yield roles.labelled[node]
    if cell := next(filter(roles.placed.__contains__, example.holders()), 0):
        row, build = content.parents[cell], _build(content, cell)
        alone = not any(row < node < cell for node in example.nodes)
        if alone and len(build) > _PLAIN and sum(_build(content, each) == build for each in content.children[row]) > 1:
            yield roles.placed[cell]


def parted(example: Placed) -> Iterator[int]:
    """The inline elements that hold exactly a value, if that is part of a line or has the role of another value."""
    content, lines, markup = example.content, example.lines, example.roles.markup
    users = Counter(lines[span.first].role for span in example.spans)
    for span in example.spans:
        whole, crowded = span.opens and span.closes, users[lines[span.first].role] > 1
        stop = lines[span.last + 1].node if span.last + 1 < len(lines) else len(content.tags)
        for node in filter(markup.__contains__, range(content.parents[lines[span.first].node], stop)):
            telling = (markup[node].usual and (crowded or not whole)) or (crowded and content.tags[node] != "a")
            if telling and example.is_typed(content.text(node)):
                yield markup[node].path


def spaced(example: Placed) -> Iterator[int]:
    """Several values on lines of one role in one block, and no blank line among them: such a line ends an item."""
    lines = sorted((example.lines[span.first] for span in example.spans), key=lambda line: line.node)
    blocks, roles = example.content.blocks, example.roles.of
    for one, other in pairwise(lines):
        if one.role == other.role and one.node != other.node and (block := blocks[one.node]) == blocks[other.node]:
            last = max(example.lines[span.last].node for span in example.spans)
            blanks = [at for at in example.content.blank_lines() if roles.get(blocks[at]) == roles.get(block)]
            if blanks and block in roles and not any(lines[0].node < at <= last for at in blanks):
                yield roles[block].path


def _build(content: Content, node: int) -> list[tuple[str, ...]]:
    """The kinds of element in one, down to its first text and beside that."""
    return [*_lead(content, node), *map(content.name, content.children.get(node, [])[:2])]


def _lead(content: Content, node: int) -> list[tuple[str, ...]]:
    """The way from an element down to the first thing in it."""
    way = []
    while inside := content.children.get(node):
        way.append(content.name(node := inside[0]))
    return way
