"""What is printed once for many records: the headings over a record, and the labelled values of its page."""

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import Repeats
from suchlike.records.proposing.scan import Scan
from suchlike.records.proposing.wording import COLONS, says_something

_HEADINGS = 3  # deeper nesting is rare
_LABELLED = 3  # a letterhead has many more, which say nothing of the records
_HEADING_WORDS = 16  # more make a sentence
_HEADING_ITEMS = 3  # more on a line make a row


def context_of(repeats: Repeats, fields: list[Item]) -> tuple[list[Item], list[Item]]:
    """The headings, and the labelled values, the nearest of each first."""
    scan, start = repeats.scan, min(item.first for item in fields)
    taken = {item for unit in repeats.units if len(own := repeats.fields(unit)) > 1 for item in own} | {*fields}
    opening = min(item.first for item in taken)
    closing = max(item.first for item in taken)
    latest = {item.slot: item for item in scan.items if item.first < start and item.is_value and item not in taken}
    headings: list[Item] = []
    labelled: list[Item] = []
    for item in sorted(latest.values(), key=lambda item: -item.first):
        alike = [each for each in scan.by_slot[item.slot] if each not in taken]
        # A note or a total follows records. A heading is there before the first of them, or stands out.
        leads = alike[0].first < opening or scan.prominence(item) > scan.prominence(fields[0])
        if not leads or len(alike) > len(repeats.units) or not _could_be_context(scan, item):
            continue
        # What stands only before a web page's records is its menus and its search form.
        if scan.is_web and not any(opening < each.first < closing for each in alike):
            continue
        varies = len({each.text for each in alike}) > 1
        if item.label:
            if scan.page(item) == scan.page(fields[0]) and (varies or not scan.is_furniture(item)):
                labelled.append(item)
        elif varies and _heads(scan, item, alike) and _outranks(scan, item, headings):
            headings.append(item)
    return headings[:_HEADINGS], labelled[:_LABELLED]


def _could_be_context(scan: Scan, item: Item) -> bool:
    short = len(item.text.split()) <= _HEADING_WORDS
    return short and says_something(item.text) and not item.text.endswith(COLONS) and not scan.says_total(item)


def _heads(scan: Scan, item: Item, alike: list[Item]) -> bool:
    """Whether it is on a line that is no row, and is neither a mark nor a page's number."""
    wordings = {scan.graph.line_labels[scan.line(each)] for each in alike}
    numbers_pages = len(wordings) == 1 and len({scan.page(each) for each in alike}) == len(alike)
    return len(scan.by_line[scan.line(item)]) <= _HEADING_ITEMS and len(item.text) > 1 and not numbers_pages


def _outranks(scan: Scan, item: Item, nearer: list[Item]) -> bool:
    return all(scan.line(each) == scan.line(item) or scan.prominence(item) >= scan.prominence(each) for each in nearer)
