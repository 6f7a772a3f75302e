"""A table as a notebook shows it: what was recognised, and why."""

from typing import TYPE_CHECKING

from suchlike.escaping import escaped
from suchlike.tabular.cell import Cell
from suchlike.tabular.views.html import to_html

if TYPE_CHECKING:
    from suchlike.tabular.table import Table

_ROWS = 60  # as many as pandas shows
_DEEPEST = 0.6  # opacity that leaves text legible on light and dark themes
_CELL = "padding:3px 8px;text-align:left;vertical-align:top;border:1px solid #8884"
_MARK = "font-weight:bold;box-shadow:inset 0 0 0 2px #3b78d8"


def shaded(table: "Table") -> str:
    """Styles are inline, since some notebooks strip style sheets."""
    cut = f" Showing the first {_ROWS} rows." * (table.shape[0] > _ROWS)
    grid = to_html(table, _style, _ROWS).replace("<table>", '<table style="border-collapse:collapse">', 1)
    return (
        f'<div style="margin-bottom:1em"><p><b>{escaped(table.label)}</b>: {table.kind}, score {table.score:.2f}, '
        f"{table.shape[0]:,} × {table.shape[1]:,}</p>{grid}"
        f'<p style="font-size:smaller;opacity:0.75">Attributes are outlined. The deeper its orange, '
        f"the more a cell reads like one.{cut}</p></div>"
    )


def _style(cell: Cell, role: str) -> str:
    shade = f"background:rgba(255,150,30,{_DEEPEST * cell.likelihood:.2f})"
    mark = f";{_MARK}" * (role == "attribute")
    return f' style="{_CELL};{shade}{mark}" title="{role}, likelihood {cell.likelihood:.2f}"'
