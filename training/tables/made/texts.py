"""Layout tables that hold plain text and so look most like data."""

from training.tables.made.layouts import bullet, folded, layout
from training.tables.made.table import Cell, Role, Row, Table, cells
from training.tables.made.trimmings import plain
from training.tables.made.writer import Writer


def enumerators(writer: Writer, kind: str, count: int) -> list[str]:
    pattern, start = writer.text(kind), writer.one(1, 1, 1, 1, 1, 1, writer.randint(2, 30))
    if writer.chance(0.7):
        return [pattern.replace("N", str(start + n)) for n in range(count)]
    series = writer.text("series").split()
    pattern = writer.one("N", "N.", "N)", "(N)") if series[0].isascii() else "N"
    return [pattern.replace("N", series[n % len(series)]) for n in range(count)]


def numbered(writer: Writer) -> Table:
    count, short = writer.length(2, 12), writer.chance(0.4)
    link = writer.linker(0.7 if short else 0.02)
    kind = writer.one("headline", "phrase", "chapter") if short else writer.one("sentence", "prose", "rule", "rule")
    lead = [Cell(writer.one("", bullet(writer)), "blank")] * writer.chance(0.12)
    # Authors mark numbers as they would keys, `th` included.
    role: Role = "key" if writer.chance(0.25) else "label"
    marks = enumerators(writer, "enumerator", count)
    rows = [[*lead, Cell(m, role), Cell(link(t))] for m, t in zip(marks, writer.column(kind, count), strict=True)]
    if not short and writer.chance(0.12):
        rows = [[*row[:-1], Cell(row[-1].html, colspan=2)] for row in rows]
        y = writer.randint(1, count)
        rows[y:y] = [[*lead, *cells(["", mark, writer.text(kind)])] for mark in enumerators(writer, "enumerator", 3)]
    return plain(writer, Table(rows), writer.text("list-title"), titled=0.4 if short else 0.12)


def footnotes(writer: Writer) -> Table:
    count = writer.length(2, 8)
    pattern = writer.one("{}", "{}", "<sup>{}</sup>", writer.link("{}"))
    rows = [
        cells([pattern.format(mark), writer.text(writer.one("rule", "sentence", "citation"))])
        for mark in enumerators(writer, "note-mark", count)
    ]
    if writer.chance(0.25):
        for y, row in enumerate(rows):
            row.insert(0, Cell("" if y else writer.text("note-lead"), "label"))
    return plain(writer, Table(rows), writer.text("remark-label"), titled=0.08)


def flowed(writer: Writer) -> Table:
    """One list poured into columns."""
    across, kind = writer.randint(2, 5), writer.text("flowing")
    mark, link = writer.one("", "", "", "", writer.text("bullet") + " "), writer.linker(0.15)
    headed = writer.chance(0.12)
    rows: list[Row] = []
    for _ in range(writer.length(1, 3) if headed else 1):
        texts = writer.column(kind, across * writer.length(2, 12) - writer.one(0, writer.randrange(across)))
        if writer.chance(0.4):
            texts.sort()
        items = cells(mark + (writer.link(text) if headed else link(text)) for text in texts)
        items += cells([""] * (-len(items) % across))
        depth = len(items) // across
        if headed:
            heads = cells((f"<b>{text}</b>" for text in writer.column("category", across)), "title")
            rows.append(writer.one(heads, heads, [Cell(heads[0].html, "title", across)]))
        rows += writer.one(folded([[item] for item in items], across), [items[y::depth] for y in range(depth)])
    return plain(writer, Table(rows), writer.text("list-title"), titled=0.22)


def page_parts(writer: Writer) -> Table:
    """Alphabet indexes, picture legends, bylines, share bars and parallel paragraphs."""
    match writer.randrange(5):
        case 0:
            link = writer.linker(0.8)
            return layout(writer, folded([[Cell(link(t))] for t in writer.text("alphabet")], writer.one(5, 7, 9, 13)))
        case 1:
            items = [cells([writer.icon(), text]) for text in writer.column("feature", writer.randint(4, 10))]
            return layout(writer, folded(items, writer.randint(1, 3)))
        case 2:
            top = [Cell(writer.text("headline"), "title", 2)]
            return Table(
                [top, cells([writer.text("name"), writer.text("posted")]), [Cell(writer.text("prose"), colspan=2)]]
            )
        case 3:
            tools = [cells([writer.link(writer.icon()), writer.link(text)]) for text in writer.column("post-tool", 4)]
            return layout(writer, folded(tools, writer.one(1, 2)), 0.1)
        case _:
            across = writer.randint(2, 3)
            rows = [cells(writer.column("prose", across)) for _ in range(writer.length(1, 3))]
            return plain(writer, Table(rows), writer.text("headline"))
