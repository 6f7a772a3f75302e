"""Rows of a table that take several lines each."""

from dataclasses import replace

from training.reports.bands import Cell, Part, fit
from training.reports.design import Design
from training.reports.dice import Dice
from training.reports.fields import Field
from training.reports.tables import DETAILS, column_kinds, columns, header, move_rules, note_line, ruled_row
from training.reports.theme import Draft
from training.reports.typeset import Setting


def banded(draft: Draft, width: float) -> Design:
    """Two to five lines a record, each with columns of its own or those of the first."""
    dice, theme = draft.dice, draft.theme
    first = ruled_row(draft, columns(draft, dice, column_kinds(dice)[: dice.whole("across", 3, 6)], width))
    if dice.chance("bold first", 0.3):
        for cell in first.cells[:2]:
            cell.parts = [replace(part, look="bold") for part in cell.parts]
    bands = [fit(draft, first, draft.sample(first.fields), width)]
    aligned, labelled = dice.trait("aligned_bands", 0.45), dice.trait("labels_in_bands", 0.3)
    for index in range(dice.one("bands", [1, 1, 1, 2, 2, 3])):
        own = dice.at(f"band {index}")
        if aligned:
            cells = [
                _under(draft, own.at(at), above)
                for at, above in enumerate(bands[0].cells)
                if at == 1 or own.chance(f"has {at}", 0.6)
            ]
            bands.append(replace(first, cells=cells))
            continue
        indent = dice.one("indent", [0, 2, 4, 8]) * theme.em
        kinds = own.stream("kinds").choices(DETAILS, k=own.whole("count", 1, 5))
        cells = columns(draft, own, kinds, (width - indent) * (0.55 if labelled else 1))
        for cell in cells if labelled else []:
            cell.parts[0] = replace(
                cell.parts[0], label=f"{cell.fields[0].label}: ", label_look=dice.one("label", ["", "bold"])
            )
            cell.setting, cell.sign = Setting(), ""
        band = replace(first, cells=cells)
        bands.append(fit(draft, band, draft.sample(band.fields), width, x=indent, stretch=own.chance("stretch", 0.6)))
    headed = bands[:1] if (labelled and not aligned) or dice.chance("first headed", 0.2) else bands[:]
    if dice.trait("note_lines", 0.3):
        bands.append(note_line(draft, bands[0]))
    divider = move_rules(draft, bands)
    gap = 0 if divider != "none" else dice.one("gap", [0.6, 1] if aligned else [0, 0.4, 0.7, 1, 1])
    return Design(bands, header(draft, bands[: len(headed)]), gap, divider, dice.trait("split_rows", 0.3), tabular=True)


def _under(draft: Draft, dice: Dice, above: Cell) -> Cell:
    """A cell for the next line of a column, of a kind that fits in it."""
    top: Field = above.fields[0]
    kinds = ["street", "category", "job", "city", "code", "date"] if top.wraps else [top.kind, top.kind, "flag"]
    kind = dice.one("kind", kinds)
    each = draft.schema.add("flag" if kind == "serial" else kind, blank=0.2, untyped=0.25)
    each.blank *= not (top.wraps and each.wraps)
    if top.wraps and dice.chance("labelled", 0.25):
        return replace(above, parts=[Part(each, label=f"{each.label}: ")])
    return replace(above, parts=[Part(each)])


def stacked(draft: Draft, width: float) -> Design:
    """Three to five lines with the same kinds of value at the same places, of which only the first has a key."""
    dice, schema = draft.dice, draft.schema
    kinds = dice.stream("stacks").choices(["date", "amount", "amount", "count", "code"], k=dice.whole("stacks", 2, 5))
    key, name = dice.one("key", ["code", "code", "serial"]), dice.one("name", ["person", "company", "term"])
    first = ruled_row(draft, columns(draft, dice, [key, name, *kinds], width))
    first.cells[0].fields[0].blank = 0
    bands = [fit(draft, first, draft.sample(first.fields), width)]
    for index in range(dice.whole("lines", 2, 4)):
        cells = []
        for at, above in enumerate(bands[0].cells[1:]):
            top = above.fields[0]
            if at == 1 or dice.chance(f"has {index} {at}", 0.85):
                each = schema.add(("street", "city", "category", "job")[index] if top.wraps else top.kind, untyped=0.45)
                each.make = each.make if top.wraps else top.make
                cells.append(replace(above, parts=[Part(each)]))
        bands.append(replace(first, cells=cells or [replace(bands[0].cells[-1], parts=[Part(schema.add("flag"))])]))
    divider = move_rules(draft, bands)
    gap = dice.one("gap", [0, 0.5, 1, 1]) * (divider == "none")
    return Design(bands, header(draft, bands), gap, divider, dice.trait("split_rows", 0.3), tabular=True)


def invoice(draft: Draft, width: float) -> Design:
    """Items with a one-line description, under which come any number of lines that nobody types."""
    dice, schema = draft.dice, draft.schema
    lead = dice.one("lead", ["", "code", "serial", "serial code", "count", "date"]).split()
    figures = dice.one("figures", ["amount", "count amount", "count amount amount", "measure amount percent amount"])
    cells = columns(draft, dice, [*lead, *figures.split()], width * 0.55)
    name = schema.add("title")
    described = Cell([Part(name, dice.one("name look", ["", "", "", "bold"]))])
    cells.insert(len(lead), described)
    at = next(index for index, cell in enumerate(cells) if cell is described)
    row = ruled_row(draft, cells)
    row = fit(draft, row, draft.sample(row.fields), width)
    room, make = row.cells[at].width * 0.75 - 2 * row.inset, name.make
    name.make = lambda rng, index: draft.theme.clip(make(rng, index), room)
    bands, look = [row], dice.one("extra look", ["", "", "", "small", "italic"])
    for index in range(dice.whole("extras", 1, 4)):
        kind = dice.one(f"extra {index}", ["title", "sentence", "code", "date", "list", "measure"])
        each = schema.add(kind, untyped=1)
        each.blank = dice.between(f"absent {index}", 0.2, 0.7)
        label = f"{each.label}: " * dice.chance(f"labelled {index}", 0.15 if each.wraps else 0.7)
        bands.append(replace(row, cells=[replace(row.cells[at], parts=[Part(each, look, label, look)])]))
    divider = move_rules(draft, bands)
    gap = dice.one("gap", [0, 0, 0.5, 1]) * (divider == "none")
    return Design(bands, header(draft, [row]), gap, divider, tabular=True)
