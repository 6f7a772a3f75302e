"""A whole document's pages, read once and shared by learning, extraction and inspection."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from suchlike.arrays import Ints
from suchlike.common import Medium, Progress
from suchlike.errors import DocumentError
from suchlike.limits import DEFAULT_LIMITS, Limits
from suchlike.read.ocr.need import ocr_advice
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened, Source
from suchlike.read.view import View

if TYPE_CHECKING:
    from suchlike.read.web.webpage import WebPage


def check_text(name: str, *, has_text: bool) -> None:
    if not has_text:
        raise DocumentError(f"{name} has no text.{ocr_advice() or ' OCR found none either.'}")


def chosen_numbers(pdf: Pdf, pages: Iterable[int] | None) -> Sequence[int]:
    """Those of the pages that were asked for, in order. By default, all."""
    return range(1, len(pdf) + 1) if pages is None else sorted(set(map(pdf.checked, pages)))


def refuse_pages(name: str) -> DocumentError:
    return DocumentError(f"{name} is a web page, and only a PDF has pages and boxes to choose.")


@dataclass(frozen=True)
class Document:
    name: str
    pages: list[Page]
    medium: Medium = "pdf"
    """A web page is set out on pages too, but their numbers and positions mean nothing to its reader."""
    view: View = field(default_factory=View)
    _web: "WebPage | None" = field(default=None, compare=False)
    markup: bytes = field(default=b"", compare=False)
    """A web page's source."""
    limits: Limits = field(default=DEFAULT_LIMITS, compare=False)

    @classmethod
    def read(
        cls, source: "Source | Opened | Self", *, pages: Iterable[int] | None = None, progress: Progress | None = None
    ) -> "Document":
        """Read a path, bytes or a binary file, or some `pages` of it. A `Document` is returned as it is."""
        if isinstance(source, Document):
            return source
        opened = Opened.of(source)
        if not opened.is_pdf:
            from suchlike.read.web.webpage import WebPage

            if pages is not None:
                raise refuse_pages(opened.name)
            web = WebPage(opened)
            return cls(opened.name, web.pages(View()), "html", View(), web, opened.read(), opened.file.limits)
        with Pdf(opened) as pdf:
            numbers, read = chosen_numbers(pdf, pages), []
            for number in numbers:
                read.append(pdf.page(number))
                if progress:
                    progress(len(read), len(numbers))
        check_text(pdf.name, has_text=any(page.has_text for page in read))
        return cls(pdf.name, read, limits=opened.file.limits)

    def viewed(self, view: View) -> Self:
        """The same web page, set out in another way. A PDF has only one."""
        return self if self._web is None or view == self.view else replace(self, pages=self._web.pages(view), view=view)

    def suited_to(self, examples: Iterable[Mapping[str, str]]) -> Self:
        """The same web page, set out so that each typed value is one stretch of text."""
        values = [list(filter(None, example.values())) for example in examples]
        return self.viewed(self._web.view_for(values)) if self._web else self

    def word_nodes(self) -> list[Ints]:
        """For each word of a web page's `pages`: the node, counted from the body, at which its line starts."""
        return self._web.word_nodes(self.view) if self._web else []

    @property
    def text_pages(self) -> list[Page]:
        return [page for page in self.pages if page.texts]

    @property
    def textless(self) -> list[int]:
        """The numbers of the pages that have no text: blank ones, pictures, and scans if there is no OCR."""
        return [page.number for page in self.pages if not page.has_text]

    def __repr__(self) -> str:
        return f"<Document {self.name!r}, {len(self.pages)} pages>"
