"""A table as HTML that says what each cell is."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from suchlike.escaping import escaped
from suchlike.tabular.cell import Cell
from suchlike.tabular.views.inline import inline

if TYPE_CHECKING:
    from suchlike.tabular.table import Table

Style = Callable[[Cell, str], str]  # further attributes for a cell in a role


def to_html(table: "Table", style: Style = lambda _cell, _role: "", rows: int | None = None) -> str:
    """The whole grid, or its first `rows`. It has no blank line, which would end it in Markdown."""
    lines = ["<table>", *[f"<caption>{broken(table.caption)}</caption>"] * bool(table.caption)]
    markup = _rows(table, style, table.shape[0] if rows is None else min(rows, table.shape[0]))
    for tag, start, end in _row_groups(table, len(markup)):
        lines += [f"<{tag}>", *markup[start:end], f"</{tag}>"]
    return "\n".join([*lines, "</table>"])


def broken(text: str) -> str:
    return "<br>".join(map(escaped, text.split("\n")))


def _rows(table: "Table", style: Style, count: int) -> list[str]:
    rows: list[list[str]] = [[] for _ in range(count)]
    free = [0] * table.shape[1]  # for each column, the first row that no cell so far covers
    header_rows, row, col = set(table.attribute_rows), 0, 0
    for cell, role in zip(table.cells, table.roles, strict=True):
        if cell.row >= count:
            break
        holes = sum(each <= cell.row for each in free[col if cell.row == row else 0 : cell.col])
        row, col = cell.row, cell.col + cell.colspan
        free[cell.col : col] = [row + cell.rowspan] * cell.colspan
        scope = "rowgroup" if row in table.section_rows else "col" if row in header_rows else "row"
        rows[row] += ["<td></td>" * holes, _cell(cell, scope if role == "attribute" else "", style(cell, role))]
    return [f"<tr>{''.join(cells)}</tr>" for cells in rows]


def _cell(cell: Cell, scope: str, more: str) -> str:
    spans = {"rowspan": cell.rowspan, "colspan": cell.colspan}
    more = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1) + more
    text = inline(cell, broken, '<a href="{address}">{words}</a>')
    return f'<th scope="{scope}"{more}>{text}</th>' if scope else f"<td{more}>{text}</td>"


def _row_groups(table: "Table", count: int) -> Iterator[tuple[str, int, int]]:
    """The head, and a body for each section. A browser ends a span with its group, so no group ends inside one."""
    ends = [0] * table.shape[0]
    for cell in table.cells:
        ends[cell.row] = max(ends[cell.row], cell.row + cell.rowspan)
    cuts = {row for row, reach in enumerate(accumulate(ends, max), 1) if reach <= row}
    header_rows = set(table.attribute_rows)
    head = min(header_rows, default=0)
    if not table.aside_rows.issuperset(cell.row for cell in table.cells if cell.row < head and cell.text):
        head = 0
    while head in header_rows:
        head += 1
    starts = sorted({0, count} | {row for row in ({head} | table.section_rows) & cuts if head <= row < count})
    for start, end in pairwise(starts):
        yield "thead" if end == head else "tbody", start, end
