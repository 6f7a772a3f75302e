"""Each PDF as HTML, Markdown or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from suchlike.batch.pages import mind_textless
from suchlike.batch.result import Part, Result, noting_warnings
from suchlike.batch.tables import prepare
from suchlike.batch.watchdog import beat
from suchlike.batch.work import TOGETHER, Work
from suchlike.batch.workers import Workers
from suchlike.outline.element import Element
from suchlike.read.annotated import AnnotatedPdf
from suchlike.read.source import Opened
from suchlike.write.conversion import Conversion, Draft, converted
from suchlike.write.converted.parts import in_parts


@dataclass(frozen=True, kw_only=True)
class Converting(Work[str]):
    part_pages = 800  # headings are ranked within a part, so it is as long as memory allows
    form: str
    figures: bool = False

    def prepare(self, document: Opened) -> None:
        prepare(document)

    def open(self, document: Opened) -> AnnotatedPdf:
        return AnnotatedPdf(document)

    def read_pdf(self, pdf: AnnotatedPdf, numbers: Sequence[int], result: Result[str]) -> Draft | None:
        draft = Draft.of(pdf, numbers, beat)
        if len(numbers) <= TOGETHER and not self.figures:  # pictures need the open file
            return replace(draft, pages=list(draft.pages))
        self._fill(draft.converted(pdf if self.figures else None), draft, result)
        return None

    def finish(self, read: list[tuple[Draft, Result[str]]]) -> None:
        for conversion, (draft, result) in zip(converted([draft for draft, _ in read]), read, strict=True):
            self._fill(conversion, draft, result)

    def stream(self, document: Opened, result: Result[str], workers: Workers, key: str) -> Iterator[list[str]]:
        parts = self.in_parts(partial(_elements, document, self.figures), document, result, workers, key)
        conversions = (Conversion(document.name, [], *each) for each in parts)
        yield from ([text] for text in in_parts(conversions, self.form))
        mind_textless(result, result.pages)

    def _fill(self, conversion: Conversion, draft: Draft, result: Result[str]) -> None:
        result.textless = conversion.textless
        mind_textless(result, draft.length)
        result.parts = [[getattr(conversion, f"to_{self.form}")()]]


def _elements(document: Opened, figures: bool, part: Sequence[int]) -> Part[tuple[list[Element], str]]:
    with AnnotatedPdf(document) as pdf, noting_warnings() as said:
        conversion = Draft.of(pdf, part, lambda *_: beat()).converted(pdf if figures else None)
    return Part((conversion.elements, conversion.language), conversion.textless, said)
