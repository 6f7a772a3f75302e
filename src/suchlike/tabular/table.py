"""A table of either medium, with its attribute lines."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from suchlike.common import Box, Place
from suchlike.tabular.cell import Cell, Link, Pair
from suchlike.tabular.reading.body import Body, read_body
from suchlike.tabular.reading.keys import is_key
from suchlike.tabular.reading.pairs import pairs_of
from suchlike.tabular.reading.records import Frame, frame_of
from suchlike.tabular.views import frames, html, markdown, notebook

if TYPE_CHECKING:
    import pandas
    import polars

__all__ = ["Box", "Cell", "Link", "Pair", "Table"]


@dataclass(repr=False)
class Table:
    """A recognised table. It is read once, when first asked: to correct one, use `dataclasses.replace`."""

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
    boxes: list[Place] = field(default_factory=list)  # one for each page that it runs over

    def __repr__(self) -> str:
        return f"<Table {self.index} of {self.source!r}: {self.kind}, {self.shape[0]} × {self.shape[1]}>"

    def _repr_html_(self) -> str:
        return notebook.shaded(self)

    @property
    def label(self) -> str:
        """Where it is, such as `page.html, table 3`."""
        return f"{self.source}, table {self.index}" + (f", page {self.page}" if self.page else "")

    @property
    def title(self) -> list[str]:
        """The text of each row above the header and the records, such as a name or a unit."""
        return self._body.parts.title

    @property
    def notes(self) -> list[str]:
        """The text of each footnote row."""
        return self._body.parts.notes

    @property
    def section_rows(self) -> set[int]:
        """The rows that name the rows under them."""
        return self._body.parts.section_rows

    @property
    def aside_rows(self) -> set[int]:
        """The rows of the title and of notes."""
        return self._body.parts.aside_rows

    @property
    def sideways(self) -> bool:
        """Whether the attributes run only down the side, so that each column of values is a record."""
        return self._body.sideways

    @cached_property
    def roles(self) -> list[str]:
        """For each of `cells`, "attribute" or "value"."""
        rows = dict.fromkeys(self.aside_rows, "value")
        rows |= dict.fromkeys([*self.attribute_rows, *self.section_rows], "attribute")
        if not (cols := self._body.key_cols):
            return [rows.get(cell.row, "value") for cell in self.cells]
        return [
            rows.get(cell.row) or ("attribute" if cell.col in cols and is_key(cell, cols) else "value")
            for cell in self.cells
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each value that is not blank, with its full attribute path. A layout table has none."""
        return pairs_of(self._body) if self.kind == "data" else []

    @property
    def columns(self) -> list[str]:
        """The name of each field, no two alike. The levels of a stacked header are joined by ` / `."""
        return self._frame.names

    @property
    def rows(self) -> list[list[str | None]]:
        """Each record's values, in the order of `columns`."""
        return self._frame.rows

    def records(self) -> list[dict[str, str | None]]:
        """Each record's fields as printed text, or None where it is blank. Keys and values make one record."""
        names = self.columns
        return [dict(zip(names, row, strict=True)) for row in self.rows]

    def to_pandas(self, *, convert: bool = False) -> "pandas.DataFrame":
        """The records as text, with a MultiIndex for stacked headers. `attrs` has the caption, title and notes.

        With `convert`, a column whose values all fit one convention holds numbers or dates.
        """
        frame = frames.to_pandas(self._frame, self.label, convert=convert)
        frame.attrs.update(caption=self.caption, title=list(self.title), notes=list(self.notes))
        return frame

    def to_polars(self, *, convert: bool = False) -> "polars.DataFrame":
        """The records as text, under the names in `columns`. `convert` is as for `to_pandas`."""
        return frames.to_polars(self._frame, self.label, convert=convert)

    def to_html(self) -> str:
        """The grid, with its caption, head, sections, spans and the scope of each attribute."""
        return html.to_html(self)

    def to_markdown(self) -> str:
        """A pipe table or, where pipes cannot hold the spans or the headers, HTML."""
        return markdown.to_markdown(self)

    @cached_property
    def _body(self) -> Body:
        return read_body(self.cells, set(self.attribute_rows), set(self.attribute_cols), plain=self.kind != "data")

    @cached_property
    def _frame(self) -> Frame:
        return frame_of(self._body)
