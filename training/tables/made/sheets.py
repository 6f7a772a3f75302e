"""Data tables whose attributes run down a column."""

from training.tables.made.table import Cell, Row, Table, cells, width_of
from training.tables.made.trimmings import banner, spelling, trimmed
from training.tables.made.vocabulary import Topic
from training.tables.made.writer import Writer


def value(writer: Writer, kind: str) -> str:
    text = writer.text(kind)
    if writer.chance(0.7 if kind in ("url", "email", "file") else 0.04):
        return writer.link(text)
    return writer.weighted(
        {text: 92, f"{text}<br>{writer.text('footnote')}": 3, f"{text} {writer.icon()}": 2, "": 1}
        | {f"{text}<br>{writer.text(kind)}": 2}
    )


def pairs(writer: Writer, topic: Topic, count: int, *, colon: float = 0.35) -> list[Row]:
    spell, link = spelling(writer, colon=colon), writer.linker(0.02)
    linked = writer.linker(0.04)
    return [
        [Cell(link(spell(label)), "key"), Cell(linked(value(writer, kind)))]
        for label, kind in writer.attributes(topic, count, named=writer.chance(0.6))
    ]


def group_keys(writer: Writer, rows: list[Row]) -> None:
    """Put a spanning key before runs of rows, and widen the keys left alone."""
    y, lone = 0, writer.one(0, 0.5, 0.75)
    forced = writer.randrange(len(rows))
    while y < len(rows):
        if y != forced and writer.chance(lone):
            rows[y][0].colspan, span = 2, 1
        else:
            span = min(writer.randint(2, 4), len(rows) - y)
            rows[y].insert(0, Cell(writer.text("section"), "key", rowspan=span))
        y += span


def add_sections(writer: Writer, rows: list[Row]) -> None:
    width = width_of(rows)
    for y in reversed(range(0, len(rows) - 1, writer.randint(3, 7))):
        rows.insert(y, banner(writer, writer.text("section"), "title", width))


def key_value(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    twist = writer.weighted({"none": 74, "colon": 5, "spacer": 6, "bullet": 3, "picture": 3, "remark": 4, "hours": 5})
    rows = pairs(writer, topic, writer.length(2, writer.one(12, 20, 40)), colon=0 if twist == "colon" else 0.35)
    if writer.chance(0.015):
        del rows[1:]
    title = writer.choice(topic.titles) if writer.chance(0.7) else writer.text(topic.lines[0].kind)
    if twist == "hours":
        spell, days = spelling(writer, colon=0.3), writer.text("axis-day").split("/")[1 : writer.one(6, 7, 8, 8)]
        columns = [writer.column("hours", len(days)) for _ in range(writer.one(1, 1, 1, 2))]
        rows = [[Cell(spell(day), "key"), *cells(hours)] for day, *hours in zip(days, *columns, strict=True)]
        title = writer.text("hours-title")
    filler = {"colon": "：" if writer.japanese else ":", "spacer": writer.one("", "", writer.image(8, 1))}
    bullet = writer.one(writer.icon(), writer.text("bullet"), "")
    for row in rows:
        if twist in filler:
            row.insert(1, Cell(filler[twist], "blank"))
        elif twist == "bullet":
            row.insert(0, Cell(bullet, "blank"))
        elif twist == "remark":
            row.append(Cell(writer.text("remark") if writer.chance(0.4) else ""))
    left = twist == "picture" and writer.chance(0.5)
    if twist == "picture":
        rows[0].insert(0 if left else 2, Cell(writer.picture(), "blank", rowspan=len(rows)))
    elif len(rows) > 7 and writer.chance(0.25):
        add_sections(writer, rows)
    return trimmed(writer, Table(rows, "data", [int(left or twist == "bullet")]), title)


def grouped_keys(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    rows = pairs(writer, topic, writer.length(5, 28), colon=0.05)
    group_keys(writer, rows)
    if writer.chance(0.2):
        rows.insert(0, [Cell(writer.text("item-label"), "head", 2), Cell(writer.text("value-label"), "head")])
    return trimmed(writer, Table(rows, "data", [0, 1]), writer.choice(topic.titles))


def paired_keys(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    remaining = pairs(writer, topic, writer.length(4, 24))
    gap = [Cell("", "blank")] if writer.chance(0.2) else []
    across = 3 if len(remaining) > 5 and writer.chance(0.1) else 2
    step, wide = 2 + len(gap), writer.one(0, 0, 0.3)
    rows: list[Row] = []
    while remaining:
        count = 1 if rows and writer.chance(wide) else across
        row = [cell for pair in remaining[:count] for cell in (*gap, *pair)][len(gap) :]
        row[-1].colspan += across * step - len(gap) - len(row)
        rows.append(row)
        del remaining[:count]
    return trimmed(writer, Table(rows, "data", list(range(0, len(rows[0]), step))), writer.choice(topic.titles))


def item_value(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    rows = pairs(writer, topic, writer.length(3, 20), colon=0.04)
    header = cells([writer.text("item-label"), writer.text("value-label")], "head")
    if writer.chance(0.25):
        header.append(Cell(writer.text("remark-label"), "head"))
        for row in rows:
            row.append(Cell(writer.text("remark") if writer.chance(0.5) else ""))
    return trimmed(writer, Table([header, *rows], "data", [0]), writer.choice(topic.titles))


def comparison(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.comparable)
    count = writer.length(2, 6)
    (name, kind), *attributes = writer.attributes(topic, writer.length(4, 24), named=True)
    spell, link = spelling(writer, colon=0.08), writer.linker(0.15)
    merged = writer.one(0, 0, 0.4)
    rows = [
        [
            Cell(spell(label), "key"),
            *([Cell(writer.text(sort), colspan=count)] if writer.chance(merged) else cells(writer.column(sort, count))),
        ]
        for label, sort in attributes
    ]
    corner = Cell(writer.one("", "", name, name, writer.text("item-label")), writer.one("head", "key"))
    if len(rows) > 4 and writer.chance(0.3 if writer.japanese else 0.1):
        group_keys(writer, rows)
        corner.colspan = 2
    elif len(rows) > 7 and writer.chance(0.25):
        add_sections(writer, rows)
    pictured = writer.chance(0.1)
    heads = [(writer.picture() + "<br>") * pictured + link(text) for text in writer.column(kind, count)]
    table = Table([[corner, *cells(heads, "head")], *rows], "data", list(range(corner.colspan)))
    return trimmed(writer, table, writer.choice(topic.titles), titled=0.12)
