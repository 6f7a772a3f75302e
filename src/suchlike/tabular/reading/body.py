"""A table's rows and columns as a reader takes them, ready to be told as pairs or as records."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from suchlike.tabular.cell import Cell
from suchlike.tabular.reading.amounts import SIGNS, join_amounts
from suchlike.tabular.reading.columns import COLONS, clear_colons, merge_columns
from suchlike.tabular.reading.groups import Group, Parts, divide
from suchlike.tabular.reading.kinds import BODY, kinds_of
from suchlike.tabular.reading.lines import Path, paths_of, spread

_MARKS = SIGNS | COLONS


@dataclass(slots=True)
class Body:
    parts: Parts
    cols: list[int]  # the grid column of each place in a line
    key_cols: Set[int]
    spanned: bool  # whether a cell may fill several places

    def named_groups(self) -> Iterator[tuple[Group, list[Path]]]:
        """Each group, with the path that its header gives each place."""
        header, paths = None, []
        for group in self.parts.groups:
            if group.header is not header:
                header, paths = group.header, paths_of(group.header, len(self.cols))
            yield group, paths

    @property
    def sideways(self) -> bool:
        """Whether the attributes run only down the side."""
        return not self.key_cols.isdisjoint(self.cols) and not any(group.header for group in self.parts.groups)


def read_body(cells: list[Cell], header_rows: Set[int], key_cols: Set[int], *, plain: bool) -> Body:
    """With `plain`, as for a layout table, every row is part of the body."""
    cols, lines = spread(cells)
    kinds = dict.fromkeys(lines, BODY) if plain else kinds_of(lines, cells, header_rows, key_cols)
    spanned = any([cell.colspan > 1 for cell in cells])  # noqa: C419 - a list is quicker, and few tables end early
    body = Body(divide(lines, kinds), cols, key_cols, spanned)
    marks = _MARKS.intersection([cell.text for cell in cells])
    if body.parts.groups and (spanned or marks or body.parts.aside_rows or body.parts.section_rows):
        _tidy(body, signs=bool(marks & SIGNS), colons=bool(marks & COLONS))
    return body


def _tidy(body: Body, *, signs: bool, colons: bool) -> None:
    groups = body.parts.groups
    header = [line for each in {id(group.header): group.header for group in groups}.values() for line in each]
    lines = [line for group in groups for line in group.lines]
    if colons and lines:
        clear_colons(header, lines)
    if signs:
        body.spanned = True
        places = [place for place, col in enumerate(body.cols) if col not in body.key_cols]
        for group, paths in body.named_groups():
            for line in group.lines:
                join_amounts(line, paths, places)
    body.cols = merge_columns(header, lines, body.cols, body.key_cols)
