"""What is marked in a document, as the example that a user would have typed."""

import re
from collections.abc import Iterator, Sequence
from operator import add

import numpy as np

from suchlike.arrays import Flags
from suchlike.common import Place
from suchlike.errors import ExampleError
from suchlike.read.document import Document
from suchlike.read.page import Page
from suchlike.read.region import no_text_in_box, words_within
from suchlike.records.proposing.fields import example_of
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.kinds import all_kinds
from suchlike.records.proposing.sample import sample_around
from suchlike.records.proposing.scan import Scan, printed_scans, web_scans
from suchlike.records.proposing.wording import says_something
from suchlike.records.values import Speller

_BETWEEN = 5  # characters of punctuation and space between two values that are joined
_FEW = 5  # records, in fewer of which a value may be the same by chance
_SEVERAL = 0.75  # share of a box's values that like records must hold, if it is to be taken for several


Marked = dict[int, Flags]  # by the number of a page: whether each of its words is marked


def marked_example(document: Document, box: Place) -> dict[str, str]:
    """The values in `(page, x0, top, x1, bottom)`, each named by its label, its column's heading or its type."""
    return example_in(document, in_box(document, box))


def in_box(document: Document, box: Place) -> Marked:
    page = _page(document, box[0])
    (left, right), (top, bottom) = sorted(box[1::2]), sorted(box[2::2])
    inside = words_within(page, (left, top, right, bottom))
    if not inside.any():
        raise ExampleError(no_text_in_box(document.name, page))
    return {page.number: inside}


def at_nodes(document: Document, nodes: Sequence[int]) -> Marked:
    """The lines of a web page, as it is set out, that hold some text nodes."""
    owners = document.word_nodes()
    starts = np.unique(np.concatenate(owners))
    chosen = starts[(starts.searchsorted(nodes, "right") - 1).clip(0)]
    flags = (np.isin(each, chosen) for each in owners)
    return {page.number: inside for page, inside in zip(document.pages, flags, strict=True) if inside.any()}


def example_in(document: Document, marked: Marked) -> dict[str, str]:
    scan, flags = _scanned(document, marked)
    if not (values := _values(scan, flags)):
        where = f"box of page {min(marked)}" if document.medium == "pdf" else "part"
        raise ExampleError(f"That {where} of {document.name} holds only labels. Mark a record with its values.")
    return example_of(scan, _one_record(scan, [each for each in values if not _is_wording(scan, each)] or values))


def value_in(document: Document, marked: Marked) -> tuple[str, str]:
    """The marked text as one value, without a label before it, and a name for it."""
    scan, flags = _scanned(document, marked)
    values, graph = _values(scan, flags), scan.graph
    words = np.flatnonzero(flags[graph.words.drawn])
    if values and values[0].label:
        words = words[words >= values[0].first]
    lines = np.split(words, np.flatnonzero(np.diff(graph.lines.of[words])) + 1)
    text = Speller(graph).text([(int(each[0]), int(each[-1])) for each in lines])
    return next(iter(example_of(scan, values[:1])), "heading"), text


def joined_value(document: Document, first: str, second: str) -> str:
    """Two values as one, with the punctuation that the document prints between them."""
    both = re.compile(rf"{re.escape(first)}\W{{0,{_BETWEEN}}}{re.escape(second)}")
    for page in document.pages:
        if found := both.search("".join(map(add, np.where(page.spaced, " ", "").tolist(), page.texts))):
            return found[0]
    return f"{first} {second}"


def _scanned(document: Document, marked: Marked) -> tuple[Scan, Flags]:
    numbers = [each.number for each in document.text_pages]
    near = {each.number for each in sample_around(document.text_pages, numbers.index(min(marked)))}
    pages = [each for each in document.text_pages if each.number in near or each.number in marked]
    flags = np.concatenate([marked.get(each.number, np.zeros(len(each.texts), bool)) for each in pages])
    scans = web_scans(pages, document.markup, flags) if document.medium == "html" else printed_scans(pages, flags)
    return _fitting(iter(scans), flags), flags


def _values(scan: Scan, marked: Flags) -> list[Item]:
    inside = (item for item in scan.items if item.is_value and marked[scan.drawn(item)[0]])
    return [item for item in inside if says_something(item.text) or scan.seat(item)]


def _is_wording(scan: Scan, item: Item) -> bool:
    """Whether it is a small word, such as "by" or "reply", that a web page prints in every record."""
    texts = [each.text for each in scan.by_slot[item.slot]]
    plain = item.text.isalpha() and item.text.islower() and not scan.is_named(item)
    return scan.is_web and plain and texts.count(item.text) >= max(_FEW, _SEVERAL * len(texts))


def _fitting(scans: Iterator[Scan], marked: Flags) -> Scan:
    """The survey's cells if the box is in a table. Otherwise the flow in which records repeat best."""
    cells = next(scans)
    if all(map(cells.seat, _values(cells, marked))) or not (plain := list(scans)):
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
