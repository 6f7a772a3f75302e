"""Telling the labels that have no colon from values, and giving each value its label."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import pairwise

import numpy as np

from suchlike.layout.graph import ALIGNED, LEADING_EM, Graph
from suchlike.records.proposing.cells import Seat
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.wording import COLONS, could_be_label, reads_like_label

_PREFIXED = re.compile(r"([^\W\d][^\d]*?)(?: [-–] | ?[=#] ?)(\S*\d\S*)")
_RECURRING = 0.7  # share of a slot's items whose text must recur, if it is a slot of labels
_LABEL_DROP_EM = 2.5  # from a label to a value under it


def find_labels(
    graph: Graph, items: list[Item], seat_of: Callable[[Item], Seat | None], owners: Mapping[int, Item]
) -> None:
    beside = {item: _beside(graph, item, owners) for item in items}
    under = {item: _under(graph, item, owners) for item in items}
    free = []
    for item in items:
        seat = seat_of(item)
        if (seat and seat.is_heading) or _before_colon(graph, item):
            item.is_label = True
        elif item.is_value and not item.label and not (seat and seat.heading):
            free.append(item)
    for alike in _by_slot(free).values():
        _strip_prefixes(alike)
    for item in list(_without_colon(graph, free, beside, under)):
        item.is_label = True
    for item in items:
        seat = seat_of(item)
        if item.is_label and (
            item.text.endswith(COLONS) or _before_colon(graph, item) or not (seat and seat.is_heading)
        ):
            value = beside[item]
            if not value or value.is_label or value.label:
                value = under[item] if item.text.endswith(COLONS) else None
            if value and value.is_value and not value.label:
                value.label = item.text


def with_hanging_lines(graph: Graph, items: list[Item], owners: Mapping[int, Item]) -> list[Item]:
    """The items, with each line that hangs under a value beside its label, and has no label itself, added to it."""
    joined = set()
    for item in items:
        lower = item
        while item.label and not graph.lines.starts[item.first] and (found := _under(graph, lower, owners)):
            flush = abs(graph.x0[found.first] - graph.x0[item.first]) < ALIGNED and found.style == item.style
            close = graph.drop(np.array([lower.last]), np.array([found.first]))[0] < LEADING_EM
            if not (flush and close) or found.label or found.is_label or found in joined:
                break
            item.stretches, item.text = item.stretches + found.stretches, f"{item.text} {found.text}"
            joined.add(lower := found)
    return [item for item in items if item not in joined]


def _by_slot(items: list[Item]) -> dict[Hashable, list[Item]]:
    by_slot = defaultdict(list)
    for item in items:
        by_slot[item.slot].append(item)
    return by_slot


def _strip_prefixes(alike: list[Item]) -> None:
    """Words that open nearly all of a slot's values, and end in a sign, are their label, as in `Beds - 35`."""
    found = [(item, match) for item in alike if (match := _PREFIXED.fullmatch(item.text))]
    if len(found) >= max(2, _RECURRING * len(alike)) and len({match[1] for _, match in found}) == 1:
        for item, match in found:
            item.label, item.text = match[1], match[2]


def _without_colon(
    graph: Graph, items: list[Item], beside: Mapping[Item, Item | None], under: Mapping[Item, Item | None]
) -> Iterator[Item]:
    by_slot = _by_slot(items)
    fixed = {item for alike in by_slot.values() for item in _fixed(alike)}
    in_line = Counter(graph.lines.of[item.first] for item in fixed)
    uses = Counter(item.text for item in items)
    for alike in by_slot.values():
        wordy = sum(reads_like_label(item.text) for item in alike) > len(alike) / 2
        for item in alike:
            value = beside[item]
            if value and value.is_value and not value.label and value not in fixed:
                lone = uses[item.text] == 1 and could_be_label(item.text) and not reads_like_label(value.text)
                is_label = (wordy or value.style != item.style) if item in fixed else wordy and lone
            elif item in fixed and (value := under[item]) and value not in fixed:
                in_row = in_line[graph.lines.of[item.first]] > 1
                is_label = reads_like_label(item.text) or (in_row and value.style != item.style)
            else:
                is_label = False
            if is_label:
                yield item


def _before_colon(graph: Graph, item: Item) -> bool:
    """Forms often line their colons up, far from the labels."""
    follows = item.last + 1 < len(graph) and not graph.lines.starts[item.last + 1]
    return follows and graph.words.spell(item.last + 1) in COLONS and could_be_label(item.text)


def _fixed(alike: list[Item]) -> list[Item]:
    """The items of a slot whose texts recur as labels do: always the same, or in turn. Categories come in runs."""
    uses = Counter(item.text for item in alike)
    recurring = [item for item in alike if uses[item.text] > 1 and could_be_label(item.text)]
    in_runs = len(uses) > 1 and sum(one.text == other.text for one, other in pairwise(alike)) > len(alike) / 10
    return recurring if len(recurring) >= _RECURRING * len(alike) and not in_runs else []


def _beside(graph: Graph, item: Item, owners: Mapping[int, Item]) -> Item | None:
    end = item.stretches[0][1]
    for word in range(end + 1, int(graph.lines.last[graph.lines.of[end]]) + 1):
        if (found := owners.get(word)) and found is not item:
            return found if found.first == word else None
    return None


def _under(graph: Graph, item: Item, owners: Mapping[int, Item]) -> Item | None:
    upper = np.array([item.last])
    lower = graph.below[upper]
    return owners.get(int(lower[0])) if graph.drop(upper, lower)[0] < _LABEL_DROP_EM else None
