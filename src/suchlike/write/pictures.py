"""A page's picture, ready to embed in HTML."""

from base64 import b64encode
from io import BytesIO

from suchlike.read.page import Page
from suchlike.read.pdf import Pdf

_LONGEST_SIDE = 1800  # pixels: small print stays legible, and a poster costs no more than a letter


def picture_url(pdf: Pdf, page: Page) -> str:
    """A data URL of the smaller encoding: PNG for print, JPEG for photographs."""
    from PIL import Image

    image = Image.fromarray(pdf.picture(page.number, _LONGEST_SIDE / max(page.width, page.height)))
    files = {"png": BytesIO(), "jpeg": BytesIO()}
    image.save(files["png"], "png", compress_level=3)
    image.save(files["jpeg"], "jpeg", quality=80)
    kind = min(files, key=lambda each: files[each].tell())
    return f"data:image/{kind};base64,{b64encode(files[kind].getvalue()).decode()}"
