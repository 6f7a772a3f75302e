"""What is drawn. Lengths are in points, from the top left corner."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

BLACK = "#000000"
WHITE = "#ffffff"


class MisfitError(Exception):
    """The content does not fit the template, which must be drawn again."""


class Style(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False
    colour: str = BLACK
    rise: float = 0
    """Above the baseline, for a superscript."""


class Text(NamedTuple):
    x: float
    y: float
    """The baseline."""
    text: str
    style: Style
    label: bool = False
    cell: float = 0
    """The left edge of its cell, by which the content stream may be ordered."""


class Shape(NamedTuple):
    """A filled rectangle, or a rule if it has no width or no height."""

    x: float
    y: float
    width: float
    height: float
    colour: str = BLACK


@dataclass
class Block:
    height: float = 0
    texts: list[Text] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    splits: bool = False
    keeps: bool = False
    """Stays in one column with the next block."""
    starts_page: bool = False
    reprise: "Block | None" = None
    """Printed above it when it opens a column: the table's header, continued headings."""
    running: "Block | None" = None
    """Printed at the top of its page."""

    def put(self, other: "Block", x: float = 0, y: float = 0) -> "Block":
        self.texts += [Text(t.x + x, t.y + y, t.text, t.style, t.label, t.cell + x) for t in other.texts]
        self.shapes += [Shape(s.x + x, s.y + y, s.width, s.height, s.colour) for s in other.shapes]
        self.height = max(self.height, y + other.height)
        return self

    def shade(self, width: float, colour: str) -> None:
        self.shapes.insert(0, Shape(0, 0, width, self.height, colour))

    def whiten(self) -> None:
        self.texts = [text._replace(style=text.style._replace(colour=WHITE)) for text in self.texts]

    def rule(self, y: float, width: float, x: float = 0) -> None:
        self.shapes.append(Shape(x, y, width, 0))

    def box(self, width: float, x: float = 0) -> None:
        self.rule(0, width, x)
        self.rule(self.height, width, x)
        self.shapes += [Shape(x, 0, 0, self.height), Shape(x + width, 0, 0, self.height)]

    def split(self, room: float) -> "tuple[Block, Block] | None":
        """Cuts it between lines, as low as `room` allows."""
        extents = {(t.y - 0.75 * t.style.size, t.y + 0.22 * t.style.size) for t in self.texts}
        cuts = [
            cut for _, cut in extents if cut <= room and not any(top < cut < bottom - 0.01 for top, bottom in extents)
        ]
        if not cuts:
            return None
        cut = max(cuts)
        head = Block(cut, [t for t in self.texts if t.y < cut])
        tail = Block(self.height, [t for t in self.texts if t.y >= cut])
        for shape in self.shapes:
            bottom = shape.y + shape.height
            if shape.y < cut:
                head.shapes.append(shape._replace(height=min(bottom, cut) - shape.y))
            if bottom > cut:
                tail.shapes.append(shape._replace(y=max(shape.y, cut), height=bottom - max(shape.y, cut)))
        return head, Block(splits=True, reprise=self.reprise, running=self.running).put(tail, y=-cut)


def stack(blocks: Iterable[Block]) -> Block:
    whole = Block()
    for block in blocks:
        whole.put(block, y=whole.height)
    return whole


def abreast(blocks: Iterable[Block], step: float) -> Block:
    whole = Block()
    for index, block in enumerate(blocks):
        whole.put(block, x=index * step)
    return whole
