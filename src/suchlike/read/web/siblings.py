"""What tells apart siblings of one kind that are fields, not a list: their columns, labels or places."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from suchlike.arrays import spread
from suchlike.read.web.content import Content
from suchlike.read.web.variants import ENTRIES, alike, parts_of

FEW = 3  # parents, below which their likeness may be chance
STEADY = 0.9  # share of parents that makes a habit a rule
_LABEL = re.compile(r"[^\d:：]{1,30}[:：]")
_UNLIKE = 0.3  # overlap between the looks of two places; the entries of a list overlap by far more
_MAX_FIELDS = 40  # like siblings; more are a list
_SURELY_FIELDS = 6  # like siblings, if every item has as many


def label_of(text: str) -> str:
    found = _LABEL.match(text)
    return found[0] if found else ""


def marks(content: Content, nodes: list[int]) -> dict[int, str]:
    """A mark for each of some like elements that needs one."""
    families = [list(family) for _, family in groupby(nodes, content.parents.__getitem__)]
    if len(families) == len(nodes):
        return {}
    if len(families) < FEW:
        families = _runs(content, nodes)
    if len(families) < FEW:
        return {}
    if len(parts_of(content, nodes)) <= 2 and (labels := _labels(content, nodes, len(families))):
        return labels
    longest = max(families, key=len)
    if len(longest) > _MAX_FIELDS or any(
        alike(parts_of(content, [one]), parts_of(content, [other])) for one, other in pairwise(longest)
    ):
        return {}
    if labels := _labels(content, nodes, len(families)):
        return labels
    count, steady = Counter(map(len, families)).most_common(1)[0]
    fixed = _distinct_places(content, families)
    # Lists of one length, as in a chart for each week, are still lists.
    listed = content.tags[nodes[0]] in ENTRIES or count > _SURELY_FIELDS
    varied = 2 * sum(_differs(content, families, place) for place in range(count - 1)) >= count - 1
    if count > 1 and steady >= STEADY * len(families) and (varied or not listed):
        fixed = count
    return {
        node: f"#{min(place, fixed)}" for family in families for place, node in enumerate(family) if place and fixed
    }


def _runs(content: Content, nodes: list[int]) -> list[list[int]]:
    """Where items have no element of their own, their like parts come in runs between the others."""
    own = set(nodes)
    parents = dict.fromkeys(map(content.parents.__getitem__, nodes))
    return [
        list(run) for parent in parents for kept, run in groupby(content.children[parent], own.__contains__) if kept
    ]


def _distinct_places(content: Content, families: list[list[int]]) -> int:
    """How many of the first places hold something unlike what follows them."""
    return next(place for place in range(_MAX_FIELDS) if not _differs(content, families, place))


def _differs(content: Content, families: list[list[int]], place: int) -> bool:
    """Whether a place holds something unlike the next."""

    def look(node: int) -> tuple[object, ...]:
        text = content.opening(node)
        inside = content.children.get(node, [node])[0]
        return content.tags[inside], text[:1].isdigit(), text[:1].isalpha(), text[-1:].isdigit(), text.endswith(".")

    longer = [family for family in families if len(family) > place + 1]
    here, following = (Counter(look(family[at]) for family in longer) for at in (place, place + 1))
    return len(longer) >= FEW and (here & following).total() <= _UNLIKE * len(longer)


def _labels(content: Content, nodes: list[int], families: int) -> dict[int, str]:
    """Each element's label, if labels recur from one family to the next but not within one."""
    terms = {}
    for parent in {content.parents[node] for node in nodes} if content.tags[nodes[0]] == "dd" else ():
        term = ""
        for child in content.children[parent]:
            terms[child] = term = content.opening(child) if content.tags[child] == "dt" else term
    labels = {}
    for node in nodes:
        opening = content.opening(node)
        paired = content.tags[node] == "dt" or (content.tags[node] == "tr" and len(content.children[node]) == 2)
        if label := label_of(opening) or terms.get(node) or opening * paired:
            labels[node] = label
    counts = Counter(labels.values())
    labels = {node: label for node, label in labels.items() if counts[label] > 1}
    return labels if len(labels) >= len(nodes) / 2 and families / 2 <= max(counts.values()) <= families else {}


def columns(content: Content, rows: list[int]) -> dict[int, str]:
    """Each cell's column, counting empty cells and those that reach down from earlier rows."""
    tree, found = content.tree, {}
    owner, inside = spread(np.array(rows), tree.end[rows])
    cells = inside[(tree.parent[inside] == np.take(rows, owner)) & tree.named("td", "th", among=inside)]
    numbers, taken = {row: number for number, row in enumerate(rows)}, dict[int, int]()
    row = column = 0
    for cell, across, down in zip(cells.tolist(), *tree.spans(cells).tolist(), strict=True):
        if content.parents[cell] != row:
            if content.parents[content.parents[cell]] != content.parents[row]:
                taken.clear()
            row, column = content.parents[cell], 0
        while taken and taken.get(column, 0) > numbers[row]:
            column += 1
        found[cell] = _column_name(column, across > 1)
        if down > 1:
            taken.update(dict.fromkeys(range(column, column + across), numbers[row] + down))
        column += across
    return found


@lru_cache(maxsize=1024)
def _column_name(column: int, spanning: bool) -> str:
    return f"{column}{'+' * spanning}"
