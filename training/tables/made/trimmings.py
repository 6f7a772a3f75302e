"""What authors put around and between the rows that matter: titles, notes, rules and gaps."""

from collections.abc import Callable

from training.tables.made.table import Cell, Role, Row, Table, cells, width_of
from training.tables.made.writer import Writer


def banner(writer: Writer, html: str, role: Role, width: int) -> Row:
    """A row with one thing to say, usually spanning the table."""
    if writer.chance(0.85):
        return [Cell(html, role, width)]
    return cells([html] + [""] * writer.one(0, width - 1, width - 1), role)


def separator(writer: Writer, width: int) -> Row:
    ruled = [Cell(writer.one("", "", "<hr>", writer.image(1, 1)), "blank", width)]
    return writer.one(ruled, ruled, ruled, cells([""] * width, "blank"), [])


def spelling(writer: Writer, *, colon: float = 0) -> Callable[[str], str]:
    """One site's way of writing its labels."""
    pattern = "{}"
    if writer.chance(colon * (0.35 if writer.japanese else 1)):
        pattern = "{}：" if writer.japanese else writer.one("{}:", "{}:", "{}:", "{} :", "{}:&nbsp;")
    elif colon and writer.japanese and writer.chance(0.13):
        pattern = writer.one("■{}", "【{}】", "●{}", "◆ {}", "・{}")
    if writer.japanese and writer.chance(0.12):
        return lambda label: pattern.format("\u3000".join(label) if len(label) < 4 and not label.isascii() else label)
    cases: dict[Callable[[str], str], float] = {str: 84, str.upper: 6, str.title: 8, str.lower: 2}
    case = writer.weighted(cases)
    return lambda label: pattern.format(label if "&" in label else case(label))


def trimmed(writer: Writer, table: Table, title: str, *, titled: float = 0.18) -> Table:
    width = width_of(table.rows)
    data = table.kind == "data"
    spanned = any(cell.rowspan > 1 for row in table.rows for cell in row)
    if not spanned and writer.chance(0.06 if data else 0.15):
        rule = separator(writer, width)
        table.rows = [line for row in table.rows for line in (row, rule)][:-1]
    if table.attribute_rows and writer.chance(0.08 if writer.japanese else 0.02):
        table.rows.insert(0, banner(writer, writer.text("unit-line"), "note", width)[::-1])
    if writer.chance(titled):
        gap = [separator(writer, width)] if writer.chance(0.15) else []
        table.rows[:0] = [banner(writer, title, "title", width), *gap]
    elif writer.chance(0.08 if data else 0.01):
        table.caption = title
    if writer.chance(0.05):
        table.rows.insert(0, separator(writer, width))
    if writer.chance(0.1):
        note = writer.text("footnote") if data and writer.chance(0.7) else writer.link(writer.text("more"))
        table.rows.append(banner(writer, note, "note", width))
    if writer.chance(0.04):
        table.rows.append(separator(writer, width))
    return table


def plain(writer: Writer, table: Table, title: str, *, titled: float = 0.12) -> Table:
    """Trim lightly, and often leave the table without markup."""
    if table.finish == "site":
        if writer.chance(0.25):
            return trimmed(writer, table, title, titled=titled)
        table.finish = writer.one("bare", "bare", "print", "site")
    width = width_of(table.rows)
    if table.attribute_rows and writer.chance(0.2 if len(table.attribute_rows) > 1 else 0.04):
        table.rows.insert(0, banner(writer, writer.text("unit-line"), "note", width)[::-1])
    if writer.chance(titled):
        table.rows.insert(0, banner(writer, title, "title", width))
    if table.kind == "data" and writer.chance(0.05):
        table.rows.append(banner(writer, writer.text("footnote"), "note", width))
    return table
