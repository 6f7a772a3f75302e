"""The rows of the tables that the survey found, as records."""

from collections import defaultdict

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import Kind, Repeats
from suchlike.records.proposing.scan import Scan

_SURVEYED = 1.2  # the survey knows cells better than signatures do, so cards must explain this much more


def table_rows(scan: Scan) -> list[Kind]:
    """One for each family of tables."""
    families: dict[int, dict[tuple[int, int], list[Item]]] = defaultdict(lambda: defaultdict(list))
    columns = {}
    for item in scan.values:
        if seat := scan.seat(item):
            families[seat.family][seat.table, seat.row].append(item)
            columns[item] = seat.col
    found = []
    for rows in families.values():
        units = [sorted(row, key=columns.__getitem__) for row in rows.values() if len(row) > 1]
        if len(units) > 1:
            repeats = Repeats(scan, units, columns.__getitem__)
            found.append(Kind(_SURVEYED * repeats.promise, repeats))
    return found
