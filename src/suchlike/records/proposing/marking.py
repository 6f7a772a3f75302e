"""The record inside a box, as the example that a user would have typed."""

import numpy as np

from suchlike.arrays import Flags
from suchlike.errors import ExampleError
from suchlike.read.document import Document
from suchlike.read.page import Page
from suchlike.read.region import no_text_in_box, words_within
from suchlike.records.proposing.fields import example_of
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.kinds import all_kinds
from suchlike.records.proposing.sample import sample_around
from suchlike.records.proposing.scan import Scan, printed_scans
from suchlike.records.proposing.wording import says_something
from suchlike.records.values import Box

_SEVERAL = 0.75  # share of a box's values that like records must hold, if it is to be taken for several


def marked_example(document: Document, box: Box) -> dict[str, str]:
    """The values in `(page, x0, top, x1, bottom)`, each named by its label, its column's heading or its type."""
    page = _page(document, box[0])
    (left, right), (top, bottom) = sorted(box[1::2]), sorted(box[2::2])
    inside = words_within(page, (left, top, right, bottom))
    if not inside.any():
        raise ExampleError(no_text_in_box(document.name, page))
    pages = sample_around(document.text_pages, [each.number for each in document.text_pages].index(page.number))
    marked = np.concatenate([inside if each is page else np.zeros(len(each.texts), bool) for each in pages])
    scan = _fitting(printed_scans(pages, marked), marked)
    values = _values(scan, marked)
    if not values:
        raise ExampleError(
            f"That box of page {page.number} of {document.name} holds only labels. Mark a record with its values."
        )
    return example_of(scan, _one_record(scan, values))


def _values(scan: Scan, marked: Flags) -> list[Item]:
    inside = (item for item in scan.items if item.is_value and marked[scan.drawn(item)[0]])
    return [item for item in inside if says_something(item.text) or scan.seat(item)]


def _fitting(scans: list[Scan], marked: Flags) -> Scan:
    """The survey's cells if the box is in a table. Otherwise the flow in which records repeat best."""
    cells, *plain = scans
    if all(map(cells.seat, _values(cells, marked))):
        return cells
    kinds = all_kinds(plain) if len(plain) > 1 else []
    return kinds[0].repeats.scan if kinds else plain[0]


def _page(document: Document, number: int) -> Page:
    if document.medium == "html":
        raise ExampleError(f"{document.name} is a web page, and only a PDF has boxes to mark. Type one record instead.")
    for page in document.pages:
        if page.number == number:
            return page
    raise ExampleError(f"{document.name} has no page {number}: its last is {document.pages[-1].number}.")


def _one_record(scan: Scan, values: list[Item]) -> list[Item]:
    """All the values, unless they are several like records: then the most typical of those."""
    chosen = set(values)
    for _, repeats in all_kinds([scan]):
        whole = [fields for fields in repeats.typical() if len(fields) > 1 and chosen.issuperset(fields)]
        if sum(map(len, whole)) < _SEVERAL * len(values):
            continue
        if len(whole) == 1:
            break
        first, second = ({item.slot for item in fields} for fields in whole[:2])
        if len(first & second) > len(first | second) / 2:
            return whole[0]
    return sorted(values, key=lambda item: _reading_place(scan, item))


def _reading_place(scan: Scan, item: Item) -> tuple[int, int, int]:
    """The cells of a row come from left to right, even where a wrapped one starts higher."""
    seat = scan.seat(item)
    return (seat.row, seat.col, item.first) if seat else (-1, 0, item.first)
