"""A block: a paragraph, a heading, a table or a figure, as it lies on one page."""

from dataclasses import dataclass, field
from typing import Self

from suchlike.outline.element import Element, Type
from suchlike.outline.line import Line
from suchlike.read.page import Style
from suchlike.read.tags import UNTAGGED


@dataclass(slots=True, eq=False)
class Block:
    page: int
    x0: float
    top: float
    x1: float
    bottom: float
    drawn: int = -1  # unknown for a figure
    lines: list[Line] = field(default_factory=list)
    text: str = ""  # its lines with spaces between them, to be judged by
    type: Type = "paragraph"
    tag: int = UNTAGGED
    level: int = 0  # of a heading
    marker: str = ""  # as it is printed at the start of an item or a footnote
    element: Element | None = None  # a table's or a figure's; None for the later pieces of a table
    rest: "list[Block]" = field(default_factory=list)  # where it goes on, in another column or on another page

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        first, last = lines[0], lines[-1] if lines[0].upright else max(lines, key=lambda line: line.bottom)
        x0, x1 = min(line.x0 for line in lines), max(line.x1 for line in lines)
        text = " ".join([line.text for line in lines])
        return cls(first.page, x0, first.top, x1, last.bottom, first.drawn, lines, text, tag=first.tag)

    @property
    def style(self) -> Style:
        return self.lines[len(self.lines) // 2].style

    def stands_over(self, other: "Block") -> bool:
        """Whether the other is further down the same column."""
        return self.page == other.page and self.top < other.top and self.x0 < other.x1 and other.x0 < self.x1
