"""Tables of words: entities, sentences, keys with values, check marks and invoice lines."""

from training.pages.numbers import Quantity, choose_notation, number
from training.pages.pen import Pen, printable
from training.pages.sheet import Cell, Row, Sheet
from training.pages.typeset import marked


def _kind(values: list[str]) -> str:
    if max(map(len, values)) > 34:
        return "prose"
    return "number" if all(sum(map(str.isalpha, value)) == 0 for value in values) else "short"


def _filled(pen: Pen, heads: list[str], columns: list[list[str]], boxed: bool) -> Sheet:
    sheet = Sheet([_kind(values) for values in columns])
    if len(heads) > 3 and pen.chance(0.14):
        start = pen.randint(1, len(heads) - 2)
        end = pen.randint(start + 2, len(heads))
        top = [Cell(text, col, 1, 2) for col, text in enumerate(heads)]
        top[start:end] = [Cell(pen.say("group-head"), start, end - start)]
        sheet.rows += [Row("head", top), Row("head", [Cell(heads[col], col) for col in range(start, end)])]
    else:
        sheet.append("head", heads)
    plan, spanning = pen.pick(flat=72, sections=13, spans=15 * (len(heads) > 2)), pen.chance(0.75)
    holes = [pen.one(0, 0, 0, 0, 0.15, 0.6) * (col > 1) for col in range(len(heads))]
    opener = Cell("", 0)
    for index, values in enumerate(zip(*columns, strict=True)):
        opens = plan != "flat" and (not index or pen.chance(0.3))
        if opens and plan == "sections":
            sheet.section(pen.say(pen.one("label", "section", "heading")), spanning)
        texts = ["" if pen.random() < hole else text for text, hole in zip(values, holes, strict=True)]
        row = sheet.append("body", texts, opens and plan == "spans")
        if opens:
            opener = row.cells[0]
        elif plan == "spans" and spanning and boxed:
            opener.rowspan += 1
            del row.cells[0]
        elif plan == "spans":
            row.cells[0].text = ""
    return sheet


def entities(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    fields = pen.attributes(pen.choice(pen.vocabulary.lists), columns, named=True)
    if pen.chance(0.3):
        fields.insert(0, pen.one(("No.", "rank"), ("#", "rank"), ("ID", "code"), ("Date", "date")))
    values = [pen.values(kind, rows) for _, kind in fields]
    if pen.chance(0.15):
        values = [[value.upper() if value.isascii() else value for value in column] for column in values]
    return _filled(pen, [printable(pen.fill(label)) for label, _ in fields], values, boxed)


def _passage(pen: Pen, kind: str, bullet: str) -> str:
    if kind == "mixed":
        kind = pen.pick(clause=4, sentence=3, paragraphs=2, bullets=2)
    if kind == "bullets":
        items = [f"{bullet}\t{pen.clause(2, 14)}" for _ in range(pen.length(1, 5))]
        return "\n".join([pen.clause(3, 9) + ":"] * pen.chance(0.25) + items)
    if kind == "paragraphs":
        return "\n".join(pen.prose(pen.length(1, 2), 0.08) for _ in range(pen.length(1, 3)))
    if kind == "titled":
        return f"{marked('b', pen.say('label'))}\n{pen.sentence()}"
    return pen.clause(2, 11) if kind == "clause" else pen.sentence()


def sentences(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    rows, columns, bullet = min(rows, 14), min(columns, pen.randint(2, 6)), pen.bullet()
    values = [pen.values(pen.one("label", "label", "long-label", "code", "word", "country", "job", "acronym"), rows)]
    wordy = pen.randrange(1, columns)
    for col in range(1, columns):
        if col == wordy or pen.chance(0.55):
            kind = pen.pick(clause=4, sentence=3, paragraphs=1, bullets=1.5, titled=0.7, mixed=3)
            values.append([_passage(pen, kind, bullet) for _ in range(rows)])
        else:
            values.append(pen.values(pen.one("status", "date", "yes", "count", "job", "label", "span", "price"), rows))
    heads = [pen.say(pen.one("key-head", "stub-head"))]
    heads += [pen.say(pen.one("value-head", "remark-label", "label", "wordy-head")) for _ in range(columns - 1)]
    sheet = _filled(pen, heads, values, boxed)
    sheet.needs_rules = columns == 2
    return sheet


def pairs(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    fields = pen.attributes(pen.choice(pen.vocabulary.sheets), min(2 * rows, 18), named=True)
    colon, wordy = ":" * pen.chance(0.2), pen.one(0, 0, 0.3)
    texts = [
        [printable(pen.fill(label)) + colon, _passage(pen, "mixed", "•") if pen.chance(wordy) else pen.say(kind)]
        for label, kind in fields
    ]
    if boxed and columns > 3 and pen.chance(0.25):
        sheet = Sheet(["stub", "short"] * 2, needs_rules=True)
        texts = [left + right for left, right in zip(texts[::2], texts[1::2], strict=False)]
    else:
        sheet = Sheet(["stub", "prose"], needs_rules=True)
        if pen.chance(0.4):
            sheet.append("head", [pen.say("key-head"), pen.say("value-head")])
    for row in texts[:rows]:
        sheet.append("body", row)
    return sheet


def marks(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    mark = pen.one("X", "x", "•", "Yes", "+", marked("z", "✓"), marked("z", "✔"), marked("z", "●"))
    other, share = pen.one("", "", "", "", "-", "No"), pen.uniform(0.15, 0.6)
    sheet = Sheet(["stub"] + ["mark"] * (columns - 1))
    sheet.append("head", [pen.say("stub-head"), *pen.values(pen.one("label", "acronym", "town", "word"), columns - 1)])
    for label in pen.values(pen.say("stub-kind"), max(rows, 3)):
        sheet.append("body", [label] + [mark if pen.chance(share) else other for _ in range(columns - 1)])
    return sheet


def invoice(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    rows, notation, details = min(rows, 14), choose_notation(pen), pen.one(0, 0, 0.4, 1)
    money = Quantity(pen.one("{0}", "{0}", "${0}", "{0}\xa0€"), pen.uniform(2, 4.5), 1.5, 2, 0)
    goods = [text + f"\n{pen.clause(2, 9)}" * pen.chance(details) for text in pen.values("product", rows)]
    fields = [
        (pen.one("Pos.", "Item", "#", "Code"), pen.values(pen.one("rank", "code"), rows)),
        (pen.one("Description", "Product", "Service", "Details"), goods),
        (pen.one("Qty", "Quantity", "Hours", "Units"), pen.values("small", rows)),
        (pen.one("Unit price", "Rate", "Price"), [number(pen, money, notation) or "0" for _ in range(rows)]),
        (pen.one("VAT", "Discount", "Tax %"), pen.values("percent", rows)),
        (pen.one("Amount", "Total", "Line total"), [number(pen, money, notation) or "0" for _ in range(rows)]),
    ]
    fields = [field for index, field in enumerate(fields) if index in (1, 2, 5) or pen.chance(0.6)]
    sheet = Sheet([_kind(values) for _, values in fields])
    sheet.append("head", [head for head, _ in fields])
    for texts in zip(*(values for _, values in fields), strict=True):
        sheet.append("body", list(texts))
    for index, label in enumerate(["Subtotal", "Tax", "Total due"][pen.one(0, 2, 3) :]):
        sheet.append("total", [""] * (len(fields) - 2) + [label, number(pen, money, notation) or "0"], not index)
    return sheet
