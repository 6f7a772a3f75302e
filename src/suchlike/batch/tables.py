"""Tables from each document."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from suchlike.batch.result import Part, Result, noting_warnings
from suchlike.batch.work import Work
from suchlike.batch.workers import Workers
from suchlike.read.source import Opened
from suchlike.tabular.find import Found, Read
from suchlike.tabular.model import shipped
from suchlike.tabular.query import Query
from suchlike.tabular.table import Table

if TYPE_CHECKING:
    from suchlike.read.pdf import Pdf
    from suchlike.tabular.printed.chains import Chain
    from suchlike.tabular.printed.pieces import Piece

T = TypeVar("T")

_TOGETHER = 20_000  # cells of a long document's tables that are judged in one go


def prepare(document: Opened) -> None:
    shipped().lexicon.look_up([])  # which builds its index
    if document.is_pdf:
        for name in ("batch.pages", "tabular.printed.search", "tabular.printed.tables"):
            import_module(f"suchlike.{name}")
        import_module("suchlike.layout.survey.judge").shipped()
    else:
        import_module("suchlike.read.html")


@dataclass(frozen=True, kw_only=True)
class Search(Work[T]):
    query: Query
    render: Callable[[Table], T]  # is called in the worker, since a table's text is much cheaper to send than it is

    def prepare(self, document: Opened) -> None:
        prepare(document)

    def read_pdf(self, pdf: "Pdf", numbers: Sequence[int], result: Result[T]) -> Read:
        from suchlike.batch.pages import Pages, mind_textless
        from suchlike.tabular.printed.selection import cropped

        if box := self.query.box:
            return Read(pdf.name, [], [cropped(pdf.page(box[0]), box, pdf.name)], pdf.file.limits)
        result.textless = (pages := Pages(pdf, numbers)).textless(numbers)
        mind_textless(result, len(pdf))
        return Read(pdf.name, [], list(pages.held.values()), pdf.file.limits)

    def read_web(self, document: Opened, result: Result[T]) -> Read:
        if self.pages is not None:
            from suchlike.read.document import refuse_pages

            raise refuse_pages(document.name)
        return Read.web(document)

    def finish(self, read: list[tuple[Read, Result[T]]]) -> None:
        for found, (_, result) in zip(self.query.find([each for each, _ in read]), read, strict=True):
            result.parts = [chosen := list(map(self.render, self.query.choose(found)))]
            result.count, result.lack = len(chosen), "" if chosen else self.query.lack(found.total, len(found.tables))

    def stream(self, document: Opened, result: Result[T], workers: Workers, key: str) -> Iterator[list[T]]:
        """The workers find each page's pieces. They are joined here, since a table may run from part to part."""
        from suchlike.batch.pages import mind_textless
        from suchlike.tabular.printed.chains import chains

        parts = self.in_parts(partial(_pieces, document, result.waiting), document, result, workers, key)
        found, total = chains(chain.from_iterable(parts)), 0
        while tables := self.query.printed(_some(found), document.name):
            for table in tables:
                table.index, total = total, total + 1
            chosen = list(map(self.render, self.query.choose(Found(tables, total))))
            result.count += len(chosen)
            yield chosen
            del tables, chosen  # before the next are made
        mind_textless(result, result.pages)
        result.lack = "" if result.count else self.query.lack(total, total)


def _some(chains: "Iterator[Chain]") -> "list[Chain]":
    taken, cells = [], 0
    for each in chains:
        taken.append(each)
        if (cells := cells + len(each.texts)) > _TOGETHER:
            break
    return taken


def _pieces(document: Opened, numbers: Sequence[int], part: Sequence[int]) -> "Part[list[Piece]]":
    from suchlike.batch.pages import Pages
    from suchlike.read.pdf import Pdf
    from suchlike.tabular.printed.search import loose_pieces

    with Pdf(document) as pdf, noting_warnings() as said:
        textless = (pages := Pages(pdf, numbers)).textless(part)
        pieces = loose_pieces(list(pages.held.values()))
    return Part(pieces, textless, said)
