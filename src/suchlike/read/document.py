"""A whole document's pages, read once and shared by learning, extraction and inspection."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from suchlike.errors import DocumentError
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Source

Progress = Callable[[int, int], None]  # called with the pages read so far, and the pages in all


def check_text(name: str, *, has_text: bool) -> None:
    if not has_text:
        raise DocumentError(f"{name} has no text. If it is a scan, run it through OCR first.")


@dataclass(frozen=True)
class Document:
    name: str
    pages: list[Page]

    @classmethod
    def read(cls, source: "Source | Self", *, progress: Progress | None = None) -> "Document":
        """Read a path, bytes or a binary file. A document that is already read is returned as it is."""
        if isinstance(source, Document):
            return source
        with Pdf(source) as pdf:
            pages = []
            for page in pdf.pages():
                pages.append(page)
                if progress:
                    progress(len(pages), len(pdf))
        check_text(pdf.name, has_text=any(page.texts for page in pages))
        return cls(pdf.name, pages)

    @property
    def text_pages(self) -> list[Page]:
        return [page for page in self.pages if page.texts]

    @property
    def textless(self) -> list[int]:
        """The numbers of the pages that have no text: blank ones, and scans."""
        return [page.number for page in self.pages if not page.texts]

    def __repr__(self) -> str:
        return f"<Document {self.name!r}, {len(self.pages)} pages>"
