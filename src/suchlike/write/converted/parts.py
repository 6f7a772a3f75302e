"""A document that was converted in parts, written as one."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import msgspec

from suchlike.outline.attachments import NOTE_ID
from suchlike.outline.element import Element, Span, walk
from suchlike.write.converted import html, json

if TYPE_CHECKING:
    from suchlike.write.conversion import Conversion


def in_parts(conversions: Iterable["Conversion"], form: str) -> Iterator[str]:
    """Footnotes and tables are numbered on from part to part."""
    notes = tables = 0
    textless: list[int] = []
    started = False
    for conversion in conversions:
        if elements := conversion.elements:
            notes, tables = _renumber(elements, notes, tables)
            textless += conversion.textless
            if form == "html":
                yield html.head(elements, conversion.source, conversion.language) * (not started) + html.body(elements)
            elif form == "json":
                yield (",\n" if started else json.head(conversion.source)) + json.lines(elements)
            else:
                yield "\n" * started + conversion.to_markdown()
            started = True
    if started:
        yield {"html": html.TAIL, "json": json.tail(textless)}.get(form, "")


def _renumber(elements: list[Element], notes: int, tables: int) -> tuple[int, int]:
    """Given how many came before, say how many there are with these."""
    moved = {}
    for note in (each for each in elements if each.type == "footnote"):
        notes += 1
        moved[f"#{note.id}"], note.id = f"#{NOTE_ID}{notes}", f"{NOTE_ID}{notes}"
    for element in walk(elements):
        element.spans = [
            _relinked(span, moved[span.look.link]) if span.look.link in moved else span for span in element.spans
        ]
        if element.table:
            element.table.index, tables = tables, tables + 1
            for link in (link for cell in element.table.cells for link in cell.links):
                link.address = moved.get(link.address, link.address)
    return notes, tables


def _relinked(span: Span, link: str) -> Span:
    return Span(span.text, msgspec.structs.replace(span.look, link=link))
