"""Pictures of pages and of figures, ready to embed."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from itertools import groupby

from suchlike.outline.element import Element
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf

_LONGEST_SIDE = 1800  # pixels: small print stays legible, and a poster costs no more than a letter
_BORDER = 4  # pixels round a figure, for the width of its strokes


def picture_url(pdf: Pdf, page: Page) -> str:
    """A data URL of the smaller encoding: PNG for print, JPEG for photographs."""
    from PIL import Image

    image = Image.fromarray(pdf.picture(page.number, _LONGEST_SIDE / max(page.width, page.height)))
    files = {"png": BytesIO(), "jpeg": BytesIO()}
    image.save(files["png"], "png", compress_level=3)
    image.save(files["jpeg"], "jpeg", quality=80)
    kind = min(files, key=lambda each: files[each].tell())
    return f"data:image/{kind};base64,{b64encode(files[kind].getvalue()).decode()}"


def crop_figures(pdf: Pdf, elements: Iterable[Element]) -> None:
    """Give each figure, and each page that has ink but no text, its picture as PNG."""
    from PIL import Image

    pictured = (element for element in elements if element.type in ("figure", "textless"))
    for number, group in groupby(pictured, lambda element: element.page):
        scale = _LONGEST_SIDE / max(pdf.size(number))
        page = pdf.picture(number, scale)
        for element in group:
            x0, top, x1, bottom = (round(each * scale) for each in element.bbox)
            crop = page[max(top - _BORDER, 0) : bottom + _BORDER, max(x0 - _BORDER, 0) : x1 + _BORDER]
            if crop.size and crop.min() < 255:
                Image.fromarray(crop).save(file := BytesIO(), "png")
                element.image = file.getvalue()
