"""A table as Markdown."""

import re
from typing import TYPE_CHECKING

from suchlike.escaping import printable
from suchlike.tabular.views.html import to_html
from suchlike.tabular.views.inline import inline

if TYPE_CHECKING:
    from suchlike.tabular.table import Table

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$]|!\Z")  # a last "!" would turn a link after it into an image


def to_markdown(table: "Table") -> str:
    if not fits_pipes(table):
        return to_html(table)
    rows = [[""] * table.shape[1] for _ in range(table.shape[0])]
    for cell, role in zip(table.cells, table.roles, strict=True):
        text = inline(cell, escape, "[{words}]({address})")
        bold = text and role == "attribute" and cell.row not in table.attribute_rows
        rows[cell.row][cell.col] = f"**{text}**" if bold else text
    header = rows.pop(0) if table.attribute_rows else [""] * table.shape[1]  # pipes need one, if only a blank one
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * table.shape[1], *filter(any, rows))]
    return "\n".join([f"**{escape(table.caption)}**", ""] * bool(table.caption) + lines)


def fits_pipes(table: "Table") -> bool:
    """Pipes know no spans, and no header but a single first row."""
    plain = all(cell.rowspan == 1 == cell.colspan for cell in table.cells)
    return plain and bool(table.cells) and table.attribute_rows in ([], [0])


def escape(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", printable(line)) for line in text.split("\n"))
