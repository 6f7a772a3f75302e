"""Material in the records' own format that is not a record."""

from dataclasses import replace

from training.reports import tables
from training.reports.bands import Band, Cell, Part, set_band
from training.reports.design import Design
from training.reports.fields import Field, make_rows
from training.reports.ink import Block, stack
from training.reports.records import set_record
from training.reports.theme import Draft


def sister_table(draft: Draft, design: Design) -> Block:
    """A row or three under the same first columns, but with other later ones and another header."""
    own, row, theme = draft.apart("sister"), design.bands[0], draft.theme
    kept = min(own.dice.whole("kept", 2, 3), len(row.cells) - 1)
    left = row.cells[kept].x
    room = tables.extent(row) - left
    count = max(1, min(own.dice.whole("count", 1, 5), int(room / theme.em / 10)))
    kinds = ["date", "state", "code", "count", "amount", "year", "flag"] if room > 9 * theme.em else ["year", "flag"]
    cells = row.cells[:kept] + [
        Cell([Part(own.schema.add(own.dice.one(f"kind {at}", kinds)))], left + room * at / count, room / count)
        for at in range(count)
    ]
    band = replace(row, cells=cells)
    title = [theme.write(own.wording("aside"), tables.extent(row), "bold")] * own.dice.chance("titled", 0.6)
    rows = (set_band(draft, band, each) for each in make_rows(band.fields, draft.rng, draft.rng.randint(1, 3)))
    return stack([theme.gap(1.2), *title, tables.header(draft, [band]), *rows, theme.gap(1.2)])


def _relabelled(own: Draft, band: Band, changed: list[Field]) -> Band:
    """The band with other labels, and other fields, for the `changed` ones."""
    swaps = {each: own.schema.add(each.kind) for each in band.fields if each in changed}
    for each in swaps.values():
        each.label = own.words.title(own.dice.stream(each.name), 1, 1)

    def swap(part: Part) -> Part:
        for old, new in swaps.items():
            if part.label.rstrip(": \n") == old.label:
                part = replace(part, label=part.label.replace(old.label, new.label))
            if part.field is old:
                part = replace(part, field=new)
        return part

    return replace(band, cells=[replace(cell, parts=[swap(part) for part in cell.parts]) for cell in band.cells])


def add_other_forms(draft: Draft, design: Design, width: float) -> None:
    """Puts forms of a second kind, or blank ones, between the records."""
    kind, rng = draft.dice.pick("other_forms", none=5, second_kind=2, blank=2), draft.rng
    if kind == "none":
        return
    if kind == "blank":
        bands = [
            replace(band, vanishes=False, cells=[replace(cell, parts=_staying(cell)) for cell in band.cells])
            for band in design.bands
        ]
    else:
        own, typed = draft.apart("second kind"), [each for each in design.fields if each.typed]
        changed = typed[: max(3, len(typed) // 2)]
        bands = [_relabelled(own, band, changed) for band in design.bands]
        title = Part(None, label=own.words.title(own.dice.stream("title"), 2, 3), label_look="bold")
        bands.insert(0, Band([Cell([title], 0, width)]))
    other = replace(design, bands=bands)

    def between() -> list[Block]:
        if rng.random() > 0.3:
            return []
        return [set_record(draft, other, {} if kind == "blank" else make_rows(other.fields, rng, 1)[0], 0, width)]

    design.between = between


def _staying(cell: Cell) -> list[Part]:
    return [replace(part, stays=bool(part.label)) for part in cell.parts]
