"""Page columns that show only in their labels: cards side by side print the same label on one line."""

from collections import Counter, defaultdict

from suchlike.layout.columns import MAX_COLUMNS, Columns
from suchlike.layout.graph import Graph
from suchlike.records.proposing.item import Item

_SHARE = 0.3  # of all labelled values that must stand abreast at the same distances
_GUTTER = 3.0  # points left of a column's text


def columns_of_labels(graph: Graph, items: list[Item]) -> Columns | None:
    places = defaultdict(list)
    for item in items:
        if item.label:
            places[graph.lines.of[item.first], item.label].append(float(graph.x0[item.first]))
    spacings = Counter(tuple(round(x - xs[0]) for x in xs[1:]) for xs in places.values() if 1 < len(xs) <= MAX_COLUMNS)
    for offsets, count in spacings.most_common(1):
        if count > 1 and count >= _SHARE * len(places):
            left = min(float(graph.x0[graph.lines.first[line]]) for line, _ in places) - _GUTTER
            return Columns(tuple(left + each for each in offsets), tuple(map(float, offsets)))
    return None
