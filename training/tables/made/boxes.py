"""Small data tables of property names, with little markup to tell them by."""

from training.tables.made.sheets import pairs
from training.tables.made.table import Cell, Table, cells
from training.tables.made.trimmings import plain, spelling
from training.tables.made.writer import Writer


def fact_box(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    short, spell = writer.chance(0.4), spelling(writer, colon=0.2)
    facts = writer.attributes(topic, writer.randint(2, 3) if short else writer.length(3, 10), named=True)
    if writer.chance(0.4):
        label, kind = writer.choice(writer.options("opening-pair")).split("/")
        facts[0] = label, kind
    link = writer.linker(0.14)
    rows = [[Cell(spell(label), "key"), Cell(link(writer.text(kind)))] for label, kind in facts]
    if writer.chance(0.06):
        # Editors that make the first row a header whatever it says.
        rows[0] = cells((cell.html for cell in rows[0]), "title")
    return plain(writer, Table(rows, "data", [0]), writer.choice(topic.titles), titled=0.6 if short else 0.1)


def sideways(writer: Writer) -> Table:
    count = writer.randint(3, 8)
    if writer.chance(0.5):
        lines = writer.attributes(writer.choice(writer.vocabulary.lists), writer.one(2, 2, 3), named=True)
        rows = [[Cell(label, "key"), *cells(writer.column(kind, count))] for label, kind in lines]
    else:
        corner, *steps = bands(writer, count)
        rows = [[Cell(corner or writer.text("item-label"), "key"), *cells(steps)]]
        label, kind = writer.choice(writer.options("quantity")).split("/")
        rows.append([Cell(label, "key"), *cells(writer.column(kind, len(steps)))])
    return plain(writer, Table(rows, "data", [0]), writer.text("table-title"))


def bands(writer: Writer, count: int) -> list[str]:
    """The name of a scale, then rising steps or ranges on it."""
    corner, unit, size = writer.choice(writer.options("scale")).split("/")
    step = int(size) * writer.one(1, 1, 2, 5)
    marks = [unit.replace("N", f"{step * n:,}") for n in range(1, count + 1)]
    if writer.chance(0.3):
        return [corner, *marks]
    under, over, dash = writer.text("open-ends").split("/")
    ranges = [unit.replace("N", f"{step * n + 1:,}") + dash + marks[n] for n in range(1, count - 1)]
    return [corner, under.replace("N", marks[0]), *ranges, over.replace("N", marks[-2])]


def ratings(writer: Writer) -> Table:
    shape, worded, apart = writer.randrange(6), writer.chance(0.45), writer.chance(0.4)
    spell, word = spelling(writer, colon=0.3), writer.one("verdict", "verdict", "{1-4}.{0-9}", "{1-10}/10")
    rows = []
    for label in writer.column("criterion", writer.length(3, 9)):
        n = writer.randint(1, 5)
        stars = (
            f'<img src="stars{n}.gif"{writer.text("alt")}>',
            '<img src="star.png">' * n,
            "*" * n,
            "★" * n + "☆" * (5 - n),
            writer.image(n * 20, 10),
            f'<div class="bar"><span style="width:{n * 20}%"></span></div>',
        )[shape]
        said = [stars, writer.text(word)] if worded else [stars]
        rows.append([Cell(spell(label), "key"), *cells(said if apart else [" ".join(said)])])
    return plain(writer, Table(rows, "data", [0]), writer.text("table-title"), titled=0.25)


def settings(writer: Writer) -> Table:
    topic = writer.choice(writer.vocabulary.sheets)
    if topic.lines[0].kind != "setting" and writer.chance(0.25):
        topic = next((other for other in writer.vocabulary.sheets if other.lines[0].kind == "setting"), topic)
    rows = pairs(writer, topic, writer.length(2, 14), colon=0.03)
    header = [writer.text("key-head"), writer.text("value-head")]
    explained, long = writer.chance(0.15), writer.chance(0.15)
    for row in rows:
        if long and writer.chance(0.7):
            row[0].html += writer.text("qualifier")
        if explained:
            row[0].html += "<br>" + writer.text("sentence")
    if writer.chance(0.3):
        header.append(writer.text("condition-head"))
        for row in rows:
            row.append(Cell(writer.text("condition") if writer.chance(0.7) else ""))
    if writer.chance(0.1):
        header = ["", *header[1:]]
    return plain(writer, Table([cells(header, "head"), *rows], "data", [0]), writer.choice(topic.titles))


def limits(writer: Writer) -> Table:
    """Datasheet limits: Parameter | Min | Max | Unit."""
    extras = [(writer.text(f"{kind}-head"), kind) for kind in ("symbol", "condition") if writer.chance(0.3)]
    *bounds, unit = writer.text("limit-heads").split("/")
    if writer.chance(0.3):
        del bounds[1]
    rows = [cells([writer.text("key-head"), *(head for head, _ in extras), *bounds, unit], "head")]
    gap = writer.one("", "-", "—")
    for name in writer.column("parameter", writer.length(3, 12)):
        numbers = [
            gap if writer.chance(0.25) else n for n in writer.column(writer.one("decimal", "count"), len(bounds))
        ]
        values = [*(writer.text(kind) for _, kind in extras), *numbers, writer.text("si-unit")]
        rows.append([Cell(name, "key"), *cells(values)])
    return plain(writer, Table(rows, "data", [0]), writer.text("table-title"))
