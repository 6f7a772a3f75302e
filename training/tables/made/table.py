"""A table before it has markup: what each cell says and what it is for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

# A head names a column and a key names a row. A label only looks like one: an entity's name, a form's prompt.
Role = Literal["head", "key", "label", "value", "title", "note", "blank"]
# A site has habits of markup, print has only emphasis and alignment, and a bare table has at most `th`.
Finish = Literal["site", "print", "bare"]


@dataclass
class Cell:
    html: str = ""
    role: Role = "value"
    colspan: int = 1
    rowspan: int = 1


Row = list[Cell]


@dataclass
class Table:
    rows: list[Row]
    kind: Literal["data", "layout"] = "layout"
    attribute_cols: list[int] = field(default_factory=list)
    caption: str = ""
    finish: Finish = "site"

    @property
    def attribute_rows(self) -> list[int]:
        return [y for y, row in enumerate(self.rows) if any(cell.role == "head" for cell in row)]


def cells(texts: Iterable[str], role: Role = "value") -> Row:
    return [Cell(text, role) for text in texts]


def width_of(rows: list[Row]) -> int:
    return max(sum(cell.colspan for cell in row) for row in rows)
