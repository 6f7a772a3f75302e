"""A document as it looks."""

from io import BytesIO

import numpy as np
from PIL import Image

from suchlike.layout.sheet import Sheet
from suchlike.layout.words import Words
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened
from suchlike.ui.jobs.desk import Desk, kept, source
from suchlike.ui.requests import Outline, Phrases, Picture

_LONGEST_SIDE = 5000  # pixels: a letter page at three times its size on a dense screen


def outline(desk: Desk, _: Outline) -> object:
    """The size of each page of a PDF, or a web page's markup."""
    if (opened := Opened.of(source(desk.file))).is_pdf:
        return {"medium": "pdf", "sizes": _pdf(desk).sizes()}
    from suchlike.read.web.showing import inert_markup

    return {"medium": "html", "markup": inert_markup(opened.read(), opened.name)}


def picture(desk: Desk, request: Picture) -> bytes:
    width, height = _pdf(desk).size(request.page)
    pixels = _pdf(desk).picture(request.page, min(request.width / width, _LONGEST_SIDE / max(width, height)))
    Image.fromarray(pixels).save(file := BytesIO(), "jpeg", quality=92, subsampling=0)  # PNG takes five times as long
    return file.getvalue()


def phrases(desk: Desk, request: Phrases) -> object:
    """The box of each piece of text that a click can pick."""
    if not (page := _pdf(desk).page(request.page)).texts:
        return []
    sheet = Sheet(Words.of([page]))
    boxes, starts = sheet.words.boxes, sheet.phrases.first
    corners = np.hstack([np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)])
    return page.displayed(corners).tolist()


def _pdf(desk: Desk) -> Pdf:
    return kept("pdf", desk.file, lambda: Pdf(source(desk.file)))
