"""Items into an example: each value is named by its label, its column's heading or its type."""

from collections import Counter
from collections.abc import Iterator, Sequence

from suchlike.naming import Names
from suchlike.records.examples import MAX_FIELDS
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.scan import Scan
from suchlike.records.proposing.wording import reads_like_label, value_type

_LONGEST_NAME = 60  # characters: a stacked heading fits, and a note that passed for one is cut
_TRIMMED = " _:：*"
_STACKED = 3  # lines of one heading


def example_of(scan: Scan, items: Sequence[Item], context: Sequence[Item] = ()) -> dict[str, str]:
    """The context comes first. A section's heading may stand in a column, but is none of its values."""
    printed = [*(_tidy(item.label) for item in context), *_printed_names(scan, items)][:MAX_FIELDS]
    types = [*["heading"] * len(context), *(value_type(item.text) for item in items)][:MAX_FIELDS]
    items = [*context, *items][:MAX_FIELDS]
    unnamed = Counter(kind for kind, name in zip(types, printed, strict=True) if not name)
    seen: Counter[str] = Counter()
    names, example = Names(str.casefold), {}
    for item, own, kind in zip(items, printed, types, strict=True):
        seen[kind] += not own
        name = own or (f"{kind} {seen[kind]}" if unnamed[kind] > 1 else kind)
        example[name + names.suffix(name)] = item.text
    return example


def _printed_names(scan: Scan, items: Sequence[Item]) -> Iterator[str]:
    """A heading names the values of one line. Those further down a card merely pass under it."""
    lines: dict[str, int] = {}
    for item in items:
        heading = "" if item.label else _tidy(_heading(scan, item))
        named = lines.setdefault(heading, scan.line(item)) == scan.line(item) or (scan.by_cells and scan.seat(item))
        yield _tidy(item.label) or (heading if named else "")


def _tidy(name: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in name)
    return " ".join(printable.split()).strip(_TRIMMED)[:_LONGEST_NAME].rstrip()


def _heading(scan: Scan, item: Item) -> str:
    """Outside a table that the survey found, it is what stands over the first of the items of this slot."""
    seat = scan.seat(item)
    if seat and seat.heading:
        return seat.heading
    alike = [each for each in scan.by_slot[item.slot] if each.first <= item.first]
    tops = {scan.page(each): each for each in reversed(alike)}
    for top in dict.fromkeys([item, *tops.values()]):
        lines: list[str] = []
        over = top if _heads(scan, top) and top is not item else scan.above(top)
        while over and len(lines) < _STACKED and _heads(scan, over) and scan.page(over) == scan.page(top):
            lines.append(over.text)
            over = scan.above(over)
        if lines:
            return " ".join(reversed(lines))
    return ""


def _heads(scan: Scan, item: Item) -> bool:
    """Whether an item stands in a line of headings. Labelled values, or a date on every page, make it a header."""
    line = scan.by_line[scan.line(item)]
    stamped = scan.is_furniture(item) and any(value_type(each.text) in ("date", "time") for each in line)
    if stamped or any(each.label for each in line):
        return False
    return item.is_label or (len(line) > 1 and sum(reads_like_label(each.text) for each in line) > len(line) / 2)
