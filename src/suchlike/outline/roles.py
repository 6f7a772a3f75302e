"""Which blocks of a page are footnotes, captions, code, list items and entries of a table of contents."""

from itertools import groupby

from suchlike.outline.block import Block
from suchlike.outline.markers import BULLET, CAPTION, CHECKS, DASH, LONGEST_MARK, NOTE_MARK, ORDINAL
from suchlike.outline.paragraphs import SAME_SIZE, has_bullet, is_code, is_entry
from suchlike.read.page import Style

_ENTRIES = 3  # fewer lines end in a number by chance
_CAPTION_LINES = 8


def assign_roles(blocks: list[Block], body: Style, *, typewritten: bool) -> None:
    """`typewritten` says that the body has a fixed width, so that only aligned columns are worth preserving."""
    texts = [block for block in blocks if block.lines]
    _find_contents(texts)
    _find_footnotes(texts, body)
    for block in texts:
        first = block.lines[0]
        if block.type != "paragraph":
            continue
        if CAPTION.match(block.text) and len(block.lines) <= _CAPTION_LINES:
            block.type = "caption"
        elif all(map(is_code, block.lines)) and (not typewritten or any(line.gapped for line in block.lines)):
            block.type = "code"
        elif found := BULLET.match(first.text) or ORDINAL.match(first.text) or DASH.match(first.text):
            block.type, block.marker = "item", "" if first.text.startswith(CHECKS) else found[0]
        elif has_bullet(first):
            block.type, block.marker = "item", "" if first.bulleted else first.text[:2]


def _find_contents(blocks: list[Block]) -> None:
    for entries, group in groupby(blocks, lambda block: is_entry(block.lines[-1])):
        if entries and len(run := list(group)) >= _ENTRIES:
            numbers = [int(last) for block in run if (last := block.text.rpartition(" ")[2]).isdecimal()]
            if numbers == sorted(numbers):
                for block in run:
                    block.type = "contents"


def _find_footnotes(blocks: list[Block], body: Style) -> None:
    """A footnote starts with a mark, and is two of these: small, raised at its mark, and referred to on its page."""
    raised = {
        mark.strip()
        for block in blocks
        for line in block.lines
        if len(line.spans) > 1
        for span in line.spans[1:]
        if span.look.rise > 0
        for mark in span.text.split(",")
    }
    small = (1 - SAME_SIZE) * body.size
    for block in blocks:
        line = block.lines[0]
        if line.spans[0].look.rise > 0 and len(line.spans) > 1 and len(line.spans[0].text) <= LONGEST_MARK:
            marker = line.spans[0].text
            noted = marker in raised or block.style.size < small or line.note_odds > 0
        elif block.style.size < small and (found := NOTE_MARK.match(line.text)) and found.end() < len(line.text):
            marker = found[0]
            noted = found[1] in raised or not found[1].isdigit()
        else:
            continue
        if noted and block.type == "paragraph":
            block.type, block.marker = "footnote", marker
