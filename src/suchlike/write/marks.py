"""Records as coloured rectangles to draw over their pages."""

from collections.abc import Iterable

from suchlike.escaping import escaped
from suchlike.records.results import Record
from suchlike.records.values import Box

Owners = dict[int, Record]  # by their numbers, from 1
_GOLDEN_ANGLE = 137.5  # degrees of hue from field to field, so that neighbours differ however many there are


def legend(fields: list[str]) -> str:
    return "".join(f'<li style="--hue:{_hue(index)}">{escaped(name)}</li>' for index, name in enumerate(fields))


def marks(records: Iterable[Record], pages: list[int]) -> dict[int, str]:
    """For each page, an SVG rectangle for each line of each value. Context is drawn once, for all its records."""
    found: dict[int, dict[tuple[str, Box], Owners]] = {page: {} for page in pages}
    last = max(pages, default=0)
    for number, record in enumerate(records, 1):
        places = [(name, box) for name, boxes in record.boxes.items() for box in boxes]
        if all(box[0] > last for _, box in places):
            break
        for name, box in places:
            if box[0] in found:
                found[box[0]].setdefault((name, box), {})[number] = record
    return {page: "".join(_mark(*place, owners) for place, owners in each.items()) for page, each in found.items()}


def _mark(name: str, box: Box, owners: Owners) -> str:
    _, x0, top, x1, bottom = box
    number, record = next(iter(owners.items()))
    if len(owners) > 1:
        doubted, details = False, [f"Shared by {len(owners):,} records, from record {number:,}"]
    else:
        doubts = [f"Doubt: {doubt}" for doubt in record.doubts]
        doubted, details = bool(doubts), [f"Record {number:,}, cost {record.cost}", *(doubts or ["No doubts"])]
    tip = "&#10;".join(map(escaped, [f"{name}: {record[name]}", *details]))
    return (
        f'<rect x="{x0}" y="{top}" width="{x1 - x0:.1f}" height="{bottom - top:.1f}" class="{"doubted" * doubted}"'
        f' style="--hue:{_hue(list(record).index(name))}" data-records="{" ".join(map(str, owners))}"'
        f' data-tip="{tip}"/>'
    )


def _hue(field: int) -> int:
    return round(210 + field * _GOLDEN_ANGLE) % 360
