"""What surrounds the records: titles, the document's own fields, covers, notes and other tables."""

from dataclasses import replace

from training.reports import forms, tables
from training.reports.bands import Band, Part, set_band
from training.reports.design import Design
from training.reports.fields import Row, make_rows
from training.reports.ink import Block, Shape, abreast, stack
from training.reports.theme import Draft


def title_of(draft: Draft) -> str:
    rng = draft.dice.stream("title")
    return f"{draft.words.title(rng, 1, 3)} {draft.words.stock(rng, 'report')}"


def masthead(draft: Draft, width: float) -> Block:
    dice, theme, rng = draft.dice, draft.theme, draft.dice.stream("masthead")
    align = dice.one("title align", ["left", "left", "centre", "centre", "right"])
    lines = [
        theme.write(title_of(draft), width, dice.one("title look", ["bold huge", "bold large", "huge accent"]), align)
    ]
    if dice.chance("issuer", 0.6):
        lines.insert(dice.whole("issuer at", 0, 1), theme.write(draft.words.fake(rng, "company"), width, "bold", align))
    if dice.chance("issuer address", 0.3):
        lines += [
            theme.write(draft.words.fake(rng, each), width, "small", align) for each in ("street_address", "city")
        ]
    block = stack([*lines, theme.gap(0.8)])
    if align == "right" or (align == "centre" and width > 60 * theme.em):
        block.shapes.append(Shape(0, 0, 3 * theme.em, 1.6 * theme.em, theme.accent))
    return block


def _addressee(draft: Draft, width: float) -> Block:
    lines = [draft.words.fake(draft.rng, each) for each in ("company", "name", "street_address", "city")]
    return draft.theme.write("\n".join(lines), width)


def subtitle(draft: Draft, width: float) -> tuple[Block, Row]:
    """A value for the whole document, among the fixed words of a line under the title."""
    each = draft.schema.add(draft.dice.one("subtitle kind", ["date", "date", "year", "city", "company"]))
    values = make_rows([each], draft.rng, 1)[0]
    lead = draft.words.title(draft.dice.stream("subtitle"), 1, 3) + draft.dice.one(
        "subtitle joiner", [" - ", ", ", ": "]
    )
    text = lead * draft.dice.chance("subtitle led", 0.6) + values[each]
    block = draft.theme.write(text, width, "bold large", draft.dice.one("subtitle align", ["left", "centre"]))
    return stack([block, draft.theme.gap(0.8)]), values


def settlement(draft: Draft, design: Design) -> Block:
    """The sums that close an invoice, under its last column."""
    band, theme = design.bands[0], draft.theme
    cell = band.cells[-1]
    blocks = [theme.gap(0.6)]
    for index in range(draft.dice.whole("settlement lines", 2, 4)):
        label = theme.write(draft.wording("settlement", str(index)), cell.x - theme.em, align="right")
        amount = set_band(
            draft, replace(band, cells=[cell], rules="", pad=0), {cell.fields[0]: cell.fields[0].make(draft.rng, 0)}
        )
        blocks.append(label.put(amount))
    return stack(blocks)


def particulars(draft: Draft, width: float, *, typed: bool) -> tuple[Block, Row]:
    """Labelled facts about the whole document, and their values. With `typed`, the user wants one or two."""
    own = replace(draft.apart("particulars"), schema=draft.schema)
    kinds = own.dice.stream("kinds").choices(
        ["date", "date", "code", "code", "company", "person", "city", "amount", "count"],
        k=own.dice.whole("count", 1, 6),
    )
    fields = [draft.schema.add(kind, untyped=1) for kind in kinds]
    for each in own.dice.stream("typed").choices(fields, k=2 * typed):
        each.typed = True
    values = make_rows(fields, draft.rng, 1)[0]
    lettered = width > 54 * draft.nominal.em and draft.dice.trait("addressee", 0.25)
    width /= 1 + lettered
    across = 2 if width > 48 * draft.nominal.em and own.dice.chance("two", 0.6) else 1
    lines = [fields[start : start + across] for start in range(0, len(fields), across)]
    bands = forms.pairs(own, lines, width, own.dice.one("placing", ["left", "inline", "inline", "above", "flowing"]))
    block = stack(set_band(draft, band, values) for band in bands)
    if own.dice.chance("boxed", 0.25):
        block.box(width)
    if lettered:
        block = abreast([_addressee(draft, width * 0.9), block], width)
    return stack([block, draft.theme.gap(1)]), values


def prose(draft: Draft, width: float, answers: list[Row]) -> Block:
    """A paragraph that may mention a value of the records."""
    rng, words = draft.rng, draft.words
    mention = rng.choice(list(rng.choice(answers).values())) if rng.random() < 0.4 else ""
    last = f"{words.phrase(rng, 2, 4).capitalize()} {mention[:60]} {words.sentence(rng).lower()}"
    text = f"{words.prose(rng, 1, 4)} {last}"
    block = stack(
        [
            draft.theme.write(" ".join(text.split()), width, draft.dice.one("prose look", ["", "", "small", "italic"])),
            draft.theme.gap(0.8),
        ]
    )
    block.splits = True
    return block


def _caption(draft: Draft, width: float) -> Block:
    return stack(
        [
            draft.theme.gap(1.2),
            draft.theme.write(draft.words.stock(draft.rng, "aside"), width, "bold"),
            draft.theme.gap(0.3),
        ]
    )


def _set_table(draft: Draft, band: Band, head: Block, rows: list[Row], width: float) -> Block:
    body = (set_band(draft, band, row) for row in rows)
    return stack([_caption(draft, width), head, *body, draft.theme.gap(1.5)])


def _twin_table(draft: Draft, own: Draft, design: Design, width: float) -> Block:
    """The same column positions, under other labels and with other kinds of value."""
    cells = []
    for index, cell in enumerate(design.bands[0].cells):
        old = cell.fields[0]
        kinds = (
            ["category", "state"] if old.wraps else [kind for kind in ("year", "flag", "percent") if kind != old.kind]
        )
        each = own.schema.add(own.dice.one(f"kind {index}", kinds))
        cells.append(replace(cell, parts=[Part(each)], sign=""))
    band = replace(design.bands[0], cells=cells)
    rows = make_rows(band.fields, draft.rng, draft.rng.randint(2, 5))
    return _set_table(draft, band, tables.header(draft, [band]), rows, width)


def other_table(draft: Draft, design: Design, width: float) -> Block:
    """A table in the document's own style, with other columns, whose rows are not records."""
    own = draft.apart("other table")
    if len(design.bands) == 1 and design.header.height and own.dice.chance("twin", 0.3):
        draft.dice.traits.add("twin_table")
        return _twin_table(draft, own, design, width)
    cells = tables.columns(
        own,
        own.dice,
        [
            own.dice.one("name", ["category", "term", "state"]),
            *own.dice.stream("kinds").choices(["count", "amount", "percent", "date"], k=own.dice.whole("count", 1, 4)),
        ],
        width,
    )
    model = design.bands[0] if design.tabular else tables.ruled_row(draft, cells)
    band = replace(model, cells=cells)
    rows = make_rows(band.fields, draft.rng, draft.rng.randint(2, 6))
    other = tables.refit(draft, Design([band]), rows, width * own.dice.one("share", [1, 1, 0.8]))
    return _set_table(draft, other.bands[0], other.header, rows, width)


def notes(draft: Draft, width: float) -> Block:
    pattern = draft.dice.one("note mark", ["{}. ", "({}) ", "* ", ""])
    lines = [pattern.format(index + 1) + draft.words.sentence(draft.rng) for index in range(draft.rng.randint(1, 5))]
    return stack([_caption(draft, width), draft.theme.write("\n".join(lines), width, "small")])


def cover(draft: Draft, width: float, answers: list[Row]) -> Block:
    """A title page, with contents that repeat some of the records' values."""
    theme = draft.theme
    blocks = [theme.gap(4), masthead(draft, width), prose(draft, width, answers)]
    name = next((each for each in answers[0] if each.wraps and each.kind != "paragraph"), None)
    if name and draft.dice.trait("contents", 0.6):
        blocks.append(_caption(draft, width))
        for index, value in enumerate(list(dict.fromkeys(row[name] for row in answers if row[name]))[:10]):
            entry = theme.write(value, width * 0.85)
            blocks.append(entry.put(theme.write(str(2 + index // 3), width, align="right")))
    return stack(blocks)
