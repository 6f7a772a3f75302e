"""A PDF, opened with PDFium and read a page at a time."""

import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, Self

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.read.content import blank_page, read_page
from suchlike.read.forms import Forms
from suchlike.read.ocr.need import lacks_text, with_ocr
from suchlike.read.page import Page
from suchlike.read.source import PDF_MARK, Opened, Source
from suchlike.read.substitutes import restore_substitutes
from suchlike.wording import named_pages

_REPAIR = "Fetch it again, or open it in a PDF viewer and save a copy."
_GARBLED = re.compile(r"\S\ufffd|\ufffd\S")  # one that stands alone is a bullet

# PDFium allows one call at a time, even for different documents.
lock = threading.RLock()


class DamagedPageError(DocumentError):
    pass


class Pdf:
    """An open PDF. Whatever keeps it from being read raises `DocumentError`; what costs only a part earns a warning."""

    def __init__(self, source: Source | Opened) -> None:
        self.name, _, _, self.file = opened = Opened.of(source)
        with lock:
            self._document, self._mended = (_as_pdf(opened), False) if opened.image_format else _opened(opened)
            self._length = len(self._document)
        self._forms, self._damaged, self._garbled = Forms(self._document.raw), set[int](), set[int]()
        self._fonts: dict[bytes, bytes] = {}
        try:
            self.file.limits.check("pages", len(self), f"{self.name} has {len(self):,} pages")
            if self._mended and not any(map(self._may_have_text, range(1, len(self) + 1))):
                raise DocumentError(f"{self.name} is damaged or cut short, and no text is left in it. {_REPAIR}")
        except DocumentError:
            self._release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self.close() if fault is None else self._release()

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<Pdf {self.name!r}, {len(self)} page{'s' * (len(self) != 1)}>"

    def close(self) -> None:
        """What went wrong on the pages that were read is said now, once for them all."""
        self._release()
        for complaint in self._complaints():
            warnings.warn(complaint, SuchlikeWarning, stacklevel=2)
        self._mended, self._damaged, self._garbled = False, set(), set()

    def _complaints(self) -> Iterator[str]:
        if self._mended:
            yield f"{self.name} is damaged or cut short. What could be found was read, but some of it may be missing."
        if self._damaged:
            yield f"{self.name} is damaged on {named_pages(self._damaged)}, which could not be read. {_REPAIR}"
        if self._garbled:
            where = f"{named_pages(self._garbled)} of {self.name}"
            yield f"A font on {where} does not say what some characters are. They are given as \ufffd."

    def _release(self) -> None:
        with lock:
            self._forms.close()
            self._document.close()

    def page(self, number: int) -> Page:
        """The words and rules of a page, counting from 1. A damaged page has none."""
        try:
            with self._loaded(number) as page:
                printed = self._read(number, page)
        except DamagedPageError as error:
            return self._lost(number, error)
        return with_ocr(self, printed)

    def _read(self, number: int, page: Any) -> Page:
        def check(limit: str, amount: int) -> None:
            self.file.limits.check(limit, amount, f"Page {number} of {self.name} has {amount:,} {limit}")

        with self._forms.filled(page, number) as (filled, entries):
            printed = read_page(number, filled, page, entries, check, self._fonts)
        if "\ufffd" in (text := " ".join(printed.texts)) and _GARBLED.search(text):
            self._garbled.add(number)
        return printed

    def _may_have_text(self, number: int) -> bool:
        with suppress(DamagedPageError), self._loaded(number) as page:
            printed = self._read(number, page)
            self._garbled.clear()  # nobody has asked for the page yet
            return bool(printed.texts) or lacks_text(printed)
        return False

    def _lost(self, number: int, error: "DamagedPageError") -> Page:
        self._damaged.add(number)
        if len(self._damaged) == len(self):
            raise DocumentError(f"{self.name} is damaged on every page. {_REPAIR}") from error
        return blank_page(number)

    def pages(self) -> Iterator[Page]:
        return map(self.page, range(1, len(self) + 1))

    def picture(self, number: int, scale: float) -> NDArray[np.uint8]:
        """The page as displayed, in rows of RGB pixels, with `scale` pixels to the point."""
        with self._loaded(number) as page, closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
            self._forms.draw(page, bitmap)
            restore_substitutes()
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
                raise DamagedPageError(f"Page {number} of {self.name} is damaged. {_REPAIR}") from None


def _as_pdf(image: Opened) -> pdfium.PdfDocument:
    from suchlike.read.ocr.images import as_pdf

    return as_pdf(image)


def _opened(opened: Opened) -> tuple[pdfium.PdfDocument, bool]:
    """The document, and whether it had to be mended."""
    password = opened.file.password
    try:
        document = pdfium.PdfDocument(opened.content, password)
        return document, not raw.FPDF_DocumentHasValidCrossReferenceTable(document)
    except pdfium.PdfiumError as error:
        code = error.err_code
    if code == raw.FPDF_ERR_PASSWORD and password:
        with suppress(pdfium.PdfiumError):  # a password that is meant for other files does not lock this one
            return pdfium.PdfDocument(opened.content), False
    if PDF_MARK in opened.head and code not in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        from suchlike.read.salvage import mended

        for data in mended(opened.read()):
            with suppress(pdfium.PdfiumError):
                return pdfium.PdfDocument(data), True
    raise DocumentError(f"{opened.name} {_diagnosis(opened.head, code, password)}")


def _diagnosis(head: bytes, code: int | None, password: str | None) -> str:
    if not head:
        return "is empty. Fetch or export it again."
    if PDF_MARK not in head:
        return "is not a PDF. Check the file, or print it to PDF first."
    if code == raw.FPDF_ERR_PASSWORD:
        need = "the password is wrong. Give the right one" if password else "needs a password. Give it"
        return f"is encrypted, and {need} with --password, or as File(path, password=...)."
    if code == raw.FPDF_ERR_SECURITY:
        return "is encrypted in a way that needs more than a password. Print it to PDF in a viewer that opens it."
    return f"is damaged or has no pages. {_REPAIR}"
