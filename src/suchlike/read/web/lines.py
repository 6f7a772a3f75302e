"""A web page's text as lines of phrases, each with the role of its element."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from suchlike.read.web.content import Content
from suchlike.read.web.roles import Role, label_of
from suchlike.read.web.x import X


@dataclass(slots=True)
class Phrase:
    role: Role
    text: str
    touches: bool = False  # the phrase before it, with no space between


@dataclass(slots=True)
class Line:
    role: Role
    block: int
    opens_item: bool
    phrases: list[Phrase] = field(default_factory=list)


def find_lines(content: Content, roles: Mapping[int, Role], values: Mapping[int, list[tuple[str, str]]]) -> list[Line]:
    """`values` are the attributes to show, by node. They follow their block's text, and so never part its words."""
    lines: list[Line] = []
    waiting: list[Line] = []
    opened = list(accumulate(node in roles and roles[node].item for node in range(len(content.tags))))
    last, line = 0, None
    for node in sorted({*content.texts, *values}):
        block, opens = content.blocks[node], opened[node] > opened[last]
        if line is None or opens or block != line.block:
            lines += waiting
            waiting, line = [], None
        if node in values:
            holder = node
            while holder not in roles:
                holder = content.parents[holder]
            for name, value in values[node]:
                role = roles[holder].then(name)
                (waiting if line else lines).append(Line(role, node, opens, [Phrase(role, value)]))
                opens = False
        if node in content.texts:
            role, text, joint = roles[node], content.texts[node], content.joints[node]
            if line is None or joint == 2 or (X("OWN", 0) and joint and role.path != line.phrases[-1].role.path and content.has_words(node)):
                lines.append(line := Line(role if X("OWN", 0) else roles[block], block, opens))
            if line.phrases and line.phrases[-1].role.steps == role.steps:
                line.phrases[-1].text += " " * joint + text
            else:
                line.phrases.append(Phrase(role, text, bool(line.phrases) and not joint))
        last = node
    lines += waiting
    return lines
