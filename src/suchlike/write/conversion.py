"""A PDF as a logical document, ready to be written."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from suchlike.common import Progress
from suchlike.errors import SuchlikeWarning
from suchlike.outline.document import outlines
from suchlike.outline.element import Element
from suchlike.outline.leaves import Pages
from suchlike.read.annotated import AnnotatedPdf
from suchlike.read.bookmarks import Bookmark
from suchlike.read.document import check_text, chosen_numbers
from suchlike.read.ocr.need import ocr_advice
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
        conversion = Draft.of(pdf, chosen_numbers(pdf, pages), progress).converted(pdf if figures else None)
    check_text(pdf.name, has_text=len(conversion.textless) < len(pdf))
    if conversion.textless:
        message = f"No text on {named_pages(conversion.textless)} of {conversion.source}.{ocr_advice()}"
        warnings.warn(message, SuchlikeWarning, stacklevel=2)
    return conversion


@dataclass(frozen=True)
class Draft:
    """All that conversion needs of a PDF. Once its `pages` are a list, the file may be closed."""

    name: str
    length: int
    numbers: Sequence[int]
    pages: Pages
    bookmarks: list[Bookmark]
    language: str

    @classmethod
    def of(cls, pdf: AnnotatedPdf, numbers: Sequence[int], progress: Progress | None) -> Self:
        def read() -> Pages:
            for done, number in enumerate(numbers, 1):
                yield pdf.annotated(number)
                if progress:
                    progress(done, len(numbers))

        return cls(pdf.name, len(pdf), numbers, read(), pdf.bookmarks(), pdf.language())

    def converted(self, pictured: AnnotatedPdf | None) -> Conversion:
        """With the pictures of its figures, if their file is given."""
        [conversion] = converted([self])
        if pictured is not None:
            crop_figures(pictured, conversion.elements)
        return conversion


def converted(drafts: Sequence[Draft]) -> list[Conversion]:
    """Short documents take a fifth less time together, but the fault of one fails them all."""
    found = outlines([(each.name, each.pages, each.bookmarks) for each in drafts])
    return [
        Conversion(draft.name, list(draft.numbers), elements, draft.language)
        for draft, elements in zip(drafts, found, strict=True)
    ]
