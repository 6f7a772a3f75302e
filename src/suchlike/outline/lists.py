"""Items into nested lists."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from suchlike.outline.block import Block
from suchlike.outline.element import Element
from suchlike.outline.markers import ORDINAL
from suchlike.outline.paragraphs import INDENT_EM

_DEEPEST = 9  # as in Word
_KINDS = ((re.compile(r"\d+"), "1"), (re.compile(r"[a-z]+"), "a"), (re.compile(r"[A-Z]+"), "A"))


class _Open(NamedTuple):
    """A list that may go on, and its last item."""

    element: Element
    item: Block


def nested(pairs: Iterable[tuple[Block, Element]]) -> list[Element]:
    """Footnotes and figures that fall inside a list come after it."""
    elements: list[Element] = []
    lists: list[_Open] = []
    for block, element in pairs:
        if block.type in ("item", "contents"):
            _add_item(block, element, lists, elements)
            continue
        if block.type in ("footnote", "figure"):
            elements.append(element)
            continue
        while lists and not _hangs_under(block, lists[-1].item):
            lists.pop()
        (lists[-1].element.children[-1].children if lists else elements).append(element)
    return elements


def _add_item(block: Block, element: Element, lists: list[_Open], elements: list[Element]) -> None:
    depth = min(_depth(block, lists), _DEEPEST)
    del lists[depth + 1 :]
    if depth < len(lists) and _kind(lists[depth].item) == _kind(block):
        holder = lists.pop().element
    else:
        del lists[depth:]
        holder = Element("contents" if block.type == "contents" else "list", [])
        (lists[-1].element.children[-1].children if lists else elements).append(holder)
    element.type, element.marker = "item", block.marker.strip() if ORDINAL.match(block.marker + "x") else ""
    holder.children.append(element)
    lists.append(_Open(holder, block))
    for each in lists:
        _cover(each.element, element)


def _depth(block: Block, lists: list[_Open]) -> int:
    """By indentation within a column, and by the kind of marker across columns."""
    if not lists or block.type != lists[0].item.type:
        return 0
    step, kind = INDENT_EM * block.style.size, _kind(block)
    alike = [at for at, each in enumerate(lists) if _kind(each.item) == kind]
    # Numbers may be set flush right, so the starts of their texts count too.
    for at in reversed(alike):
        one, other = lists[at].item.lines[0], block.lines[0]
        if abs(one.x0 - other.x0) < step or (block.marker and abs(one.second_x - other.second_x) < step):
            return at
    last = lists[-1].item
    if not (last.rest[-1] if last.rest else last).stands_over(block) or last.rest:
        return alike[-1] if alike else len(lists)
    depth = sum(each.item.lines[0].x0 < block.lines[0].x0 - step for each in lists)
    level = depth < len(lists) and lists[depth].item.lines[0].x0 < block.lines[0].x0 + step
    return len(lists) if level and not alike and last.text.endswith(":") else depth


def _kind(block: Block) -> str:
    kind = block.marker.strip()
    for pattern, name in _KINDS:
        kind = pattern.sub(name, kind)
    return block.type + kind


def _hangs_under(block: Block, item: Block) -> bool:
    """Whether it is a further paragraph of the item."""
    if block.type not in ("paragraph", "code") or item.type != "item" or block.page > item.page + 1:
        return False
    first, step = item.lines[0], INDENT_EM * item.style.size
    text_x = first.second_x if item.marker else first.x0
    hanging = first.tabbed or first.bulleted or item.lines[-1].x0 > first.x0 + step
    return hanging and abs(block.x0 - text_x) < step


def _cover(holder: Element, item: Element) -> None:
    """Grow a list's boxes to hold an item's."""
    for box in item.boxes:
        last = holder.boxes[-1] if holder.boxes else None
        if last and last[0] == box[0] and box[1] < last[3] and last[1] < box[3]:
            holder.boxes[-1] = (
                box[0],
                min(last[1], box[1]),
                min(last[2], box[2]),
                max(last[3], box[3]),
                max(last[4], box[4]),
            )
        else:
            holder.boxes.append(box)
