"""Tables as they come out of PDF reports and papers."""

from math import prod

from training.tables.made.table import Cell, Finish, Row, Table, cells
from training.tables.made.tabulations import alternatives, row_keys
from training.tables.made.trimmings import banner, plain
from training.tables.made.writer import Writer


def stacked_header(writer: Writer, corner: str) -> tuple[list[Row], int]:
    """Up to three levels of heads, and how many columns of figures they cover."""
    depth = writer.one(1, 1, 2, 2, 2, 3)
    levels = [alternatives(writer, writer.randint(2, 6 if depth == 1 else 2 + (depth == 2)))[1:]]
    if depth > 1:
        levels.append(writer.text("statistics").split("/"))
    if depth > 2:
        levels.insert(0, writer.one([writer.text("long-head")], alternatives(writer, 2)[1:]))
    elif depth == 1 and writer.chance(0.3):
        levels[0] = [f"{writer.text('long-head')}{writer.one(' ', '<br>')}{head}" for head in levels[0]]
    width = prod(map(len, levels))
    spanned, repeats = writer.chance(0.75), 1
    rows: list[Row] = []
    for level in levels:
        span = width // (repeats * len(level))
        heads = [
            [Cell(t, "head", span)] if spanned else cells([t] + [""] * (span - 1), "head") for t in level * repeats
        ]
        rows.append([cell for head in heads for cell in head])
        repeats *= len(level)
    if spanned and writer.chance(0.5):
        rows[0].insert(0, Cell(corner, "head", rowspan=depth))
    else:
        named = writer.one(rows[0], rows[-1], rows[-1])
        for row in rows:
            row.insert(0, Cell(corner if row is named else "", "head"))
    return rows, width


def statistical(writer: Writer) -> Table:
    sort = writer.one("financial", "survey", "other")
    groups = []
    for _ in range(writer.length(1, 5)):
        count = writer.randint(2, 7)
        if sort == "financial":
            groups.append([writer.text("ledger-section"), *writer.column("ledger", count)])
        else:
            groups.append(writer.text("breakdown").split("/") if sort == "survey" else row_keys(writer, count))
    sectioned = len(groups) > 1
    corner = writer.one("", writer.text("key-head") if sectioned else groups[0][0])
    rows, width = stacked_header(writer, corner)
    indent = writer.one("", "&nbsp;&nbsp;", "\u3000" if writer.japanese else "- ") * sectioned
    kind = writer.choice(writer.options("amount" if sort == "financial" else "figure"))
    kinds = [kind, writer.one(kind, kind, "percent", "decimal")]
    for section, *keys in groups:
        if sectioned and section:
            rows.append(
                writer.one(banner(writer, section, "title", width + 1), cells([section] + [""] * width, "title"))
            )
        if writer.chance(0.35):
            keys.append(writer.text("total"))
        for key in keys:
            figures = [writer.text("odd-figure" if writer.chance(0.06) else kinds[x % 2]) for x in range(width)]
            rows.append([Cell(indent + key, "key"), *cells(figures)])
    return plain(writer, Table(rows, "data", [0], finish="print"), writer.text("table-title"), titled=0.1)


def worded(writer: Writer) -> Table:
    """Requirements, risks and glossaries: sentences under a header."""
    columns = [part.split("=") for part in writer.choice(writer.options("worded")).split("/")]
    count = writer.length(2, 10)
    texts = zip(*(writer.column(kind, count) for _, kind in columns), strict=True)
    rows = [cells((writer.fill(head) for head, _ in columns), "head")]
    rows += [[Cell(first, "label"), *cells(rest)] for first, *rest in texts]
    finish: Finish = writer.one("print", "site")
    return plain(writer, Table(rows, "data", finish=finish), writer.text("table-title"), titled=0.1)
