"""A whole document's pages, read once and shared by learning, extraction and inspection."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self

from suchlike.errors import DocumentError
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened, Source

if TYPE_CHECKING:
    from suchlike.read.web.webpage import WebPage

Medium = Literal["pdf", "html"]
Progress = Callable[[int, int], None]  # called with the pages read so far, and the pages in all


def check_text(name: str, *, has_text: bool) -> None:
    if not has_text:
        raise DocumentError(f"{name} has no text. If it is a scan, run it through OCR first.")


@dataclass(frozen=True)
class Document:
    name: str
    pages: list[Page]
    medium: Medium = "pdf"
    """A web page is set out on pages too, but their numbers and positions mean nothing to its reader."""
    attributes: tuple[str, ...] = ()
    """The attributes, such as `a@href`, whose values are set out with a web page's text."""
    _web: "WebPage | None" = field(default=None, compare=False)

    @classmethod
    def read(cls, source: "Source | Self", *, progress: Progress | None = None) -> "Document":
        """Read a path, bytes or a binary file. A document that is already read is returned as it is."""
        if isinstance(source, Document):
            return source
        opened = Opened.of(source)
        if not opened.is_pdf:
            from suchlike.read.web.webpage import WebPage

            web = WebPage(opened)
            return cls(opened.name, web.pages(), "html", (), web)
        with Pdf(opened) as pdf:
            pages = []
            for page in pdf.pages():
                pages.append(page)
                if progress:
                    progress(len(pages), len(pdf))
        check_text(pdf.name, has_text=any(page.texts for page in pages))
        return cls(pdf.name, pages)

    def showing(self, attributes: Sequence[str]) -> Self:
        """The same web page with the values of these attributes among its words. A PDF has none."""
        if self._web is None or tuple(attributes) == self.attributes:
            return self
        return replace(self, pages=self._web.pages(attributes), attributes=tuple(attributes))

    def showing_values(self, values: Iterable[str]) -> Self:
        """The same web page with the attributes that hold those typed values which its text lacks."""
        return self.showing(self._web.attributes_holding(values)) if self._web else self

    @property
    def text_pages(self) -> list[Page]:
        return [page for page in self.pages if page.texts]

    @property
    def textless(self) -> list[int]:
        """The numbers of the pages that have no text: blank ones, and scans."""
        return [page.number for page in self.pages if not page.texts]

    def __repr__(self) -> str:
        return f"<Document {self.name!r}, {len(self.pages)} pages>"
