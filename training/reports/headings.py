"""Headings over groups of records, whose values are copied down to them."""

from dataclasses import dataclass, replace

from training.reports.bands import Band, Cell, Design, Part, line, restyle, set_band
from training.reports.fields import Field, Row
from training.reports.ink import WHITE, Block, stack
from training.reports.theme import Draft
from training.reports.typeset import Setting
from training.reports.values import units_of

KINDS = ["term", "term", "title", "title", "city", "company", "date", "division", "division", "person", "country"]
LOOKS = [
    ["bold huge", "bold large accent", "bold large"],
    ["bold large", "bold accent", "bold"],
    ["bold", "bold italic", "italic", "bold", ""],
]


@dataclass
class Level:
    bands: list[Band]
    name: Field
    trim: str
    """One of "none", "rule", "shaded", "reversed", or "row" for a row of the table that holds the group's sums."""
    before: float
    after: float
    look: str

    @property
    def fields(self) -> list[Field]:
        return [each for band in self.bands for each in band.fields]


def label_field(design: Design) -> Field | None:
    """The column in which a table's totals and headings put their words."""
    names = [
        cell.fields[0] for cell in design.bands[0].cells if cell.fields and cell.fields[0] is not design.grouped_by
    ]
    return (
        next((each for each in names if each.wraps or each.kind in ("city", "identifier")), None)
        if design.tabular
        else None
    )


def sum_row(draft: Draft, design: Design, rows: list[Row], label: str, look: str, *, outdent: float = 0) -> Block:
    """A row of the table with `label` for a name and the sums of `rows` for figures."""
    band = restyle(design.bands[0], look)
    values = {
        each: each.show(sum(units_of(row[each]) for row in rows))
        for each in band.fields
        if rows and each.show and each.kind in ("count", "amount")
    }
    if name := label_field(design):
        values[name] = label
        for cell in band.cells:
            if name in cell.fields and outdent:
                cell.setting = Setting()
                cell.margin -= outdent
    return set_band(draft, band, values)


def choose_level(draft: Draft, design: Design, depth: int, depths: int, width: float) -> Level:
    """The heading `depth` levels below the outermost, which differs visibly from the other levels."""
    dice, schema, theme = draft.dice.at(f"level {depth}"), draft.schema, draft.theme
    kind = dice.one("kind", KINDS)
    look = dice.one("look", LOOKS[3 - depths + depth] if depths > 1 or dice.chance("modest", 0.7) else LOOKS[0])
    if design.hierarchy:
        name = schema.add("term", untyped=0.1)
        look = "bold" if draft.dice.chance("bold parents", 0.6) else ""
        return Level([line([Part(name)], width)], name, "row", 0, 0, look)
    parts = [Part(schema.add("code", untyped=0.35), look)] if dice.trait("coded_heading", 0.2) else []
    name = schema.add(kind, untyped=0.12)
    frame = dice.one("frame", ["{}"] * 5 + ["*** {} ***", "-- {} --", "{}:"]) if not parts and theme.plain else "{}"
    parts.append(Part(name, look, frame=frame, joiner=dice.one("joiner", [" ", " - ", "  ", ": "])))
    alike = draft.nominal.plain or draft.words.cjk or not design.tabular
    if dice.trait("labelled_heading", 0.25) or (draft.nominal.plain and depth < depths - 1):
        parts[0] = replace(parts[0], label=f"{name.label}: ", label_look=dice.one("label look", [look, ""]))
    elif alike and (draft.nominal.plain or dice.chance("capitals", 0.5)):
        make = name.make
        name.make = lambda rng, index: make(rng, index).upper()
    centred = dice.trait("centred_heading", 0.2)
    indent = depth * theme.em * draft.dice.one("heading step", [0, 0, 1])
    bands = [line(parts, width, x=indent, setting=Setting("centre" if centred else "left"))]
    fact = dice.pick("heading_fact", none=10, count=2, across=2, below=2, prose=1)
    if fact == "count":
        bands[0].cells[0].parts.append(Part(schema.add("count", untyped=1), look, frame="({})"))
    elif fact == "prose":
        bands.append(line([Part(schema.add("sentence", blank=0.5, untyped=1), "italic")], width))
    elif fact != "none":
        each = schema.add(dice.one("fact", ["count", "date", "person", "code", "amount", "hours"]), untyped=0.55)
        part = Part(each, dice.one("fact look", ["", look]), f"{each.label}: ")
        if fact == "across" and not centred:
            bands[0].cells[0].width = width * 0.6 - indent
            bands[0].cells.append(Cell([part], width * 0.62, width * 0.38, Setting("right")))
        else:
            bands.append(line([part], width, x=indent, setting=bands[0].cells[0].setting))
    trim = dice.pick("heading_trim", none=8, rule=3, shaded=4, reversed=0 if draft.nominal.plain else 1)
    gridded = design.tabular and "-" in design.bands[0].rules and dice.chance("in the grid", 0.6)
    before = 0 if gridded else dice.one("before", [0, 0.6, 0.6, 1, 1.4] if design.tabular else [0.6, 1, 1.4])
    if gridded:
        bands = [replace(band, inset=design.bands[0].inset, pad=design.bands[0].pad) for band in bands]
    return Level(
        bands,
        name,
        "box" if gridded and trim in ("none", "rule") else trim,
        before,
        dice.one("after", [0, 0.3, 0.7]) * bool(before),
        look,
    )


def set_heading(draft: Draft, level: Level, values: Row, width: float) -> Block:
    theme = draft.theme
    block = stack(set_band(draft, band, values) for band in level.bands)
    if level.trim == "rule":
        block = stack([block, theme.rule(width)])
    elif level.trim == "box":
        block.box(width)
    elif level.trim == "shaded":
        block.shade(width, theme.tint)
    elif level.trim == "reversed":
        block.shade(width, theme.accent)
        block.texts = [text._replace(style=text.style._replace(colour=WHITE)) for text in block.texts]
    return stack([theme.gap(level.before), block, theme.gap(level.after)])
