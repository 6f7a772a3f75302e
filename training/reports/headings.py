"""Headings over groups of records, whose values are copied down to them."""

from dataclasses import dataclass, field, replace

from training.reports import forms, tables, untidy
from training.reports.bands import Band, Cell, Part, fit, line, restyle, set_band
from training.reports.design import Design
from training.reports.dice import Dice
from training.reports.fields import Field, Row
from training.reports.ink import Block, stack
from training.reports.theme import Draft
from training.reports.typeset import Setting

KINDS = ["term", "term", "title", "title", "city", "company", "date", "division", "division", "person", "country"]
FACTS = ["count", "date", "person", "code", "amount", "hours", "city", "state"]
LOOKS = [
    ["bold huge", "bold large accent", "huge other"],
    ["bold large", "bold accent", "large other"],
    ["bold", "bold italic", "italic", "bold", "bold other", ""],
]


@dataclass
class Level:
    bands: list[Band]
    name: Field
    trim: str = "none"
    """Also "rule", "box", "shaded", "reversed", or "row" for a row of the table that holds the group's sums."""
    before: float = 0
    after: float = 0
    look: str = ""
    shaded: bool = False
    size: Field | None = None
    """Prints how many records the group has."""
    remarks: list[tuple[Band, float]] = field(default_factory=list)
    """Lines of fixed words under it, and the odds that each is printed."""

    @property
    def fields(self) -> list[Field]:
        return [each for band in self.bands for each in band.fields]


def _master(draft: Draft, dice: Dice, name: Field, width: float) -> Level:
    """A heading that is a record itself, as a form or a row of columns."""
    kinds = dice.stream("facts").sample(FACTS, dice.whole("facts", 1, 4 if width > 60 * draft.nominal.em else 2))
    fields = [name, *(draft.schema.add(kind, untyped=0.5) for kind in kinds)]
    if dice.pick("master", form=1, row=1) == "form":
        across = dice.whole("across", 1, 2)
        lines = [fields[start : start + across] for start in range(0, len(fields), across)]
        bands = forms.pairs(draft, lines, width, dice.one("placing", ["left", "inline", "inline", "flowing"]))
    else:
        if dice.chance("coded", 0.6):
            fields[:2] = draft.schema.add("code", untyped=0.2), name
        row = restyle(Band([Cell([Part(each)]) for each in fields], 0.3 * draft.theme.em), "bold")
        bands = [fit(draft, row, draft.sample(fields), width)]
    return Level(bands, name, dice.one("trim", ["none", "none", "rule", "shaded"]), 1, dice.one("after", [0, 0, 0.5]))


def _add_fact(draft: Draft, dice: Dice, level: Level, width: float) -> None:
    schema, cell = draft.schema, level.bands[0].cells[0]
    match dice.pick("heading_fact", none=10, count=2, across=2, below=2, prose=1, fixed=1):
        case "count":
            level.size = schema.add("count", untyped=1)
            cell.parts.append(Part(level.size, level.look, frame="({})"))
        case "prose":
            level.bands.append(line([Part(schema.add("sentence", blank=0.5, untyped=1), "italic")], width))
        case "fixed":
            text = f"{draft.words.title(dice.stream('fixed'), 2, 3)} 1"
            level.bands.append(line([Part(None, label=text)], width, x=cell.x, setting=cell.setting))
        case "across" | "below" as place:
            each = schema.add(dice.one("fact", FACTS), untyped=0.55)
            part = Part(each, dice.one("fact look", ["", level.look]), f"{each.label}: ")
            if place == "across" and cell.setting.align == "left":
                cell.width = width * 0.6 - cell.x
                level.bands[0].cells.append(Cell([part], width * 0.62, width * 0.38, Setting("right")))
            else:
                level.bands.append(line([part], width, x=cell.x, setting=cell.setting))


def _trim(draft: Draft, dice: Dice, design: Design, level: Level) -> None:
    row, plain = design.bands[0], draft.nominal.plain
    level.trim = dice.pick("heading_trim", none=8, rule=3, shaded=4, reversed=0 if plain else 1)
    if design.tabular and "-" in row.rules and dice.chance("in the grid", 0.6):
        level.bands = [replace(band, inset=row.inset, pad=row.pad) for band in level.bands]
        level.trim = "box" if level.trim in ("none", "rule") else level.trim
        return
    stands_out = design.tabular and level.look and not plain
    level.before = dice.one("before", [0, 0, 0.6, 1, 1.4] if stands_out else [0.6, 1, 1.4])
    level.after = dice.one("after", [0, 0.3, 0.7]) * bool(level.before)


def _capitalise(name: Field) -> None:
    make = name.make
    name.make = lambda rng, index: make(rng, index).upper()


def _row_level(draft: Draft, design: Design, height: int, width: float) -> Level:
    """A heading that is a row of the table, `height` levels above the innermost."""
    dice, flush = draft.dice, not design.hierarchy
    name = draft.schema.add(
        dice.one("parent kind", ["term", "term", "title"]), untyped=0.6 if flush and height else 0.1
    )
    looks = ["bold", "bold", ""] if not flush or design.keyed else ["bold"]
    level = Level([line([Part(name)], width)], name, "row", look=dice.one("parents", looks))
    level.shaded = dice.chance("shaded parents", 0.3)
    if flush and height:
        ways = (
            ["capitals"] * 3 if draft.nominal.plain else dice.stream("ranks").sample(["capitals", "shade", "look"], 3)
        )
        level.shaded ^= ways[height] == "shade"
        if ways[height] == "look":
            level.look = "bold italic" if level.look else "bold"
        if ways[height] == "capitals":
            _capitalise(name)
    return level


def choose_level(draft: Draft, design: Design, depth: int, depths: int, width: float) -> Level:
    """The heading `depth` levels below the outermost, which differs visibly from the other levels."""
    dice, schema, theme = draft.dice.at(f"level {depth}"), draft.schema, draft.theme
    if design.heading_rows:
        return _row_level(draft, design, depths - depth - 1, width)
    name = schema.add(draft.dice.stream("heading kinds").sample(KINDS, 3)[depth], untyped=0.12)
    roomy = (design.tabular or design.sparse) and width > 40 * draft.nominal.em
    if (
        roomy
        and depth == draft.dice.whole("master depth", 0, depths - 1)
        and dice.trait("master_detail", 0.5 if design.sparse else 0.2)
    ):
        return _master(draft, dice, name, width)
    rank = 3 - depths + depth if depths > 1 else dice.one("rank", [0, 1, 2, 2, 2] if design.tabular else [0, 1, 2])
    look = dice.one("look", LOOKS[rank])
    unmarked = design.tabular and depth + 1 == depths and dice.trait("heading_like_rows", 0.16)
    look = "" if unmarked else look
    parts = [Part(schema.add("code", untyped=0.35), look)] if dice.trait("coded_heading", 0.2) else []
    frames = ["{}"] * 5 + ["*** {} ***", "-- {} --", "{}:"] if theme.plain and not parts else ["{}"]
    parts.append(Part(name, look, frame=dice.one("frame", frames), joiner=dice.one("joiner", [" ", " - ", "  ", ": "])))
    if dice.trait("labelled_heading", 0.25) or (theme.plain and depth < depths - 1):
        parts[0] = replace(parts[0], label=f"{name.label}: ", label_look=dice.one("label look", [look, ""]))
    elif dice.chance("capitals", 0.2) or (
        not unmarked and (theme.plain or not look or (rank == 2 and not design.tabular))
    ):
        _capitalise(name)
    setting = Setting("centre" if dice.trait("centred_heading", 0.2) else "left")
    indent = depth * theme.em * draft.dice.one("heading step", [0, 0, 1])
    indent = design.bands[0].inset if unmarked else indent
    level = Level([line(parts, width, x=indent, setting=setting)], name, look=look)
    _add_fact(draft, dice, level, width)
    if dice.trait("optional_remarks", 0.55 if unmarked else 0.1):
        for index in range(dice.whole("remarks", 1, 2)):
            text = draft.words.title(dice.stream(f"remark {index}"), 2, 4) + dice.one(f"end {index}", [" 1", " 1", ""])
            part = Part(None, label=dice.one("remark frame", ["{}", "({})"]).format(text))
            level.remarks.append((line([part], width, x=indent, setting=setting), dice.between(f"odds {index}", 0.2)))
    _trim(draft, dice, design, level)
    return level


def set_heading(draft: Draft, level: Level, values: Row, width: float) -> Block:
    theme = draft.theme
    block = stack(set_band(draft, band, values) for band in level.bands)
    for band, odds in level.remarks:
        if draft.rng.random() < odds:
            block = stack([block, set_band(draft, band, {})])
    block = untidy.displace(draft, block)
    if level.trim == "rule":
        block = stack([block, theme.rule(width)])
    elif level.trim == "box":
        block.box(width)
    elif level.trim == "shaded":
        block.shade(width, theme.tint)
    elif level.trim == "reversed":
        block.shade(width, theme.accent)
        block.whiten()
    before, after = (gap if level.trim == "box" else untidy.uneven(draft, gap) for gap in (level.before, level.after))
    return stack([theme.gap(before), block, theme.gap(after)])


def heading_width(draft: Draft, design: Design, across: int, width: float) -> float:
    narrow = design.tabular and (across == 1 or draft.dice.trait("heading_over_first_table", 0.5))
    return tables.extent(design.bands[0]) if narrow else width
