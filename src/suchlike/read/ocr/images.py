"""An image file as a PDF with a page for each of its pictures."""

import struct
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageOps, TiffImagePlugin

from suchlike.errors import DocumentError
from suchlike.read.source import Opened

_SCREEN_DPI = 96  # cameras and screenshots state this or less, whatever they show
_PAPER_INCHES = 11.7  # the longer side of A4, which a large picture of no stated size is taken to show
_QUALITY = 95  # of the JPEG that holds a picture in the PDF
_FAULTS = (OSError, SyntaxError, ValueError, TypeError, LookupError, struct.error, EOFError)


def as_pdf(opened: Opened) -> pdfium.PdfDocument:
    """The caller holds PDFium's lock."""
    document = pdfium.PdfDocument.new()
    pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # ours stands in its place
    try:
        for picture in _pictures(opened):
            flat = _flattened(ImageOps.exif_transpose(picture))
            options = {} if flat.mode == "1" else {"quality": _QUALITY}
            across, down = _resolution(picture)
            flat.save(file := BytesIO(), "PDF", dpi=(across, down), **options)
            with closing(pdfium.PdfDocument(file.getvalue())) as page:
                document.import_pages(page)
    except _FAULTS:
        raise DocumentError(f"{opened.name} is a damaged image. Fetch or scan it again.") from None
    finally:
        Image.MAX_IMAGE_PIXELS = pillows_limit
    return document


def _pictures(opened: Opened) -> Iterator[Image.Image]:
    """Only a TIFF has pages: further pictures in other files are previews or animation."""
    limits = opened.file.limits
    with Image.open(BytesIO(opened.read()), formats=[str(opened.image_format)]) as image:
        pages = image.n_frames if isinstance(image, TiffImagePlugin.TiffImageFile) else 1
        limits.check("pages", pages, f"{opened.name} has {pages:,} pages")
        for index in range(pages):
            image.seek(index)
            size = image.width * image.height / 1e6
            limits.check("megapixels", size, f"{opened.name} has a picture of {size:,.0f} megapixels")
            yield image


def _flattened(image: Image.Image) -> Image.Image:
    """In eight bits or fewer, on white paper."""
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, np.float32)
        return Image.fromarray((levels * (255 / max(levels.max(), 1))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode in ("1", "L") else image.convert("RGB")


def _resolution(image: Image.Image) -> tuple[float, float]:
    """Across and down: a fax has fewer dots down."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    if round(across) > _SCREEN_DPI and down > 0:
        return across, down
    guess = max(_SCREEN_DPI, max(image.size) / _PAPER_INCHES)
    return guess, guess
