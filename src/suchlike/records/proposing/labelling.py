"""Telling the labels that have no colon from values, and giving each value its label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from suchlike.layout.graph import Graph
from suchlike.records.proposing.cells import Seat
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.wording import COLONS, could_be_label, reads_like_label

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


def _without_colon(
    graph: Graph, items: list[Item], beside: Mapping[Item, Item | None], under: Mapping[Item, Item | None]
) -> Iterator[Item]:
    by_slot = defaultdict(list)
    for item in items:
        by_slot[item.slot].append(item)
    fixed = {item for alike in by_slot.values() for item in _fixed(alike)}
    in_line = Counter(graph.lines.of[item.first] for item in fixed)
    uses = Counter(item.text for item in items)
    for alike in by_slot.values():
        wordy = sum(reads_like_label(item.text) for item in alike) > len(alike) / 2
        for item in alike:
            value = beside[item]
            if value and value.is_value and not value.label and value not in fixed:
                if (item in fixed and (wordy or value.style != item.style)) or (uses[item.text] == 1 and wordy and could_be_label(item.text) and not reads_like_label(value.text)):
                    yield item
            elif item in fixed and (value := under[item]) and value not in fixed:
                if reads_like_label(item.text) or (
                    in_line[graph.lines.of[item.first]] > 1 and value.style != item.style
                ):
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
    word = graph.below[[item.last]]
    return owners.get(int(word[0])) if graph.drop(word * 0 + item.last, word)[0] < _LABEL_DROP_EM else None
