"""A loaded page into its words and rules: the steps of reading, in order."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from suchlike.read.accents import with_accents
from suchlike.read.characters import Text, read_characters
from suchlike.read.codes import LEFTWARD
from suchlike.read.drawing import NO_DRAWING, Covers, read_drawing
from suchlike.read.forms import Entry
from suchlike.read.frame import Frame
from suchlike.read.hidden import hidden_words
from suchlike.read.leaders import without_leaders
from suchlike.read.ligatures import with_whole_ligatures
from suchlike.read.objects import Objects, page_objects
from suchlike.read.page import Drawing, Page
from suchlike.read.watermarks import watermarks
from suchlike.read.words import Words, gather_words, main_direction, no_words, single

Check = Callable[[str, int], None]  # refuses a page that has too many characters or shapes

_DIAGONAL = 0.17  # the sine of an angle times its cosine, at ten degrees from an axis


def read_page(
    number: int, page: Any, original: Any, entries: list[Entry], check: Check, fonts: dict[bytes, bytes]
) -> Page:
    """`page` is the `original` with its fields drawn on it, or else that itself. `fonts` is kept from page to page."""
    visible = page.get_bbox()
    texts, paths, images = objects = page_objects(page.raw, lambda count: check("shapes", count))
    with closing(page.get_textpage()) as textpage:
        check("characters", raw.FPDFText_CountChars(textpage))
        found = read_characters(textpage.raw, texts, visible, {})
        if found and found.unmapped:
            from suchlike.read.unmapped import meanings

            recovered = meanings(page.pdf, number if page is original else 1, textpage.raw, fonts)
            found = read_characters(textpage.raw, texts, visible, recovered)
    frame = Frame(visible, main_direction(found.runs) if found else raw.FPDFPage_GetRotation(page))
    drawing, covers = read_drawing(paths, images, frame)
    words, scanned = _words(page, found, objects, drawing, covers, frame) if found else (no_words(), False)
    skew = 0.0
    if scanned:
        from suchlike.read.skew import straightened

        (words, skew), drawing = straightened(words, frame.size), drawing._replace(pictures=NO_DRAWING.pictures)
    if entries or page is not original:
        from suchlike.read.entries import in_place, with_entries

        words = with_entries(words, entries, frame, len(texts.order)) if entries else words
        words = in_place(words, len(page_objects(original.raw)[0].order))
    vertical = bool(found and 2 * (found.runs.downward @ found.runs.length) > len(found.characters.code))
    return Page(
        number, *frame.size, frame.turns(page), drawing=drawing, skew=skew, vertical=vertical, **words._asdict()
    )


def blank_page(number: int) -> Page:
    """Of the size of a letter."""
    return Page(number, 612, 792, 0, drawing=NO_DRAWING, **no_words()._asdict())


def _words(
    page: Any, text: Text, objects: list[Objects], drawing: Drawing, covers: Covers, frame: Frame
) -> tuple[Words, bool]:
    """The words that a reader sees, and whether they are the OCR layer of a scan."""
    characters, runs, _ = text
    characters = without_leaders(with_whole_ligatures(with_accents(characters, runs), runs), runs)
    if not len(characters.code):
        return no_words(), False
    if np.count_nonzero(characters.kind & LEFTWARD):
        from suchlike.read.leftward import in_logical_order

        characters = in_logical_order(characters, runs, frame, drawing.rules)
    words, run = gather_words(characters, runs, frame)
    opacity = runs.opacity[run]
    hidden = hidden_words(page, words, runs, objects, covers, frame)
    if scanned := bool(np.count_nonzero(opacity) < len(opacity)):
        from suchlike.read.invisible import stray_words

        hidden = np.where(opacity == 0, stray_words(words, opacity == 0, drawing), hidden)
        scanned = bool((~hidden & (opacity == 0)).mean() > 0.5)
    hidden |= watermarks(words, (np.abs(runs.cos * runs.sin) > _DIAGONAL)[run], opacity)
    if np.count_nonzero(hidden):
        if hidden.all():
            return no_words(), False
        words, run = words.take(np.flatnonzero(~hidden)), run[~hidden]
    return single(words, runs.size[run]), scanned
