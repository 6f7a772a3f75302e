"""A PDF, opened with PDFium and read a page at a time."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Self

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from suchlike.errors import DocumentError
from suchlike.read.accents import with_accents
from suchlike.read.characters import read_characters
from suchlike.read.drawing import read_drawing
from suchlike.read.frame import Frame
from suchlike.read.leaders import without_leaders
from suchlike.read.objects import page_objects
from suchlike.read.ocr.need import with_ocr
from suchlike.read.page import Page
from suchlike.read.source import PDF_MARK, Opened, Source
from suchlike.read.words import gather_words, main_direction, no_words

_REPAIR = "Fetch it again, or open it in a PDF viewer and save a copy."

# PDFium allows one call at a time, even for different documents.
lock = threading.RLock()


class Pdf:
    """An open PDF. Whatever keeps it or one of its pages from being read raises `DocumentError`."""

    def __init__(self, source: Source | Opened) -> None:
        self.name, content, head, self.file = opened = Opened.of(source)
        with lock:
            try:
                self._document = _as_pdf(opened) if opened.image_format else pdfium.PdfDocument(content)
            except pdfium.PdfiumError as error:
                raise DocumentError(f"{self.name} {_diagnosis(head, error.err_code)}") from None
            self._length = len(self._document)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<Pdf {self.name!r}, {len(self)} page{'s' * (len(self) != 1)}>"

    def close(self) -> None:
        with lock:
            self._document.close()

    def page(self, number: int) -> Page:
        """The words and rules of a page, counting from 1."""
        with self._loaded(number) as page, closing(page.get_textpage()) as textpage:
            printed = read_page(number, page, textpage)
        return with_ocr(self, printed)

    def pages(self) -> Iterator[Page]:
        return map(self.page, range(1, len(self) + 1))

    def picture(self, number: int, scale: float) -> NDArray[np.uint8]:
        """The page as displayed, in rows of RGB pixels, with `scale` pixels to the point."""
        with self._loaded(number) as page, closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy()[:, :, :3], np.uint8)

    def size(self, number: int) -> tuple[float, float]:
        """The page's width and height as displayed."""
        with self._loaded(number) as page:
            return page.get_width(), page.get_height()

    def sizes(self) -> list[tuple[float, float]]:
        """That of every page, without loading any. A damaged page has none, and takes the size of a letter."""
        found = []
        for index in range(len(self)):
            size = raw.FS_SIZEF(612, 792)
            with lock:
                raw.FPDF_GetPageSizeByIndexF(self._document.raw, index, size)
            found.append((size.width, size.height))
        return found

    def checked(self, number: int) -> int:
        if not 1 <= number <= len(self):
            raise DocumentError(f"{self.name} has no page {number}. Choose one from 1 to {len(self)}.")
        return number

    @contextmanager
    def _loaded(self, number: int) -> Iterator[Any]:
        self.checked(number)
        with lock:
            if not self._document.raw:
                raise ValueError(f"{self.name} is closed")
            try:
                with closing(self._document[number - 1]) as page:
                    yield page
            except pdfium.PdfiumError:
                raise DocumentError(f"Page {number} of {self.name} is damaged. {_REPAIR}") from None


def read_page(number: int, page: Any, textpage: Any) -> Page:
    visible, rotation = page.get_bbox(), raw.FPDFPage_GetRotation(page.raw)
    texts, paths, images = page_objects(page.raw)
    frame, words = Frame(visible, rotation), no_words()
    if found := read_characters(textpage.raw, texts, visible):
        characters, runs = found
        frame = Frame(visible, main_direction(runs))
        characters = without_leaders(with_accents(characters, runs), runs)
        if len(characters.code):
            words = gather_words(characters, runs, frame)
    width, height = frame.size
    turns = (rotation - frame.direction) % 4
    return Page(number, width, height, turns, drawing=read_drawing(paths, images, frame), **words._asdict())


def _as_pdf(image: Opened) -> pdfium.PdfDocument:
    from suchlike.read.ocr.images import as_pdf

    return as_pdf(image)


def _diagnosis(head: bytes, code: int | None) -> str:
    if not head:
        return "is empty. Fetch or export it again."
    if PDF_MARK not in head:
        return "is not a PDF. Check the file, or print it to PDF first."
    if code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        return "is encrypted. Save a copy without the password, for example with `qpdf --decrypt`."
    return f"is damaged or has no pages. {_REPAIR}"
