"""A web page's text as lines, each of one role."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from suchlike.read.web.content import NEW_LINE, Content
from suchlike.read.web.roles import Role, Roles
from suchlike.read.web.siblings import FEW, label_of

_AFFIX = 3  # characters: a currency sign, unit or cents in an element of their own belong to the text that they touch
_MAX_PHRASES = 12  # in a line, which keeps pages narrow


class Phrase(NamedTuple):
    role: Role
    text: str
    touches: bool = False  # the phrase before it, with no space between


class Line(NamedTuple):
    node: int  # of its first text
    item: int  # how many items have begun by then
    phrases: list[Phrase]

    @property
    def role(self) -> Role:
        return self.phrases[0].role

    @property
    def text(self) -> str:
        return "".join(" " * (not phrase.touches) + phrase.text for phrase in self.phrases).lstrip()


def find_lines(content: Content, roles: Roles, texts: dict[int, str], listed: Collection[int]) -> list[Line]:
    """Text of another role starts a line, so that its place does not depend on what an item has before it."""
    lines: list[Line] = []
    labels, label, block = _labels(content, roles, listed), "", -1
    parts: list[list[str]] = []
    for node, text, joint in _split(content, texts):
        role, item = roles.of[node], roles.opened[node]
        fresh = content.blocks[node] != block or item != lines[-1].item
        block = content.blocks[node]
        # A label holds for the lines under it, up to one that starts with an element of another kind.
        if fresh or (joint == NEW_LINE and role != roles.of[block] and parts[-1][-1] != label):
            label = ""
        label = labels.get(node, label)
        if label:
            role = roles.of[block].then(label * (1 + (text == label)))
        starts = fresh or joint == NEW_LINE or node in labels
        if not starts and role == lines[-1].phrases[-1].role:
            parts[-1] += " " * joint, text
            continue
        if not starts and content.has_words(node) and (before := parts[-1][-1]) != label:
            starts = bool(joint) or not _is_affix(before, text)
        if starts or len(lines[-1].phrases) >= _MAX_PHRASES:
            lines.append(Line(node, item, []))
        lines[-1].phrases.append(Phrase(role, text, not starts and not joint))
        parts.append([text])
    spelled = map("".join, parts)
    for line in lines:
        line.phrases[:] = [Phrase(role, next(spelled), touches) for role, _, touches in line.phrases]
    return lines


def _is_affix(one: str, other: str) -> bool:
    """Whether either is a sign, unit or decimals of the other, or a single letter such as an initial."""
    shortest = min(len(one), len(other))
    return shortest == 1 or (shortest <= _AFFIX and any(map(str.isdigit, one[-_AFFIX:] + other[:_AFFIX])))


def _split(content: Content, texts: dict[int, str]) -> Iterator[tuple[int, str, int]]:
    """Each text and what precedes it. Only preformatted text has lines within it."""
    for node, text in texts.items():
        joint = content.joints[node]
        for line in filter(None, map(str.strip, text.split("\n"))) if "\n" in text else (text,):
            yield node, line, joint
            joint = NEW_LINE


def _labels(content: Content, roles: Roles, listed: Collection[int]) -> dict[int, str]:
    """The texts that open with a label, in the kinds of block that hold several labelled values."""
    found: dict[Role, dict[int, str]] = defaultdict(dict)
    for node, text in content.texts.items():
        if (label := label_of(text)) and (label == text or content.joints[node] == NEW_LINE):
            found[roles.of[content.blocks[node]]][node] = label
    labels: dict[int, str] = {}
    for own in (own for role, own in found.items() if role.path not in listed):
        counts = Counter(own.values())
        kept = {node: label for node, label in own.items() if counts[label] >= FEW}
        if len(kept) > len({content.blocks[node] for node in kept}):
            labels |= kept
    return labels
