"""Tying captions to their tables and figures, and marks to their footnotes."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec.structs import replace

from suchlike.outline.block import Block
from suchlike.outline.element import Element, Span, walk
from suchlike.outline.markers import CAPTION, ends_sentence
from suchlike.tabular.table import Link, Table

NOTE_ID = "note-"
_CAPTION_GAP_EM = 4.0
_WORDS = re.compile(r"[\w'’]+")
_RAISED_NUMBER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_MARKS = re.compile(r"( ?[^,\s]+)")

Pair = tuple[Block, Element]


def without_repeats(blocks: list[Block]) -> list[Block]:
    """Leave out the later pieces of tables, and the captions over them that only repeat the first."""
    kept: list[Block] = []
    said: set[str] = set()
    for block in blocks:
        captioned = block.type == "table" and kept and _is_caption(kept[-1], block)
        words = set(_WORDS.findall(kept[-1].text.lower())) if captioned else set()
        if block.type != "table" or block.element:
            kept.append(block)
            said = words if block.element and block.element.table else said
        elif words & said and len(words - said) <= 1:  # such as "continued"
            kept.pop()
    return kept


def with_captions(pairs: list[Pair]) -> Iterator[Pair]:
    """A table takes the caption over it. A figure takes the one under it, or else the one over it."""
    taken: set[Block] = set()
    for at, (block, element) in enumerate(pairs):
        over, under = pairs[max(at - 1, 0) : at], pairs[at + 1 : at + 2]
        for other, caption in over if element.table else under + over if block.type == "figure" else ():
            if other not in taken and _is_caption(other, block):
                taken.add(other)
                caption.type = "caption"
                if element.table:
                    element.table.caption = caption.text
                else:
                    element.children.append(caption)
                break
    return (pair for pair in pairs if pair[0] not in taken)


def _is_caption(block: Block, subject: Block) -> bool:
    if block.type not in ("caption", "paragraph") or not (block.stands_over(subject) or subject.stands_over(block)):
        return False
    if max(subject.top - block.bottom, block.top - subject.bottom) > _CAPTION_GAP_EM * block.style.size:
        return False
    if block.type == "caption" and (label := CAPTION.match(block.text)):
        return subject.type == "table" or not label["table"]
    unlinked = not any(span.look.link for line in block.lines for span in line.spans)
    return block.lines[0].caption_odds > 0 and unlinked and not ends_sentence(block.text)


def link_footnotes(elements: list[Element]) -> None:
    """A raised mark links to the footnote with that mark on one of its element's pages."""
    notes: dict[tuple[int, str], Element] = {}
    for number, note in enumerate((each for each in elements if each.type == "footnote"), 1):
        note.id = f"{NOTE_ID}{number}"
        notes.setdefault((note.page, note.marker.rstrip(".)")), note)
    for element in walk(elements) if notes else ():
        if element.table:
            _link_cells(element.table, notes)
        elif any(span.look.rise > 0 for span in element.spans):
            element.spans = [each for span in element.spans for each in _linked(span, element, notes)]


def _link_cells(table: Table, notes: dict[tuple[int, str], Element]) -> None:
    for cell in table.cells:
        if cell.box and not cell.text.isascii():
            for mark in _RAISED_NUMBER.findall(cell.text):
                if note := notes.get((cell.box[0], unicodedata.normalize("NFKC", mark))):
                    cell.links += (Link(f"#{note.id}", mark),)


def _linked(span: Span, element: Element, notes: dict[tuple[int, str], Element]) -> Iterator[Span]:
    for text in filter(None, _MARKS.split(span.text)) if span.look.rise > 0 else [span.text]:
        keys = ((box[0], text.strip()) for box in element.boxes if span.look.rise > 0)
        note = next((notes[key] for key in keys if key in notes), None)
        yield Span(text, replace(span.look, link=f"#{note.id}") if note else span.look)
