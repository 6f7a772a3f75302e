"""A PDF read together with what its author added to the pages: links, tags and bookmarks."""

import ctypes
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.read.bookmarks import Bookmark, read_bookmarks
from suchlike.read.frame import Frame
from suchlike.read.links import Links, read_links
from suchlike.read.ocr.need import with_ocr
from suchlike.read.page import Page
from suchlike.read.pdf import DamagedPageError, Pdf, lock
from suchlike.read.source import Opened, Source
from suchlike.read.tags import TagReader, Tags

_LANGUAGE_BYTES = 72  # a language tag of 35 characters, which RFC 5646 asks readers to allow


class Annotations(NamedTuple):
    links: Links
    tags: Tags | None


_NONE = Annotations(Links([], np.empty((0, 4))), None)


class AnnotatedPdf(Pdf):
    def __init__(self, source: Source | Opened) -> None:
        super().__init__(source)
        with lock:
            self._tags = TagReader(self._document.raw)

    def annotated(self, number: int) -> tuple[Page, Annotations]:
        try:
            with self._loaded(number) as loaded:
                page = self._read(number, loaded)
                frame = Frame(loaded.get_bbox(), (raw.FPDFPage_GetRotation(loaded.raw) - page.turns) % 4)
                links = read_links(self._document.raw, loaded.raw, frame)
                tags = self._tags.read(loaded.raw, frame)
        except DamagedPageError as error:
            return self._lost(number, error), _NONE
        page = with_ocr(self, page)
        # Links and tags belong to the file's own words and frame, which OCR replaces.
        return page, Annotations(links, tags) if page.unsure is None else _NONE

    def bookmarks(self) -> list[Bookmark]:
        with lock:
            return read_bookmarks(self._document.raw)

    def language(self) -> str:
        """As the document declares it, if it does and this PDFium can tell."""
        buffer = (ctypes.c_ushort * (_LANGUAGE_BYTES // 2))()
        if hasattr(raw, "FPDFCatalog_GetLanguage"):
            with lock:
                raw.FPDFCatalog_GetLanguage(self._document.raw, buffer, _LANGUAGE_BYTES)
        return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
