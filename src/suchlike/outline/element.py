"""What a logical document is made of."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec

from suchlike.common import Place
from suchlike.read.scripts import as_script
from suchlike.tabular.table import Table

Type = Literal[
    "heading", "paragraph", "list", "contents", "item", "table", "figure", "caption", "footnote", "code", "textless"
]


class Look(msgspec.Struct, frozen=True, gc=False):
    bold: bool = False
    italic: bool = False
    code: bool = False
    rise: int = 0  # 1 for a superscript, and -1 for a subscript
    link: str = ""


PLAIN = Look()


class Span(msgspec.Struct, frozen=True, gc=False):
    """A stretch of text in one look. The space between two spans starts the second."""

    text: str
    look: Look = PLAIN


class Element(msgspec.Struct):
    type: Type
    boxes: list[Place]  # one for each page or column that it runs over
    spans: list[Span] = msgspec.field(default_factory=list)
    level: int = 0  # of a heading, from 1 to 6
    marker: str = ""  # an item's printed number, or a footnote's mark
    id: str = ""  # of a footnote; the marks that refer to it link to "#" and this
    children: "list[Element]" = msgspec.field(default_factory=list)
    table: Table | None = None
    description: str = ""  # of a figure, from the document's tags
    image: bytes = b""  # PNG

    def __repr__(self) -> str:
        text = self.text
        return f"<Element {self.type}, page {self.page}: {text[:40] + '…' * (len(text) > 40)!r}>"

    @property
    def text(self) -> str:
        """Its own text, without its marker or children. A table's has a line for each row, with tabs between cells."""
        if self.table is None:
            return plain(self.spans)
        rows: list[list[str]] = [[] for _ in range(self.table.shape[0])]
        for cell in self.table.cells:
            rows[cell.row].append(cell.text.replace("\n", " "))
        return "\n".join(filter(None, [self.table.caption, *map("\t".join, rows)]))

    @property
    def page(self) -> int:
        return self.boxes[0][0]

    @property
    def bbox(self) -> tuple[float, float, float, float]:
        return self.boxes[0][1:]


def plain(spans: Iterable[Span]) -> str:
    return "".join(as_script(each.text, raised=each.look.rise > 0) if each.look.rise else each.text for each in spans)


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    """Each element, followed by all that it holds."""
    for element in elements:
        yield element
        if element.children:
            yield from walk(element.children)
