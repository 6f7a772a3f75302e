"""Records that share their lines: a cross-table's cells, a comparison's columns, and lists run on as prose."""

from dataclasses import replace

from training.reports import tables
from training.reports.bands import Band, Cell, Part, fit, line, set_band
from training.reports.design import Design, Printed
from training.reports.fields import Field, Row
from training.reports.ink import Block, MisfitError, stack
from training.reports.theme import Draft
from training.reports.typeset import Setting
from training.reports.values import NUMBERS

STUBS = ["city", "term", "code", "person", "company", "country", "date", "code term", "serial city", "term count"]
HEADS = ["person", "person", "year", "year", "term", "term", "city", "date", "country", "code", "category"]
ITEMS = ["person count", "person city", "term amount", "code term", "city count", "person flag city", "company year"]


def _copies(fields: list[Field]) -> dict[Field, Field]:
    """A row holds one value of a field, so each record on a line needs copies of its own."""
    return {each: replace(each) for each in fields}


def _different(draft: Draft, field: Field, count: int) -> list[str]:
    values = list(dict.fromkeys(field.make(draft.rng, index) for index in range(4 * count)))[:count]
    if len(values) < 2:
        raise MisfitError("too few column headings")
    return sorted(values) if field.kind == "year" else values


def crosstab(draft: Draft, width: float) -> Design:
    """Each cell is a record, with the label of its row and the heading of its column."""
    dice, schema = draft.dice, draft.schema
    stub = tables.columns(draft, dice, dice.one("stub", STUBS).split(), width * 0.45)
    for cell in stub:
        cell.fields[0].blank = 0
    head = schema.add(dice.one("head", HEADS))
    figures = [schema.add(dice.one("figure", [*NUMBERS, "count", "count", "flag", "time", "term", "person"]))]
    figures += [schema.add("percent", untyped=0.5)] * dice.trait("two_figures_in_a_cell", 0.12)
    setting = Setting(dice.pick("numbers", right=6, centre=2, left=1))
    count = dice.whole("heads", 2, max(2, min(11, int(width / draft.nominal.em / 6 / len(figures)) - 3)))
    fixed, holes = _different(draft, head, count), dice.one("holes", [0, 0, 0, 0.1, 0.4])

    def together(rows: list[Row]) -> Printed:
        heads = _different(draft, head, draft.rng.randint(2, count)) if dice.chance("own heads", 0.4) else fixed
        labels = heads + [draft.wording("total")] * dice.trait("total_column", 0.4)
        columns = [[replace(each, label=label * (each is figures[0])) for each in figures] for label in labels]
        cells = [
            Cell([Part(first), *(Part(each, frame="({})") for each in rest)], setting=setting)
            for first, *rest in columns
        ]
        printed, answers = [], []
        for index, row in enumerate(rows):
            values = dict(row)
            for label, column in zip(labels, columns, strict=True):
                if draft.rng.random() >= holes:
                    own = {each: each.make(draft.rng, index) for each in figures}
                    values.update(zip(column, own.values(), strict=True))
                    answers += [row | own | {head: label}] * (label in heads)
            printed.append(values)
        band = fit(draft, tables.ruled_row(draft, stub + cells), printed, width, stretch=dice.chance("wide", 0.7))
        if not (header := tables.header(replace(draft, habits={}), [band])).height:
            raise MisfitError("a cross-table needs its headings")
        blocks = [set_band(draft, band, values) for values in printed]
        if dice.trait("total_row", 0.35):
            sums = {each: each.make(draft.rng, 0) for column in columns for each in column}
            blocks.append(set_band(draft, band, sums | {stub[-1].fields[0]: draft.wording("total")}))
        return Printed(header, [*blocks, draft.theme.gap(1)], answers)

    fields = [*(each for cell in stub for each in cell.fields), head, *figures]
    return Design([line(list(map(Part, fields)), width)], together=together)


def comparison(draft: Draft, width: float) -> Design:
    """A table on its side: each column is a record, and the labels run down the left."""
    dice, rng = draft.dice, draft.dice.stream("kinds")
    kinds = [rng.choice(tables.NAMES + tables.KEYS), *rng.choices([*tables.DETAILS, *NUMBERS], k=rng.randint(2, 9))]
    fields = [draft.schema.add(kind, blank=0.15 * bool(at), untyped=0.2 * bool(at)) for at, kind in enumerate(kinds)]
    stub = draft.nominal.em * dice.between("stub", 9, 15)
    count = dice.whole("abreast", 2, max(2, min(7, int((width - stub) / draft.nominal.em / 9))))
    setting, top = Setting(dice.pick("cells", left=3, centre=3, right=1)), dice.one("top", ["bold", "bold", ""])
    step, look = (width - stub) / count, dice.one("labels", ["bold", "", ""])

    def table(rows: list[Row]) -> Block:
        blocks = []
        for each in fields:
            label = "" if each is fields[0] and dice.chance("bare corner", 0.4) else each.label
            copies = [replace(each) for _ in rows]
            cells = [Cell([Part(None, label=label, label_look=look)], 0, stub)] + [
                Cell([Part(copy, top * (each is fields[0]))], stub + at * step, step, setting)
                for at, copy in enumerate(copies)
            ]
            values = {copy: row[each] for copy, row in zip(copies, rows, strict=True)}
            blocks.append(set_band(draft, replace(tables.ruled_row(draft, cells), vanishes=False), values))
        return stack([*blocks, draft.theme.gap(dice.between("between tables", 1, 3))])

    def together(rows: list[Row]) -> Printed:
        return Printed(Block(), [table(rows[at : at + count]) for at in range(0, len(rows), count)], rows)

    return Design([line(list(map(Part, fields)), width)], together=together)


def run_on(draft: Draft, width: float) -> Design:
    """Short records one after another in a paragraph, as lists of donors, results and attendees are."""
    dice = draft.dice
    first, *rest = fields = [draft.schema.add(kind) for kind in dice.one("item", ITEMS).split()]
    between = dice.one("between", ["; ", "; ", "; ", ", ", ". ", " | ", " / "])
    joiner, frame = dice.one("within", [(" ", "({})"), (" ", "({})"), (" - ", "{}"), (": ", "{}"), (", ", "{}")])
    look, setting = dice.one("lead", ["", "", "bold"]), Setting(dice.one("setting", ["left", "left", "justify"]))
    if joiner == between:
        raise MisfitError("records and fields are parted alike")

    def together(rows: list[Row]) -> Printed:
        parts, values = [], Row()
        for row in rows:
            own = _copies(fields)
            parts += [
                Part(own[first], look, joiner=between),
                *(Part(own[each], "", frame=frame, joiner=joiner) for each in rest),
            ]
            values |= {own[each]: row[each] for each in fields}
        paragraph = set_band(draft, Band([Cell(parts, 0, width, setting)]), values)
        return Printed(Block(), [replace(paragraph, splits=True), draft.theme.gap(0.6)], rows)

    return Design([line(list(map(Part, fields)), width)], together=together, group_size=14)
