"""Records without columns: cards, articles, run-in entries and lists."""

import tomllib
from dataclasses import replace
from pathlib import Path

from training.reports.bands import Band, Cell, Part, line
from training.reports.design import Design
from training.reports.dice import Dice
from training.reports.fields import Field
from training.reports.theme import Draft
from training.reports.typeset import Setting

HEAD_LOOKS = ["bold", "bold", "bold", "bold large", "bold accent", "large accent", "bold italic", "bold other", ""]
FACTS = [
    "person",
    "company",
    "date",
    "hours",
    "city",
    "code",
    "amount",
    "measure",
    "state",
    "category",
    "count",
    "year",
]
RUN_INS = tomllib.loads(Path(__file__).with_name("run_ins.toml").read_text(encoding="utf-8"))


def _labelled(dice: Dice, each: Field, joiner: str = " ", look: str = "") -> Part:
    return Part(each, look, f"{each.label}: ", dice.one("label look", ["", "", "bold", "italic"]), joiner=joiner)


def _prose_setting(draft: Draft, indents: list[float]) -> Setting:
    dice, theme = draft.dice, draft.theme
    align = "justify" if not theme.printer and dice.trait("justified", 0.35) else "left"
    return Setting(align, dice.one("indent", indents) * theme.em, dice.trait("hyphenated", 0.25))


def _number(draft: Draft) -> Part:
    frame = draft.dice.one("number frame", ["{}.", "{}.", "{})", "[{}]", "{}", "({})"])
    return Part(draft.schema.add("serial", untyped=0.4), draft.dice.one("number look", ["", "bold"]), frame=frame)


def _hang(bands: list[Band], marker: Part, indent: float) -> list[Band]:
    """Puts `marker` in the `indent` to the left of the first band, moving all the bands over."""
    moved = [replace(band, cells=[replace(cell, x=cell.x + indent) for cell in band.cells]) for band in bands]
    moved[0].cells.insert(0, Cell([marker], 0, indent))
    return moved


def headline(draft: Draft, width: float) -> Band:
    """A record's name, perhaps with a code before it or a fact after it or across from it."""
    dice, schema = draft.dice.at("headline"), draft.schema
    look = dice.one("look", HEAD_LOOKS)
    parts = []
    if dice.trait("coded_headline", 0.3):
        parts.append(Part(schema.add(dice.one("code", ["code", "code", "serial"]), untyped=0.15), look))
    name = schema.add(dice.one("kind", ["title", "title", "title", "company", "person", "term"]))
    parts.append(Part(name, look, joiner=dice.one("joiner", [" ", "  ", " - ", ": ", ". "])))
    band = line(parts, width)
    match dice.pick("headline_fact", none=5, bracketed=2, across=3):
        case "bracketed":
            fact = schema.add(dice.one("fact", ["code", "flag", "year", "state", "measure"]), blank=0.3, untyped=0.2)
            band.cells[0].parts.append(Part(fact, dice.one("fact look", [look, ""]), frame="({})"))
        case "across":
            fact = schema.add(dice.one("fact", ["code", "date", "amount", "state", "measure"]), blank=0.2, untyped=0.2)
            band.cells[0].width = width * 0.66
            band.cells.append(
                Cell([Part(fact, dice.one("fact look", [look, ""]))], width * 0.68, width * 0.32, Setting("right"))
            )
    if dice.trait("shaded_headline", 0.12):
        band.fill, band.pad = draft.theme.tint, draft.theme.lines(0.15)
    return band


def long_material(draft: Draft, width: float) -> list[Band]:
    """Text that belongs to a record and that nobody types: a paragraph, bullets or a small table."""
    dice, schema, theme = draft.dice.at("material"), draft.schema, draft.theme
    caption = Part(None, label=draft.words.stock(dice.stream("caption"), "aside"), label_look="bold")
    bands = [replace(line([caption], width), pad=theme.lines(0.3))]
    kind = dice.pick("material", prose=2, bullets=2, table=2, names=1)
    if kind == "names":
        people = [schema.add("person", untyped=1) for _ in range(dice.whole("names", 3, 14))]
        for each in people[1:]:
            each.blank = 0.5
        return [*bands, *(line([Part(each)], width) for each in people)]
    if kind == "prose":
        return [*bands, line([Part(schema.add("paragraph", untyped=1))], width)]
    kinds = [
        dice.one("name", ["person", "term"]),
        dice.one("fact", ["date", "code", "state"]),
        dice.one("sum", ["amount", "count"]),
    ]
    for index in range(dice.whole("lines", 2, 6)):
        fields = [schema.add(each, untyped=1) for each in (kinds if kind == "table" else ["sentence"])]
        fields[0].blank = 0.4 * bool(index)
        for other in fields[1:]:
            other.needs = fields[0]
        if kind == "table":
            cells = [Cell([Part(each)], width * at / 3, width / 3) for at, each in enumerate(fields)]
            bands.append(Band(cells, 0.3 * theme.em, rules=dice.one("rules", ["", "-|"])))
        else:
            bullet = Part(fields[0], label="- " if draft.words.cjk or theme.printer else "• ")
            bands.append(line([bullet], width, x=theme.em, setting=Setting(indent=-0.7 * theme.em)))
    return bands


def _spaced(draft: Draft, bands: list[Band], gaps: list[float]) -> Design:
    dice = draft.dice
    divider = dice.pick("divider", none=12, rule=3, zebra=1)
    return Design(bands, gap=dice.one("gap", gaps), divider=divider, splits=dice.trait("split_records", 0.6))


def cards(draft: Draft, width: float) -> Design:
    """Address-book entries and product tiles, mostly without labels."""
    dice, schema, em = draft.dice, draft.schema, draft.theme.em
    boxed = dice.trait("boxed", 0.25)
    left, right = (0.5 * em, width - 0.5 * em) if boxed else (0, width)
    name = schema.add(dice.one("name", ["company", "company", "person", "term", "title"]))
    lines = [[Part(name, dice.one("look", HEAD_LOOKS))]]
    if dice.trait("address_card", 0.7):
        if dice.chance("role", 0.5):
            role = schema.add(dice.one("role", ["job", "person", "category"]), blank=0.5, untyped=0.3)
            lines.append([Part(role, dice.one("role look", ["", "italic"]))])
        lines.append([Part(schema.add("street", blank=0.1, untyped=0.1))])
        if draft.words.locale == "en_US" and dice.trait("city_state_zip", 0.4):
            lines.append(
                [Part(schema.add("city")), Part(schema.add("region"), joiner=", "), Part(schema.add("postcode"))]
            )
        else:
            lines.append([Part(schema.add("locality"))])
        kinds = [
            "phone",
            *dice.stream("contacts").sample(
                ["phone", "email", "url", "hours", "list", "code"], dice.whole("more", 0, 4)
            ),
        ]
    else:
        kinds = dice.stream("facts").sample([*FACTS, "sentence"], dice.whole("more", 2, 5))
    labelled = dice.trait("labelled_lines", 0.45)
    for index, kind in enumerate(kinds):
        each = schema.add(
            kind, blank=0.45 if labelled or not index or kind in ("email", "url", "amount", "date") else 0, untyped=0.2
        )
        part = _labelled(dice, each, "  ") if labelled or kind in kinds[:index] else Part(each)
        if index and part.label and dice.chance(f"shares {index}", 0.2):
            lines[-1].append(part)
        else:
            lines.append([part])
    setting = Setting("centre" if dice.trait("centred_cards", 0.12) else "left")
    indent = dice.one("card indent", [0, 0, 0, em]) * (setting.align == "left")
    bands = [line(parts, right, x=left + indent * bool(at), setting=setting) for at, parts in enumerate(lines)]
    if width > 38 * draft.nominal.em and len(bands) > 3 and setting.align == "left":
        half = (len(lines) + 1) // 2
        sides = [
            [replace(part, joiner=part.joiner if at else "\n") for parts in side for at, part in enumerate(parts)]
            for side in (lines[:half], lines[half:])
        ]
        bands = [Band([Cell(sides[0], left, width * 0.47), Cell(sides[1], width * 0.52, right - width * 0.52)])]
    if not boxed and dice.trait("long_untyped", 0.12):
        bands += long_material(draft, width)
    design = _spaced(draft, bands, [0.6, 1, 1, 1.5])
    return replace(design, divider="box", splits=False) if boxed else design


def _meta(draft: Draft, dice: Dice, width: float) -> Band:
    kinds = dice.stream("kinds").sample([*FACTS, "people", "people"], dice.one("count", [1, 1, 2, 2, 3]))
    labelled, look = dice.chance("labelled", 0.4), dice.one("look", ["", "", "italic", "small", "small accent"])
    joiner = dice.one("joiner", [" | ", ", ", " – ", "   ", "; ", " / "])
    fields = [
        draft.schema.add(kind, blank=0.35 if labelled else 0.15 * (0 < at == len(kinds) - 1), untyped=0.2)
        for at, kind in enumerate(kinds)
    ]
    parts = [_labelled(dice, each, joiner, look) if labelled else Part(each, look, joiner=joiner) for each in fields]
    if len(parts) > 1 and dice.chance("across", 0.25):
        return Band([Cell(parts[:-1], 0, width * 0.58), Cell(parts[-1:], width * 0.6, width * 0.4, Setting("right"))])
    return line(parts, width)


def articles(draft: Draft, width: float) -> Design:
    """A headline, lines of facts and running text."""
    dice, theme = draft.dice, draft.theme
    indent = 3.6 * theme.em if dice.trait("numbered", 0.25) else 0
    marker = _number(draft) if indent else None
    width -= indent
    bands = [headline(draft, width)]
    bands += [_meta(draft, dice.at(f"meta {index}"), width) for index in range(dice.one("metas", [0, 1, 1, 1, 2]))]
    if dice.trait("centred_heads", 0.1) and not marker:
        for band in bands:
            band.cells[0].setting = Setting("centre" if len(band.cells) == 1 else "left")
    text = draft.schema.add("paragraph", blank=0.15, untyped=0.35 if len(bands) > 1 else 0)
    part = (
        _labelled(dice, text)
        if dice.chance("labelled text", 0.15)
        else Part(text, dice.one("text look", ["", "", "", "small"]))
    )
    body = line([part], width, x=dice.one("inset", [0, 0, 0, 2]) * theme.em, setting=_prose_setting(draft, [0, 0, 1.5]))
    if not text.typed and not text.blank and dice.trait("field_ends_prose", 0.4):
        each = draft.schema.add(dice.one("ending", ["amount", "date", "code"]), blank=0.3)
        body.cells[0].parts.append(Part(each, frame=f"({{}} {each.label.lower()})"))
    bands.append(replace(body, pad=theme.lines(dice.one("body pad", [0, 0, 0.2, 0.5]))))
    for index in range(dice.one("tails", [0, 0, 1, 2, 3])):
        each = draft.schema.add(dice.one(f"tail {index}", [*FACTS, "list", "sentence"]), blank=0.5, untyped=0.25)
        part = _labelled(dice, each)
        if dice.trait("labels_as_subheadings", 0.25):
            part = replace(part, label=f"{part.label.strip()}\n", label_look="bold")
        bands.append(replace(line([part], width), pad=theme.lines(0.3 * part.label.endswith("\n"))))
    if dice.trait("long_untyped", 0.18):
        bands += long_material(draft, width)
    return _spaced(draft, _hang(bands, marker, indent) if marker else bands, [0.6, 1, 1, 1.5, 2])


def run_in(draft: Draft, width: float) -> Design:
    """Fields that flow in one paragraph."""
    dice, em = draft.dice, draft.theme.em
    marker = _number(draft) if dice.trait("numbered", 0.4) else None
    parts = []
    styled = dice.chance("styled", 0.8)
    for index, (kind, joiner, frame, look, optional) in enumerate(
        RUN_INS[dice.pick("entry", **dict.fromkeys(RUN_INS, 1))]
    ):
        if optional and dice.chance(f"lacks {index}", 0.2):
            continue
        each = draft.schema.add(kind, blank=0.6 * optional, untyped=0.15 * (index > 1))
        look = look if styled else ""
        joiner = "\n" if index and dice.chance(f"breaks {index}", dice.one("breaking", [0, 0, 0, 0.5])) else joiner
        parts.append(
            _labelled(dice, each, joiner, look) if frame == "LABEL" else Part(each, look, frame=frame, joiner=joiner)
        )
    if marker and dice.chance("hung", 0.7):
        bands = _hang([line(parts, width - 3.6 * em, setting=_prose_setting(draft, [0]))], marker, 3.6 * em)
    else:
        lead = [marker, replace(parts[0], joiner=" ")] if marker else parts[:1]
        bands = [line([*lead, *parts[1:]], width, setting=_prose_setting(draft, [0, -1, -2, -2, 1.5]))]
    marked = marker or (bands[0].cells[-1].setting.indent and all(part.joiner != "\n" for part in parts))
    return _spaced(draft, bands, [0, 0.3, 0.6, 1] if marked else [0.6, 1])


def menu(draft: Draft, width: float) -> Design:
    """A name with a price or page number across from it: menus, price lists, contents."""
    dice, schema, em = draft.dice, draft.schema, draft.theme.em
    parts = [_number(draft)] if dice.trait("numbered", 0.35) else []
    parts.append(
        Part(schema.add(dice.one("name", ["title", "title", "term", "person"])), dice.one("look", ["", "", "bold"]))
    )
    if dice.chance("bracket", 0.25):
        parts.append(
            Part(schema.add(dice.one("bracketed", ["measure", "year", "flag"]), blank=0.7, untyped=0.3), frame="({})")
        )
    kind = dice.one("figure", ["amount", "amount", "amount", "count", "phone"])
    figures = [
        schema.add(kind, blank=0.5 * index) for index in range(2 if width > 36 * em and dice.chance("two", 0.25) else 1)
    ]
    step = (5 if kind == "count" else 8.5) * em
    edge = width - step * len(figures)
    leader = dice.one("leader", [".", ". ", " .", "_"]) if dice.trait("dot_leaders", 0.55) else ""
    cells = [Cell(parts, 0, edge, Setting(indent=-em), leader)]
    cells += [
        Cell([Part(each, dice.one("figure look", ["", "bold"]))], edge + step * at, step, Setting("right"))
        for at, each in enumerate(figures)
    ]
    bands = [Band(cells, valign=1 if leader else 0)]
    if dice.trait("described", 0.6):
        text = schema.add(dice.one("text", ["list", "sentence"]), blank=0.5, untyped=0.2)
        bands.append(
            line(
                [Part(text, dice.one("text look", ["italic", "small", "small italic"]))],
                edge,
                x=dice.one("inset", [0, 2]) * em,
            )
        )
    return _spaced(draft, bands, [0.6, 1] if len(bands) > 1 else [0, 0, 0.3, 0.6])


def agenda(draft: Draft, width: float) -> Design:
    """A time, number or term in the margin, beside lines of text: agendas, dockets, definition lists."""
    dice, schema = draft.dice, draft.schema
    kind = dice.pick("margin_field", time=2, hours=3, date=2, code=2, identifier=2, term=1)
    marker = Part(schema.add(kind), dice.one("marker look", ["", "bold"]))
    indent = min(width * 0.42, draft.theme.em * {"time": 7, "code": 10}.get(kind, 13))
    width -= indent
    if kind in ("identifier", "term"):
        parts = [Part(schema.add("state", blank=0.2), "italic", frame="({})")] if dice.chance("typed term", 0.4) else []
        bands = [line([*parts, Part(schema.add(dice.one("text", ["sentence", "paragraph"])))], width)]
    else:
        bands = [headline(draft, width)]
        for index in range(dice.whole("lines", 0, 2)):
            bands.append(_meta(draft, dice.at(f"meta {index}"), width))
            bands[-1].fields[0].blank = 0.25 * (len(bands[-1].fields) == 1)
    if dice.chance("remark", 0.3):
        bands.append(line([_labelled(dice, schema.add("sentence", blank=0.7, untyped=0.4))], width))
    design = _spaced(draft, _hang(bands, marker, indent), [0.3, 0.6, 1, 1])
    if kind in ("time", "hours") and len(bands) > 1 and dice.trait("breaks", 0.5):
        design.pause = marker.field
    return design
