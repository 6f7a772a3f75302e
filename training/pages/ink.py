"""What is drawn. Lengths are in points, from the top left corner; colours are 0xRRGGBB."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import NamedTuple

BLACK = 0x000000
WHITE = 0xFFFFFF
ASCENT, DESCENT = 0.76, 0.22  # ems: the tallest letters of the standard fonts

Box = tuple[float, float, float, float]
Point = tuple[float, float]


class Style(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False
    colour: int = BLACK
    stretch: float = 1
    rise: float = 0
    underline: bool = False

    def scaled(self, factor: float) -> "Style":
        return self._replace(size=round(self.size * factor, 1))


class Tag(NamedTuple):
    role: str
    block: int
    table: int = -1
    row: int = -1
    col: int = -1
    rowspan: int = 0
    colspan: int = 0
    header: bool = False


LEADER = Tag("leader", -1)
"""Dot leaders are drawn, but are no piece of text: the reader drops them."""


class Run(NamedTuple):
    offset: float
    text: str
    style: Style


@dataclass(slots=True)
class Line:
    x: float
    y: float
    """The baseline."""
    width: float
    size: float
    runs: list[Run]
    tag: Tag
    spacing: float = 0
    """Added to each space, to justify the line."""
    angle: float = 0
    """Degrees anticlockwise, around the start of the baseline."""
    typed: bool = False
    """Joined by spaces to the other typed lines on its baseline."""

    @property
    def box(self) -> Box:
        up, down = -ASCENT * self.size, DESCENT * self.size
        if not self.angle:
            return self.x, self.y + up, self.x + self.width, self.y + down
        c, s = cos(radians(self.angle)), sin(radians(self.angle))
        xs = [self.x + along * c + across * s for along in (0, self.width) for across in (up, down)]
        ys = [self.y - along * s + across * c for along in (0, self.width) for across in (up, down)]
        return min(xs), min(ys), max(xs), max(ys)


@dataclass(slots=True)
class Shape:
    kind: str
    """A "rule", "rectangle", "oval" or "image" between two corners, or a "path" or "curve" through its points."""
    points: Sequence[Point]
    fill: int | None = None
    stroke: int | None = None
    weight: float = 0.5
    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Block:
    height: float = 0
    lines: list[Line] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    @property
    def right(self) -> float:
        return max((line.x + line.width for line in self.lines), default=0)

    def put(self, other: "Block", x: float = 0, y: float = 0) -> "Block":
        """Moves the other block's contents into this one."""
        for line in other.lines:
            line.x += x
            line.y += y
        for shape in other.shapes:
            shape.x += x
            shape.y += y
        self.lines += other.lines
        self.shapes += other.shapes
        self.height = max(self.height, y + other.height)
        return self

    def add(self, other: "Block", x: float = 0, gap: float = 0) -> "Block":
        """Puts the other block underneath; the gap is left out at the top."""
        return self.put(other, x, self.height and self.height + gap)

    def rule(self, x0: float, y0: float, x1: float, y1: float, colour: int = BLACK, weight: float = 0.5) -> None:
        self.shapes.append(Shape("rule", ((x0, y0), (x1, y1)), None, colour, weight))

    def rectangle(self, box: Box, fill: int | None = None, stroke: int | None = None, weight: float = 0.5) -> None:
        self.shapes.append(Shape("rectangle", (box[:2], box[2:]), fill, stroke, weight))

    def cut(self, room: float) -> "Block":
        """The lines that fit. A block with shapes fits whole or not at all."""
        if self.height <= room:
            return self
        lines = [] if self.shapes else [line for line in self.lines if line.y + DESCENT * line.size <= room]
        return Block(room if lines else 0, lines)


def stack(blocks: Iterable[Block], gap: float = 0) -> Block:
    whole = Block()
    for block in blocks:
        if block.height:
            whole.add(block, gap=gap)
    return whole


def framed(block: Block, width: float, pad: float, fill: int | None, stroke: int | None, weight: float = 0.5) -> Block:
    whole = Block(block.height + 2 * pad)
    whole.rectangle((0, 0, width, whole.height), fill, stroke, weight)
    return whole.put(block, pad, pad)
