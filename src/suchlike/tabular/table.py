"""A table of either medium, with its attribute lines."""

from dataclasses import dataclass

import msgspec

Box = tuple[float, float, float, float]


class Link(msgspec.Struct, gc=False):
    """A link or an image in a cell."""

    address: str
    text: str  # a link's words, or an image's alternative text
    image: bool = False


class Cell(msgspec.Struct, gc=False):
    row: int
    col: int
    rowspan: int
    colspan: int
    text: str  # as printed, with a line feed for each break
    likelihood: float = 0.0  # how much its words read like an attribute, from 0 to 1
    links: tuple[Link, ...] = ()


@dataclass
class Table:
    source: str
    index: int
    kind: str  # "data" or "layout"
    score: float
    attribute_rows: list[int]
    attribute_cols: list[int]
    cells: list[Cell]  # row by row, blank ones too; no two overlap, but some places may have no cell
    shape: tuple[int, int]  # rows and columns
    caption: str = ""
    page: int | None = None
    bbox: Box | None = None
