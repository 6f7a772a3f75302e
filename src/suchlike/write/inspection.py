"""What suchlike saw in a document, as one HTML file that needs nothing else."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from suchlike.common import Progress
from suchlike.escaping import escaped
from suchlike.files import replacing
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.words import Words
from suchlike.outline.document import outlines
from suchlike.read.annotated import AnnotatedPdf
from suchlike.read.document import Document
from suchlike.read.ocr.need import ocr_advice
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Source
from suchlike.records.examples import Like
from suchlike.records.learn import learn
from suchlike.records.results import Records
from suchlike.records.wrapper import Wrapper
from suchlike.wording import counted, named_pages
from suchlike.write.inspection_lists import lists
from suchlike.write.inspection_text import set_out
from suchlike.write.layers import layers
from suchlike.write.marks import legend, marks, rectangles
from suchlike.write.outline_layers import heading_tree, outline_layers
from suchlike.write.pictures import picture_url

DEFAULT_PAGES = 10


@dataclass(frozen=True)
class Inspection:
    document: Document
    pages: list[int]  # the numbers of those shown
    records: Records | None
    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        with replacing(Path(path)) as file:
            file.write(self.html.encode())


def inspect(
    document: Source,
    *,
    wrapper: Wrapper | None = None,
    like: Like | None = None,
    pages: Iterable[int] | None = None,
    progress: Progress | None = None,
) -> Inspection:
    """Draw a PDF's pages with their layout and structure and, given a wrapper or an example, their records.

    Without `pages` it shows up to ten, from the first that has a record. Of a web page it shows all the text.

    >>> inspect("report.pdf", like={"name": "Gold Crest", "beds": "35"}).save("report.html")
    """
    if wrapper is not None and like is not None:
        raise TypeError("inspect takes a wrapper or an example, not both")
    if isinstance(document, str | os.PathLike) and Path(document).is_fifo():
        document = Path(document).read_bytes()  # it is opened twice: for its words, and for its pictures
    read = Document.read(document, progress=progress)
    wrapper = wrapper if like is None else learn(read, like=like)
    records = wrapper.extract(read) if wrapper else None
    if read.medium == "html":
        shown, tree = [page.number for page in read.pages], ""
        sections = _web_section(read, records, shown)
    else:
        with AnnotatedPdf(document) as pdf:
            numbers = _default_pages(len(pdf), records) if pages is None else pages
            shown = sorted({pdf.page(number).number for number in numbers})  # which refuses a page that it lacks
            [elements] = outlines([(pdf.name, map(pdf.annotated, shown), pdf.bookmarks())])
            sections = "".join(_sections(pdf, read, records, shown, outline_layers(elements)))
        tree = heading_tree(elements)
    text = Template(_asset("html")).substitute(
        title=escaped(Path(read.name).name),
        style=_asset("css"),
        script=_asset("js"),
        mode="layout" if records is None else "records",
        layout_checked="" if records else "checked",
        notes="".join(_notes(read, records, shown)),
        legend=legend(records.fields if records else []),
        tree=tree,
        medium=read.medium,
        sections=sections,
    )
    return Inspection(read, shown, records, text)


def _default_pages(count: int, records: Records | None) -> range:
    first = max(1, min((records[0].page if records else None) or 1, count - DEFAULT_PAGES + 1))
    return range(first, min(first + DEFAULT_PAGES, count + 1))


def _notes(document: Document, records: Records | None, shown: list[int]) -> Iterator[str]:
    count = len(document.pages)
    if len(shown) < count:
        yield f"<p>Showing {named_pages(shown)} of {count:,}. Choose others with <code>--pages</code>.</p>"
    if document.textless and document.medium == "pdf":
        yield f"<p>No text on {named_pages(document.textless)}.{ocr_advice()}</p>"
    if records is None:
        divided = ", and to have pages divided into columns" * (document.medium == "pdf")
        yield f"<p>Give an example or a wrapper to see records{divided}.</p>"
        return
    doubted = sum(bool(record.doubts) for record in records)
    yield f"<p>{counted(len(records), 'record')} in the document, {doubted or 'none'} with doubts.</p>"
    yield from (f'<p class="warning">Warning: {escaped(doubt)}.</p>' for doubt in records.doubts)
    if records.unclaimed:
        where = f" on {named_pages(records.unclaimed)}" * (document.medium == "pdf")
        yield f'<p class="warning">No match took some record-like text{where}.</p>'


def _graphs(document: Document, records: Records | None) -> list[tuple[range, Graph]]:
    """Each with the numbers of the pages that it speaks for."""
    if records is not None:
        return [(passage.pages, passage.graph) for passage in records.passages]
    return [(range(1, len(document.pages) + 1), Graph(Sheet(Words.of(document.pages))))] if document.text_pages else []


def _web_section(document: Document, records: Records | None, shown: list[int]) -> str:
    marked = marks(records, shown)
    text = "".join(
        set_out(graph, index, marked[page.number])
        for numbers, graph in _graphs(document, records)
        for index, page in enumerate(graph.words.pages)
        if page.number in numbers
    )
    return f'<section><h2>Text</h2><div class="text">{text}</div>{lists(records, [None])[None]}</section>\n'


def _sections(
    pdf: Pdf, document: Document, records: Records | None, shown: list[int], logical: dict[int, str]
) -> Iterator[str]:
    marked, listed, paths = marks(records, shown), lists(records, shown), dict.fromkeys(shown, "")
    for numbers, graph in _graphs(document, records):
        pages = [
            (index, page)
            for index, page in enumerate(graph.words.pages)
            if page.number in numbers and page.number in paths
        ]
        drawn = layers(graph) if pages else []
        for index, page in pages:
            paths[page.number] = "".join(f'<path class="{each.name}" d="{each.path(index, page)}"/>' for each in drawn)
    for number in shown:
        shapes = paths[number] + logical.get(number, "") + rectangles(marked[number])
        yield _section(pdf, document.pages[number - 1], shapes, listed[number])


def _section(pdf: Pdf, page: Page, shapes: str, listed: str) -> str:
    width, height = (page.height, page.width) if page.turns % 2 else (page.width, page.height)
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return (
        f'<section id="page-{page.number}"><h2>Page {page.number}{"" if page.texts else " has no text"}</h2>'
        f'<svg viewBox="0 0 {width:.1f} {height:.1f}" style="--width:{width:.0f}px">'
        f'<image {size} preserveAspectRatio="none" href="{picture_url(pdf, page)}"/>{shapes}</svg>{listed}</section>\n'
    )


def _asset(suffix: str) -> str:
    return Path(__file__).with_suffix(f".{suffix}").read_text(encoding="utf-8")
