"""A PDF as a logical document, ready to be written."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count

from suchlike.errors import SuchlikeWarning
from suchlike.outline.document import outlines
from suchlike.outline.element import Element
from suchlike.outline.leaves import Pages
from suchlike.read.annotated import AnnotatedPdf
from suchlike.read.document import Progress, check_text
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
    [conversion] = convert_together([document], pages=pages, figures=figures, progress=progress)
    if conversion.textless:
        message = f"No text on {named_pages(conversion.textless)} of {conversion.source}.{ocr_advice()}"
        warnings.warn(message, SuchlikeWarning, stacklevel=2)
    return conversion


def convert_together(
    documents: Sequence[Source], *, pages: Iterable[int] | None, figures: bool, progress: Progress | None
) -> list[Conversion]:
    """Short documents take a fifth less time together, but the fault of one fails them all."""
    with ExitStack() as stack:
        pdfs = [stack.enter_context(AnnotatedPdf(document)) for document in documents]
        chosen = None if pages is None else sorted(set(map(min(pdfs, key=len).checked, pages)))
        numbers = [list(range(1, len(pdf) + 1) if chosen is None else chosen) for pdf in pdfs]
        done, total = count(1), sum(map(len, numbers))

        def read(pdf: AnnotatedPdf, wanted: list[int]) -> Pages:
            for number in wanted:
                yield pdf.annotated(number)
                if progress:
                    progress(next(done), total)

        found = outlines(pdfs, list(map(read, pdfs, numbers)))
        return [_finished(*each, figures=figures) for each in zip(pdfs, numbers, found, strict=True)]


def _finished(pdf: AnnotatedPdf, numbers: list[int], elements: list[Element], *, figures: bool) -> Conversion:
    conversion = Conversion(pdf.name, numbers, elements, pdf.language())
    check_text(pdf.name, has_text=len(conversion.textless) < len(pdf))
    if figures:
        crop_figures(pdf, elements)
    return conversion
