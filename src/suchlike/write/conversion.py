"""A PDF as a logical document, ready to be written."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from suchlike.errors import SuchlikeWarning
from suchlike.outline.document import outline
from suchlike.outline.element import Element
from suchlike.read.annotated import AnnotatedPdf, Annotations
from suchlike.read.document import Progress, check_text
from suchlike.read.page import Page
from suchlike.read.source import Source
from suchlike.wording import counted, named_pages
from suchlike.write.converted import html, json, markdown
from suchlike.write.pictures import crop_figures


@dataclass(frozen=True, repr=False)
class Conversion:
    source: str
    pages: list[int]  # the numbers of those converted
    elements: list[Element]  # in reading order
    language: str = ""

    def __repr__(self) -> str:
        return f"<Conversion of {self.source!r}, {counted(len(self.pages), 'page')}>"

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    @property
    def textless(self) -> list[int]:
        """The numbers of the pages that have no text: blank ones, and scans."""
        return [element.page for element in self.elements if element.type == "textless"]

    def to_html(self) -> str:
        """A whole web page, which fetches nothing."""
        return html.to_html(self.elements, self.source, self.language)

    def to_markdown(self) -> str:
        """CommonMark with pipe tables, and HTML for what they cannot hold."""
        return markdown.to_markdown(self.elements)

    def to_json(self) -> str:
        """An object with `source`, `textless` and `elements`, each of which has its type, text, page and box."""
        return json.to_json(self.elements, self.source, self.textless)


def convert(
    document: Source, *, pages: Iterable[int] | None = None, figures: bool = False, progress: Progress | None = None
) -> Conversion:
    """A PDF's headings, paragraphs, lists and tables, in reading order. With `figures`, its pictures too.

    >>> convert("report.pdf").to_markdown()
    """
    with AnnotatedPdf(document) as pdf:
        numbers = list(range(1, len(pdf) + 1)) if pages is None else sorted(set(map(pdf.checked, pages)))
        elements = outline(_read(pdf, numbers, progress), pdf.bookmarks(), pdf.name)
        conversion = Conversion(pdf.name, numbers, elements, pdf.language())
        check_text(pdf.name, has_text=len(conversion.textless) < len(pdf))
        if figures:
            crop_figures(pdf, elements)
    if conversion.textless:
        warnings.warn(f"No text on {named_pages(conversion.textless)} of {pdf.name}.", SuchlikeWarning, stacklevel=2)
    return conversion


def _read(pdf: AnnotatedPdf, numbers: list[int], progress: Progress | None) -> Iterator[tuple[Page, Annotations]]:
    for done, number in enumerate(numbers, 1):
        yield pdf.annotated(number)
        if progress:
            progress(done, len(numbers))
