"""HTML for a table. Each site's habits are drawn apart from the labels, so markup hints and sometimes misleads."""

import re
from dataclasses import dataclass, field

from training.tables.made.table import Cell, Role, Row, Table
from training.tables.made.writer import Writer

NUMBER = re.compile(r"[-+△$€£¥]?[\d.,]+ ?\D{0,2}")
MARKS = {"bold": 6, "class": 5, "bgcolor": 4, "style": 2.5, "font": 1, "align": 2, "block": 0.7}


@dataclass
class Look:
    tag: str = "td"
    attributes: dict[str, str] = field(default_factory=dict)
    wrappers: list[str] = field(default_factory=list)


def element(tag: str, attributes: dict[str, str], html: str) -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{html}</{tag}>"


def draw_attributes(writer: Writer, odds: dict[str, float], prefix: str) -> dict[str, str]:
    return {name: writer.text(f"{prefix}-{name}") for name, chance in odds.items() if writer.chance(chance)}


def marked(writer: Writer, base: Look, role: Role, *, th: float, other: float) -> Look:
    look = Look("th" if writer.chance(th) else "td", dict(base.attributes), list(base.wrappers))
    if look.tag == "th" and role in ("head", "key") and writer.chance(0.2):
        look.attributes["scope"] = "col" if role == "head" else "row"
    if not writer.chance(0.35 if look.tag == "th" else other):
        return look
    for mark in [writer.weighted(MARKS) for _ in range(writer.one(1, 1, 2, 3))]:
        if mark in ("bold", "font", "block"):
            look.wrappers.append(writer.text(f"mark-{mark}"))
        elif mark == "class":
            look.attributes[mark] = writer.text(f"{role}-class" if writer.chance(0.55) else "cell-class")
        elif mark == "align":
            look.attributes[mark] = writer.one("center", "left", "center" if role in ("head", "title") else "right")
        else:
            look.attributes[mark] = writer.text(f"mark-{mark}")
    return look


def draw_looks(writer: Writer, table: Table, *, old: bool) -> dict[Role, Look]:
    odds = {"class": 0.25, "style": 0.13} | ({"align": 0.2, "valign": 0.25, "bgcolor": 0.15} if old else {})
    base = Look("td", draw_attributes(writer, odds, "cell"))
    if writer.chance(0.35 if old else 0.15):
        base.wrappers.append(writer.text("cell-wrapper"))
    th = 0.15 if old else 0.55
    looks: dict[Role, Look] = {
        "value": base,
        "blank": Look("td", dict(base.attributes)),
        "head": marked(writer, base, "head", th=th + 0.1, other=0.72),
        "key": marked(writer, base, "key", th=th - 0.08, other=0.58),
        "label": marked(writer, base, "label", th=th / 3, other=0.4 if table.kind == "layout" else 0.2),
        "title": marked(writer, base, "title", th=th, other=0.92),
        "note": marked(writer, base, "note", th=0, other=0.15),
    }
    if table.attribute_rows and writer.chance(0.25):
        looks["key"] = base
    elif table.attribute_rows and looks["head"] == base and writer.chance(0.8):
        # Few authors mark the row headers and leave the column headers plain.
        looks["head"], looks["key"] = looks["key"], writer.one(base, looks["key"])
    elif writer.chance(0.04):
        looks["value"] = marked(writer, base, "label", th=0.1, other=1)
    return looks


def render_simply(writer: Writer, table: Table) -> str:
    printed = table.finish == "print"
    looks: dict[Role, Look] = {}
    odds: dict[Role, float] = {"head": 0.7, "title": 0.65, "key": 0.25, "label": 0.12}
    for role, chance in odds.items():
        look = looks[role] = Look()
        if printed and writer.chance(chance):
            look.wrappers = writer.one(["b"], ["b"], ["b"], ["i"], [])
            shade = {"bgcolor": writer.text("mark-bgcolor")}
            look.attributes = writer.one({}, {}, shade, {"align": "center"})
        elif not printed and writer.chance(0.3 if role in ("head", "key", "title") else 0.06):
            look.tag = "th"
    aligned = printed and writer.chance(0.5)

    def write_cell(cell: Cell) -> str:
        look, html = looks.get(cell.role, Look()), cell.html
        attributes = look.attributes | spans(cell)
        if aligned and cell.role == "value" and NUMBER.fullmatch(html):
            attributes["align"] = "right"
        for wrapper in look.wrappers if html else ():
            html = element(wrapper, {}, html)
        return element(look.tag, attributes, html)

    rows = "".join(element("tr", {}, "".join(map(write_cell, row))) for row in table.rows)
    border = {"border": "1"} if not printed and writer.chance(0.15) else {}
    return element("table", border, element("tbody", {}, rows))


def spans(cell: Cell) -> dict[str, str]:
    return {name: str(n) for name, n in (("colspan", cell.colspan), ("rowspan", cell.rowspan)) if n > 1}


def render(writer: Writer, table: Table) -> str:
    if table.finish != "site":
        return render_simply(writer, table)
    layout = table.kind == "layout"
    old = writer.chance(0.68 if layout else 0.48)
    looks = draw_looks(writer, table, old=old)
    blank = writer.one("", "&nbsp;", "&nbsp;", "<br>" if old else " ")
    widths = [writer.text("cell-width") for _ in range(40)] if writer.chance(0.45 if old else 0.12) else []
    sized_rows = writer.one(1, 2, len(table.rows))
    numbers = writer.one({"align": "right"}, {"class": "num"}, {"style": "text-align:right"}, {}, {}, {})
    if table.attribute_cols and not table.attribute_rows:
        numbers = {}
    stripes = writer.text("stripes").split("/") if writer.chance(0.1 if layout else 0.25) else []
    shared = draw_attributes(writer, {"valign": 0.12, "class": 0.06, "align": 0.04}, "cell")
    paint_rows = writer.chance(0.35)
    gap = writer.one("", "\n", " ")

    def write_cell(cell: Cell, x: int, y: int, lifted: dict[str, str]) -> str:
        look = looks[cell.role]
        attributes = {name: value for name, value in look.attributes.items() if name not in lifted}
        if cell.role == "value" and NUMBER.fullmatch(cell.html):
            attributes |= numbers
        if widths and y < sized_rows and cell.colspan == 1:
            attributes["width"] = widths[x % len(widths)]
        attributes |= spans(cell)
        html = cell.html
        for wrapper in look.wrappers if html and "<table" not in html else ():
            html = f"<{wrapper}>{html}</{wrapper.split()[0]}>"
        return element(look.tag, attributes, html or blank)

    def write_row(row: Row, y: int) -> str:
        role = row[-1].role if row else "blank"
        lifted = {}
        if paint_rows and role in ("head", "title"):
            lifted = {name: value for name, value in looks[role].attributes.items() if name != "scope"}
        attributes = shared | lifted
        if stripes and role == "value":
            attributes[stripes[0]] = stripes[1 + y % 2]
        return element("tr", attributes, gap.join(write_cell(cell, x, y, lifted) for x, cell in enumerate(row)))

    rows = [write_row(row, y) for y, row in enumerate(table.rows)]
    split = thead_length(table) if writer.chance(0.07 if old else 0.55) else 0
    html = element("caption", {}, table.caption) if table.caption else ""
    html += element("thead", {}, gap.join(rows[:split])) if split else ""
    html += element("tbody", {}, gap.join(rows[split:]))
    return element("table", table_attributes(writer, layout=layout, old=old), html)


def thead_length(table: Table) -> int:
    if heads := table.attribute_rows:
        return next(y + 1 for y in heads if y + 1 not in heads)
    return int(len(table.rows) > 1 and [cell.role for cell in table.rows[0]] == ["title"])


def table_attributes(writer: Writer, *, layout: bool, old: bool) -> dict[str, str]:
    often = 0.78 if old else 0.13
    odds = dict.fromkeys(("width", "cellspacing", "cellpadding"), often)
    odds |= {"class": 0.3 if old else 0.7, "style": 0.17, "align": often / 4, "bgcolor": often / 6, "summary": 0.05}
    attributes = draw_attributes(writer, odds, "table")
    if writer.chance(often):
        attributes["border"] = "1" if writer.chance(0.1 if layout else 0.4) else "0"
    if "class" in attributes and writer.chance(0.3):
        attributes["class"] = writer.text("layout-class" if layout == writer.chance(0.85) else "data-class")
    return attributes
