"""What is printed once for many records: the headings over a record, and the labelled values of its page."""

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import Repeats
from suchlike.records.proposing.wording import could_be_label, says_something

_HEADINGS = 2  # levels; deeper nesting is rare
_LABELLED = 4  # a letterhead has many more, which say nothing of the records
_HEADING_WORDS = 14  # more make a sentence


def context_of(repeats: Repeats, fields: list[Item]) -> list[Item]:
    """In reading order."""
    scan, start = repeats.scan, min(item.first for item in fields)
    taken = {item for unit in repeats.units if len(own := repeats.fields(unit)) > 1 for item in own}
    opening = min(item.first for item in taken or fields)
    latest = {
        item.slot: item
        for item in scan.items
        if item.first < start and item.is_value and item not in taken and says_something(item.text)
    }
    headings, labelled = [], []
    for item in sorted(latest.values(), key=lambda item: -item.first):
        alike = [each for each in scan.by_slot[item.slot] if each not in taken]
        if scan.says_total(item) or len(item.text.split()) > _HEADING_WORDS or len(alike) >= len(repeats.units):
            continue
        varies = len({each.text for each in alike}) > 1
        # A note or a total follows records. A heading is there before the first of them, or stands out.
        leads = alike[0].first < opening or scan.prominence(item) > scan.prominence(fields[0])
        if item.label and leads and scan.page(item) == scan.page(fields[0]):
            if varies or not scan.is_furniture(item):
                labelled.append(item)
        elif varies and leads and not item.label and _stands_alone(repeats, item):
            if not headings or scan.prominence(item) >= scan.prominence(headings[-1]):
                headings.append(item)
    return sorted(headings[:_HEADINGS] + labelled[:_LABELLED], key=lambda item: item.first)


def _stands_alone(repeats: Repeats, item: Item) -> bool:
    """Whether it opens a line that is no row, and is no page number."""
    scan = repeats.scan
    line = [each for each in scan.items if scan.line(each) == scan.line(item)]
    texts = {scan.graph.line_labels[scan.line(each)] for each in scan.by_slot[item.slot]}
    numbered = scan.is_furniture(item) and len(texts) == 1
    return line[0] is item and len(line) <= 2 and not numbered and (could_be_label(item.text) or len(item.text) > 3)
