"""Data tables that are read downwards: lists of entities, and matrices."""

from training.tables.made.table import Cell, Row, Table, cells
from training.tables.made.trimmings import banner, spelling, trimmed
from training.tables.made.vocabulary import Topic
from training.tables.made.writer import Writer

LINKED_KINDS = {"name", "user", "company", "headline", "url", "email", "team", "file", "more", "last-post"}


def body(writer: Writer, kinds: list[str], count: int) -> list[Row]:
    columns = []
    for x, kind in enumerate(kinds):
        link = writer.linker(0.4 if kind in LINKED_KINDS else 0.22 if x == 0 else 0.02)
        holes = 0.4 if x > 1 and writer.chance(0.12) else 0
        hole = writer.one("", "", "-", "―" if writer.japanese else "n/a")
        texts = [hole if writer.chance(holes) else link(text) for text in writer.column(kind, count)]
        columns.append(cells(texts, "value" if x else "label"))
    return [list(row) for row in zip(*columns, strict=True)]


def listed(writer: Writer, topic: Topic, width: int, count: int) -> tuple[Row, list[Row]]:
    attributes = writer.attributes(topic, width, named=True)
    if len(attributes) > 2 and writer.chance(0.15):
        attributes[:2] = attributes[1::-1]
    if writer.chance(0.13):
        attributes.insert(0, (writer.text("rank-label"), "rank"))
    spell, link = spelling(writer, colon=0 if writer.japanese else 0.04), writer.linker(0.07)
    header = cells((label and link(spell(label)) for label, _ in attributes), "head")
    return header, body(writer, [kind for _, kind in attributes], count)


def add_ornaments(writer: Writer, header: Row, rows: list[Row]) -> None:
    """Columns of pictures and controls, which do not make a data table a layout table."""
    for x, odds, options in (
        (0, 0.12, (writer.icon(), writer.icon(), writer.picture(), '<input type="checkbox" name="pick">')),
        (99, 0.1, (writer.button(), writer.link(writer.icon()), writer.link(writer.text("more")), '<input size="2">')),
    ):
        if writer.chance(odds):
            html = writer.choice(options)
            for row in rows:
                row.insert(x, Cell(html))
            if x == 0 and writer.chance(0.3):
                header[0].colspan += 1
            else:
                header.insert(x, Cell("", "head"))


def merge_first_column(writer: Writer, rows: list[Row]) -> None:
    y = 0
    while y < len(rows):
        span = rows[y][0].rowspan = min(writer.randint(1, 4), len(rows) - y)
        for row in rows[y + 1 : y + span]:
            del row[0]
        y += span


def entities(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.lists)
    header, rows = listed(writer, topic, writer.one(2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 9), writer.length(2, 22))
    if writer.chance(0.06):
        del rows[1:]
    add_ornaments(writer, header, rows)
    width = len(rows[0])
    total = [
        Cell(writer.text("total"), "label"),
        *cells(cell.html if cell.html[:1].isdigit() and len(cell.html) < 10 else "" for cell in rows[0][1:]),
    ]
    twist = writer.weighted({"none": 76, "sections": 8, "repeat": 6, "merge": 7, "twice": 3})
    step = writer.randint(3, 7)
    if twist == "merge" and width > 2:
        merge_first_column(writer, rows)
    elif twist == "sections":
        for y in reversed(range(0, len(rows), step)):
            rows.insert(y, banner(writer, writer.text("category"), "title", width))
    elif twist == "repeat":
        titled = writer.chance(0.5)
        for y in reversed(range(step, len(rows), step)):
            rows[y:y] = [[Cell(writer.text("category"), "title", width)], header] if titled else [header]
    elif twist == "twice" and width < 4 < len(rows):
        header, rows = header * 2, [left + right for left, right in zip(rows[::2], rows[1::2], strict=False)]
    if any(cell.html for cell in total[1:]) and twist != "twice" and writer.chance(0.12):
        rows.append(total)
    return trimmed(writer, Table([header, *rows], "data"), writer.choice(topic.titles))


def stacked(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.lists)
    attributes = writer.attributes(topic, writer.randint(2, 5), named=True)
    spanned, units = writer.chance(0.8), writer.chance(0.2)
    grouped = writer.randrange(1, len(attributes))
    top: Row = []
    bottom: Row = []
    kinds = []
    for x, (label, kind) in enumerate(attributes):
        if x == grouped or (x and writer.chance(0.35)):
            group, *parts = writer.text("split").split("/")
            if units:
                parts = [writer.text("unit")]
            top.append(Cell(group, "head", len(parts)))
            bottom += cells(parts, "head")
            kinds += [writer.one("count", "decimal", "amount")] * len(parts)
        if x != grouped:
            top.append(Cell(label, "head", rowspan=1 + spanned))
            bottom += [] if spanned else [Cell("", "head")]
            kinds.append(kind)
    rows = [top, bottom, *body(writer, kinds, writer.length(1, 16))]
    return trimmed(writer, Table(rows, "data"), writer.choice(topic.titles))


def headerless(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.lists)
    count = writer.length(3, 20)
    if writer.chance(0.55) or len(topic.lines) < 3:
        rows = body(writer, writer.choice(writer.options("bare")).split("/"), count)
    else:
        header, rows = listed(writer, topic, writer.randint(3, 6), count)
        add_ornaments(writer, header, rows)
    return trimmed(writer, Table(rows, "data"), writer.choice(topic.titles), titled=0.3)


def axis(writer: Writer, name: str, count: int) -> list[str]:
    """The corner's text, then a run of the axis's steps."""
    corner, *steps = writer.choice(writer.options(f"axis-{name}")).split("/")
    if len(steps) == 1:
        year = writer.randint(1995, 2020)
        return [corner, *(writer.fill(steps[0].replace("YEAR", str(year + n))) for n in range(count))]
    start = writer.randint(0, max(0, len(steps) - count)) if writer.chance(0.4) else 0
    return [corner, *map(writer.fill, steps[start : start + count])]


def matrix(writer: Writer) -> Table:
    down, across, kind = writer.choice(writer.options("matrix")).split("/")
    corner, *keys = axis(writer, down, writer.randint(2, 12))
    over, *heads = axis(writer, across, writer.randint(2, 7))
    values = iter(writer.column(kind, len(keys) * len(heads) * 3))
    corner_cell = Cell(corner, "head") if writer.chance(0.5) else Cell("", writer.one("head", "blank"))
    rows = [[corner_cell, *cells(heads, "head")]]
    width = len(heads)
    if writer.chance(0.12):
        corner_cell.rowspan = 2
        rows = [[corner_cell, Cell(over, "head", width)], cells(heads, "head")]
    elif width < 5 and writer.chance(0.25):
        parts = writer.text("split").split("/")[1:4]
        corner_cell.rowspan = 2
        rows = [[corner_cell, *(Cell(head, "head", len(parts)) for head in heads)], cells(parts * width, "head")]
        width *= len(parts)
    rows += [[Cell(key, "key"), *cells(next(values) for _ in range(width))] for key in keys]
    return trimmed(writer, Table(rows, "data", [0]), writer.text("table-title"))
