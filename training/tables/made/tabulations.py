"""Plain lists and matrices, told apart by what their headers name."""

from training.tables.made.boxes import bands
from training.tables.made.listings import axis, body
from training.tables.made.table import Cell, Row, Table, cells
from training.tables.made.trimmings import plain
from training.tables.made.writer import Writer


def bare_list(writer: Writer) -> Table:
    kinds = [writer.text("entity"), *writer.sample(writer.options("entity-value"), writer.one(1, 1, 2))]
    if writer.chance(0.1):
        kinds.insert(0, writer.one("rank", "date"))
    rows = body(writer, kinds[:3], writer.length(3, 14))
    return plain(writer, Table(rows, "data"), writer.text("list-title"), titled=0.2)


def alternatives(writer: Writer, count: int) -> list[str]:
    """What a run of column heads has in common, then the heads."""
    match writer.randrange(8):
        case 0 | 1:
            return axis(writer, "year", count)
        case 2:
            return [writer.text("table-title"), *writer.column(writer.one("model", "maker", "place", "product"), count)]
        case 3:
            stem, series = writer.text("stem"), writer.one("ABCDEFGH", "12345678")
            return [stem, *(f"{stem} {mark}" for mark in series[:count])]
        case _:
            return writer.text("alternatives").split("/")[: count + 1]


def row_keys(writer: Writer, count: int) -> list[str]:
    match writer.randrange(8):
        case 0:
            return axis(writer, writer.one("year", "garment"), count)
        case 1:
            return [writer.text("key-head"), *writer.column(writer.one("parameter", "measure", "criterion"), count)]
        case 2:
            return [writer.text("case-head"), *writer.column("test-case", count)]
        case 3:
            return alternatives(writer, min(count, 8))
        case _:
            return bands(writer, count)


def crosstab(writer: Writer) -> Table:
    corner, *keys = row_keys(writer, writer.length(2, 10) + writer.chance(0.7))
    over, *heads = alternatives(writer, writer.randint(2, 5))
    values = iter(writer.column(writer.text("cell-sort"), len(keys) * len(heads)))
    corner = writer.weighted({corner: 84, "": 8} | {f"{corner} ＼ {over}": 8})
    rows = [cells([corner, *heads], "head")]
    if over and writer.chance(0.18):
        rows = over_header(writer, rows[0], over, 1)
    rows += [[Cell(key, "key"), *cells(next(values) for _ in heads)] for key in keys]
    return plain(writer, Table(rows, "data", [0]), writer.text("table-title"))


def over_header(writer: Writer, header: Row, text: str, start: int) -> list[Row]:
    """One text spanning the header from `start` on."""
    group = Cell(text, "head", len(header) - start)
    if writer.chance(0.3):
        return [[*(Cell(cell.html, "head", rowspan=2) for cell in header[:start]), group], header[start:]]
    return [[*writer.one(cells([""] * start, "head"), [Cell("", "blank", start)]), group], header]


def plain_list(writer: Writer) -> Table:
    """Entities whose headers name different properties, so no attribute column."""
    topic, width = writer.choice(writer.vocabulary.lists), writer.randint(2, 5)
    columns = writer.attributes(topic, width, named=True)
    if writer.chance(0.4):
        figures = [line.split("/") for line in writer.sample(writer.options("quantity"), width - 1)]
        columns[1:] = [(label, kind) for label, kind in figures]
    header = cells((label for label, _ in columns), "head")
    rows = [header]
    if len(header) > 2 and writer.chance(0.3):
        group = writer.text(writer.one("section", "year", "value-head"))
        rows = over_header(writer, header, group, writer.randint(1, len(header) - 2))
    elif writer.chance(0.15):
        header[0].html = ""
    rows += body(writer, [kind for _, kind in columns], writer.length(2, 14))
    return plain(writer, Table(rows, "data"), writer.choice(topic.titles), titled=0.3)
