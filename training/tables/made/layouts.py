"""Tables that only arrange a page."""

from training.tables.made import listings, sheets
from training.tables.made.markup import render
from training.tables.made.table import Cell, Row, Table, cells
from training.tables.made.trimmings import spelling, trimmed
from training.tables.made.writer import Writer


def layout(writer: Writer, rows: list[Row], titled: float = 0.3) -> Table:
    return trimmed(writer, Table(rows), writer.text("box-title"), titled=titled)


def folded(items: list[Row], across: int) -> list[Row]:
    return [[cell for item in items[start : start + across] for cell in item] for start in range(0, len(items), across)]


def bullet(writer: Writer) -> str:
    return writer.icon() if writer.chance(0.55) else writer.text("bullet")


def control(writer: Writer) -> str:
    name = writer.text("slug")
    match writer.weighted({"text": 60, "select": 17, "password": 7, "area": 6, "radio": 6, "checkbox": 4}):
        case "select":
            return writer.select(writer.one("category", "city", "country", "{1-31}"))
        case "area":
            return f'<textarea name="{name}" rows="3" cols="30"></textarea>'
        case "radio" | "checkbox" as kind:
            return " ".join(f'<input type="{kind}"> {text}' for text in writer.column("category", writer.length(1, 4)))
        case kind:
            return f'<input type="{kind}" name="{name}" size="{writer.randint(10, 35)}">'


def form(writer: Writer) -> Table:
    spell = spelling(writer, colon=0.6)
    count = writer.length(1, 14) + writer.chance(0.8)
    labels = writer.column("field", count)
    if writer.chance(0.2):
        labels = [label for label, _ in writer.attributes(writer.choice(writer.vocabulary.sheets), count, named=True)]
    pattern = writer.one("{}", "{}", '<label for="f">{}</label>')
    required, hints = writer.one("", writer.text("required")), writer.one(0, 0, 0.4)
    shape = writer.weighted({"beside": 68, "hints": 10, "above": 8, "across": 6, "double": 8})
    rows: list[Row] = []
    for label in labels:
        prompt = Cell(pattern.format(spell(label)) + required * writer.chance(0.6), "label")
        hint = writer.text("hint") if writer.chance(0.5 if shape == "hints" else hints) else ""
        entry = control(writer) if writer.chance(0.96) or not rows else writer.text("hint")
        rows.append([prompt, *cells([entry, hint] if shape == "hints" else [f"{entry} {hint}".strip()])])
    if shape in ("above", "across"):
        bands = [rows[:5]] if shape == "across" else [rows[n : n + 2] for n in range(0, len(rows), 2)]
        rows = [list(line) for band in bands for line in zip(*band, strict=True)]
    elif shape == "double":
        rows = folded(rows, 2)
    width = len(rows[0])
    if writer.chance(0.15):
        rows.insert(0, [Cell(writer.text("hint"), "note", width)])
    if writer.chance(0.7):
        rows.append(writer.one([Cell(writer.button(), colspan=width)], cells(["", writer.button()])))
    return layout(writer, rows, 0.25)


def menu(writer: Writer) -> Table:
    mark = writer.one([bullet(writer)], [bullet(writer)], [""], ["", bullet(writer)], [])
    texts = writer.column(writer.one("menu", "menu", "category", "headline"), writer.length(3, 20))
    rows = [[*cells(mark, "blank"), Cell(writer.link(text) if writer.chance(0.93) else text)] for text in texts]
    if writer.chance(0.25):
        for y in reversed(range(0, len(rows), writer.randint(3, 6))):
            rows.insert(y, [Cell(writer.text("box-title"), "title", len(mark) + 1)])
    return layout(writer, rows)


def link_grid(writer: Writer) -> Table:
    across = writer.length(2, 6)
    kind = writer.one("menu", "menu", "category", "category", "city", "country", "company", "name", "product")
    link = writer.linker(0.86)
    mark = writer.one("", "", "", bullet(writer) + " ", '<input type="checkbox"> ')
    apart = [Cell(mark, "blank")] if mark and writer.chance(0.5) else []
    suffix = writer.one("", "", "", " ({1-400})", "<br><small>{category}, {category}, {category}...</small>")
    items = [
        [*apart, Cell(("" if apart else mark) + link(text) + writer.fill(suffix))]
        for text in writer.column(kind, across * writer.length(2, 10) - writer.one(0, 0, 1))
    ]
    return layout(writer, folded(items, across), 0.2)


def gallery(writer: Writer) -> Table:
    across, link = writer.length(2, 5), writer.linker(0.7)
    shop, apart = writer.chance(0.4), writer.chance(0.45)
    kind = "product" if shop else writer.one("phrase", "name", "category", "city", "product", "model")
    extra = writer.one("", writer.button(), writer.link(writer.text("more")))
    rows: list[Row] = []
    for _ in range(writer.length(1, 5)):
        band = [[link(writer.picture()) for _ in range(across)], [link(text) for text in writer.column(kind, across)]]
        if writer.chance(0.15):
            band.reverse()
        if shop:
            band.append([f"{price} {extra}" for price in writer.column("price", across)])
        rows += map(cells, band) if apart else [cells("<br>".join(tile) for tile in zip(*band, strict=True))]
    return layout(writer, rows, 0.15)


def teasers(writer: Writer) -> Table:
    link, picture = writer.linker(0.85), writer.one(writer.picture, writer.picture, writer.icon)
    kind = writer.one("headline", "headline", "product", "company")
    detail = writer.one("", "<br>{sentence}", "<br>{prose}", " <small>{date}</small>", "<br>{sentence}<br>{price}")
    shape = writer.one("beside", "beside", "beside", "right", "spanned", "double")
    rows = []
    for text in writer.column(kind, writer.length(2, 10)):
        if shape == "spanned":
            rows.append([Cell(link(picture()), "blank", rowspan=2), Cell(link(text), "label")])
            rows.append([Cell(writer.text("prose"))])
        else:
            rows.append(cells([link(picture()), link(text) + writer.fill(detail)])[:: -1 if shape == "right" else 1])
    return layout(writer, folded(rows, 2) if shape == "double" else rows)


def posts(writer: Writer) -> Table:
    rows: list[Row] = []
    shape, link = writer.one("forum", "forum", "comment", "signed"), writer.linker(0.7)
    tools = " ".join(writer.link(writer.one(writer.icon(), text)) for text in writer.column("post-tool", 3))
    for _ in range(writer.length(1, 6)):
        user, posted = link(writer.text("user")), writer.text("posted")
        message = "<br><br>".join(writer.column("prose", writer.length(1, 3)))
        if shape == "forum":
            profile = f"{writer.picture()}<br>{writer.text('profile')}"
            rows += [cells([user, posted], "label"), cells([profile, message]), cells([writer.icon(), tools], "note")]
        elif shape == "comment":
            rows += [cells([user, posted], "label"), [Cell(message, colspan=2)]]
        else:
            rows.append([Cell(f"{user}<br>{posted}", "label"), Cell(message)])
    return layout(writer, rows, 0.2)


def bullets(writer: Writer) -> Table:
    count = writer.length(1, 10) + writer.chance(0.85)
    if writer.chance(0.5):
        marks = [bullet(writer)] * count
    elif writer.chance(0.15):
        marks = (writer.one(["Q.", "A."], ["Q:", "A:"], ["Q", "A"]) * count)[:count]
    else:
        pattern, letters = writer.text("numbering"), writer.chance(0.15)
        marks = [pattern.replace("N", chr(ord("a") + n) if letters else str(n + 1)) for n in range(count)]
    indent = [Cell("", "blank")] * writer.chance(0.2)
    texts = writer.column(writer.one("sentence", "sentence", "prose", "headline"), count)
    rows = [[*indent, Cell(mark, "label"), Cell(text)] for mark, text in zip(marks, texts, strict=True)]
    return layout(writer, rows, 0.2)


def passage(writer: Writer) -> str:
    links = [writer.link(text) for text in writer.column("menu", writer.randint(3, 7))]
    return writer.one(
        "<br>".join(links),
        "<ul>" + "".join(f"<li>{link}</li>" for link in links) + "</ul>",
        writer.fill("<h3>{headline}</h3><p>{prose}</p>"),
        writer.text("prose"),
        writer.picture() + writer.text("prose"),
    )


def box(writer: Writer) -> Table:
    top, bottom = (cells([writer.icon(), writer.one("", writer.image(120, 1)), writer.icon()], "blank") for _ in "ab")
    if writer.chance(0.5):
        top[1] = Cell(writer.text("box-title"), "title")
    edge = Cell(writer.one("", writer.image(1, 1)), "blank")
    return Table([top, *([edge, Cell(passage(writer)), edge] for _ in range(writer.length(1, 3))), bottom])


def frame(writer: Writer) -> Table:
    families = (menu, form, teasers, poll, sheets.key_value, listings.entities)
    across = writer.randint(2, 3)
    rows = [
        cells(
            render(writer, writer.choice(families)(writer)) if writer.chance(0.5) else passage(writer)
            for _ in range(across)
        )
        for _ in range(writer.length(1, 2))
    ]
    if writer.chance(0.6):
        rows.insert(0, writer.one([Cell(writer.picture(), colspan=across)], cells(writer.column("box-title", across))))
    if writer.chance(0.6):
        rows.append([Cell(writer.text("copyright"), "note", across)])
    return Table(rows)


def poll(writer: Writer) -> Table:
    choice = f'<input type="{writer.one("radio", "radio", "checkbox")}" name="vote">'
    answers = writer.column(writer.one("answer", "category"), writer.randint(2, 6))
    rows = [cells([choice, answer]) for answer in answers]
    return Table([[Cell(writer.text("question"), "title", 2)], *rows, [Cell(writer.button(), colspan=2)]])


def blocks(writer: Writer) -> Table:
    across, addresses, apart = writer.length(2, 4), writer.chance(0.5), writer.chance(0.35)
    rows = []
    for _ in range(writer.length(1, 3)):
        titles = writer.column(writer.one("city", "company") if addresses else "box-title", across)
        texts = writer.column("address-block", across) if addresses else [passage(writer) for _ in titles]
        if apart:
            rows += [cells(titles, "title"), cells(texts)]
        else:
            rows.append(cells(f"<b>{title}</b><br>{text}" for title, text in zip(titles, texts, strict=True)))
    return layout(writer, rows, 0.1)


def strip(writer: Writer) -> Table:
    """Pagers, tab bars and footers."""
    pages = [writer.text("previous"), *map(str, range(1, writer.randint(2, 9))), writer.text("next")]
    texts = writer.one(pages, [pages[0], writer.text("menu"), pages[-1]], writer.column("menu", writer.randint(3, 8)))
    divider = writer.one([], [], [Cell("|", "blank")], [Cell(writer.icon(), "blank")])
    row = [cell for text in texts for cell in (*divider, Cell(writer.link(text)))][len(divider) :]
    below = writer.one(
        [Cell(writer.text("copyright"), "note", len(row))], cells(writer.column("headline", len(row)), "note")
    )
    return Table([row, below] if len(row) < 4 or len(below) == 1 else [row])
