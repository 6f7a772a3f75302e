"""Records and near misses as coloured marks to put on their text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from suchlike.common import Place
from suchlike.escaping import escaped
from suchlike.records.doubts.explaining import Edit, NearMiss
from suchlike.records.results import Record, Records

Owners = dict[int, Record]  # by their numbers, from 1
_LAYERS = ("matches", "misses", "unclaimed")
_GOLDEN_ANGLE = 137.5  # degrees of hue from field to field, so that neighbours differ however many there are


class Mark(NamedTuple):
    box: Place
    layer: str
    doubted: bool
    attributes: str


def legend(fields: list[str]) -> str:
    return "".join(f'<li style="--hue:{_hue(index)}">{escaped(name)}</li>' for index, name in enumerate(fields))


def marks(records: Records | None, pages: list[int]) -> dict[int, list[Mark]]:
    """For each page, a mark for each line of each value, and for each near miss."""
    found: dict[int, list[Mark]] = {page: [] for page in pages}
    if records is not None:
        for mark in (*_of_values(records, set(pages)), *map(_of_miss, records.near_misses)):
            found.get(mark.box[0], []).append(mark)
    return found


def rectangles(marked: list[Mark]) -> str:
    """As SVG, with a group for each layer."""
    groups = {layer: "".join(_rectangle(mark) for mark in marked if mark.layer == layer) for layer in _LAYERS}
    return "".join(f'<g class="{layer}">{shapes}</g>' for layer, shapes in groups.items())


def changes_of(edit: Edit) -> list[str]:
    return ["deleted"] if edit.deleted else edit.changes


def runner_up_of(edit: Edit) -> str:
    return "" if edit.runner_up is None else f"{edit.runner_up or 'no value'} (cost {edit.runner_up_cost})"


def _rectangle(mark: Mark) -> str:
    _, x0, top, x1, bottom = mark.box
    size = f'width="{x1 - x0:.1f}" height="{bottom - top:.1f}"'
    return f'<rect x="{x0}" y="{top}" {size} class="{"doubted" * mark.doubted}" {mark.attributes}/>'


def _of_values(records: Records, pages: set[int]) -> Iterator[Mark]:
    """Context is marked once, for all its records."""
    found: dict[tuple[str, Place], Owners] = {}
    last = max(pages, default=0)
    for number, record in enumerate(records, 1):
        places = [(name, box) for name, boxes in record.places.items() for box in boxes]
        if all(box[0] > last for _, box in places):
            break
        for name, box in places:
            if box[0] in pages:
                found.setdefault((name, box), {})[number] = record
    return (_of_value(*place, owners) for place, owners in found.items())


def _of_value(name: str, box: Place, owners: Owners) -> Mark:
    number, record = next(iter(owners.items()))
    if len(owners) > 1:
        doubted, details = False, [f"Shared by {len(owners):,} records, from record {number:,}"]
    else:
        edit = next(each for each in record.edits if each.field == name)
        details = [f"Record {number:,}, cost {record.cost}, of which this field {edit.cost}"]
        details += [f"Edit: {change}" for change in edit.changes]
        details += [f"Runner-up: {runner_up_of(edit)}"] * (edit.runner_up is not None)
        details += [f"Doubt: {doubt}" for doubt in record.doubts] or ["No doubts"]
        doubted = bool(record.doubts)
    own = f'style="--hue:{_hue(list(record).index(name))}" data-records="{" ".join(map(str, owners))}"'
    return Mark(box, "matches", doubted, f"{own} {_tip([f'{name}: {record[name]}', *details])}")


def _of_miss(miss: NearMiss) -> Mark:
    layer, title = ("unclaimed", "Unclaimed text") if miss.unclaimed else ("misses", "Near miss")
    return Mark(miss.box, layer, False, _tip([f"{title}, cost {miss.cost}", *miss.reasons]))


def _tip(lines: Iterable[str]) -> str:
    return f'data-tip="{"&#10;".join(map(escaped, lines))}"'


def _hue(field: int) -> int:
    return round(210 + field * _GOLDEN_ANGLE) % 360
