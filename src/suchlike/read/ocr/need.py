"""Which pages only OCR can read."""

from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from suchlike.extras import how_to_install
from suchlike.read.page import Page

if TYPE_CHECKING:
    from suchlike.read.pdf import Pdf

_STAMP_WORDS = 5  # anywhere on a scan, such as "RECEIVED 3 MAR 2021"
_MARGIN_WORDS = 60  # a court's filing line, a download notice and a page number together
_MARGIN = 0.1  # of the page's width or height
_PAGE_SIZED = 0.5  # of the page's area: a scan may be fitted within margins, or onto paper of another shape
_SNIPPET = 0.02  # of the area of a page without text: a smaller picture is a logo
_OUTLINES = 100  # curves: about a line of letters that are drawn as shapes
_SAMPLE = 24  # words, spread over the page, that show whether its fonts can be mapped
_GIBBERISH = 0.5  # share of them that have an unknown or private character
_GLANCE = 400  # pixels along the longer side of the picture that shows whether a page is blank
_CONTRAST = 32  # of 255, at that size: dust and the grain of paper stay below it
_LEAST_INK = 12  # pixels at that size: a short word


def with_ocr(pdf: "Pdf", page: Page) -> Page:
    """A page read from its picture, if it needs that. The caller must not hold PDFium's lock."""
    if not lacks_text(page) or _is_blank(pdf, page):
        return page
    if not installed():
        return replace(page, unread=True)
    from suchlike.read.ocr.scan import read_scan

    return read_scan(pdf, page)


def ocr_advice() -> str:
    """What to add to a sentence that names pages without text."""
    return "" if installed() else f" To read scans, {how_to_install('ocr')}."


def installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def lacks_text(page: Page) -> bool:
    """Whether a page may show text that its words do not give."""
    if not page.texts:
        return _pictured(page) >= _SNIPPET or len(page.drawing.curves) >= _OUTLINES
    return is_gibberish(page) or (_only_stamped(page) and _pictured(page) >= _PAGE_SIZED)


def is_gibberish(page: Page) -> bool:
    sample = page.texts[:: len(page.texts) // _SAMPLE + 1]
    return sum("\ufffd" in text or not text.isprintable() for text in sample) > _GIBBERISH * len(sample)


def _is_blank(pdf: "Pdf", page: Page) -> bool:
    pixels = pdf.picture(page.number, _GLANCE / max(page.width, page.height))[:, :, 1].astype(np.int16)
    return bool(np.count_nonzero(np.abs(pixels - np.median(pixels)) > _CONTRAST) < _LEAST_INK)


def _only_stamped(page: Page) -> bool:
    if len(page.texts) > _MARGIN_WORDS:
        return False
    middles = (page.boxes[:, :2] + page.boxes[:, 2:]) / 2 / (page.width, page.height)
    return bool((np.abs(middles - 0.5) < 0.5 - _MARGIN).all(axis=1).sum() <= _STAMP_WORDS)


def _pictured(page: Page) -> float:
    """The share of the page under pictures. A scan may come in strips."""
    boxes = page.drawing.pictures
    return float((boxes[:, 2:] - boxes[:, :2]).prod(axis=1).sum()) / max(page.width * page.height, 1)
