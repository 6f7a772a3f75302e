"""Printing one record, and the rows that look like records and are not."""

from dataclasses import replace

from training.reports import tables, untidy
from training.reports.bands import restyle, set_band
from training.reports.design import Design
from training.reports.fields import Field, Row, make_rows
from training.reports.ink import Block, stack
from training.reports.theme import Draft
from training.reports.values import units_of

SUMMED = ("count", "amount")


def make_data(draft: Draft, design: Design, count: int) -> list[Row]:
    dice, rng = draft.dice, draft.rng
    rows = make_rows(design.fields, rng, count)
    name = next((each for each in design.fields if each.wraps), None)
    if name and not name.blank and dice.trait("sorted", 0.3):
        for row, value in zip(rows, sorted(row[name] for row in rows), strict=True):
            row[name] = value
    if design.tabular and len(design.bands[0].cells) > 4 and count > 8 and dice.trait("rows_cut_short", 0.1):
        tail = [each for cell in design.bands[0].cells[3:] for each in cell.fields]
        head = [each for each in design.fields if each.typed and each not in tail]
        full = next(row for row in rows if all(row[each] for each in row if each.typed))
        for row in rows:
            if row is not full and rng.random() < 0.1 and sum(bool(row[each]) for each in head) > 1:
                row.update(dict.fromkeys(tail, ""))
    optional = [each for each in design.fields if each.blank and not each.unless]
    if optional and count > 6 and dice.trait("field_only_early", 0.06):
        _thin(draft, design, rows[count // 3 :], optional[:1], 1, rows)
    if len(optional) > 2 and dice.trait("nearly_empty_records", 0.3):
        _thin(draft, design, rows, optional, 0.12, rows)
    return rows


def _thin(draft: Draft, design: Design, some: list[Row], fields: list[Field], odds: float, rows: list[Row]) -> None:
    """Empties `fields` in `some` rows, sparing the first of all `rows` that can serve as an example."""
    full = next((row for row in rows if all(row[each] for each in row if each.typed)), None)
    emptied = [each for each in design.fields if each in fields or each.needs in fields]
    for row in some:
        if row is not full and draft.rng.random() < odds:
            row.update(dict.fromkeys(emptied, ""))


def label_field(design: Design) -> Field | None:
    """The column in which a table's totals and headings put their words."""
    names = [cell.fields[0] for cell in design.bands[0].cells if cell.fields and design.tabular]
    wordy = (each for each in names if each.wraps or each.kind in ("city", "identifier"))
    return next((each for each in wordy if each not in design.grouped_by), None)


def _labelled_row(draft: Draft, design: Design, values: Row, label: str, look: str, indent: float) -> Block:
    band, name = restyle(design.bands[0], look), label_field(design)
    for cell in band.cells:
        if indent and name in cell.fields:
            cell.margin += indent
    return set_band(draft, band, values | ({name: label} if name else {}))


def sum_row(draft: Draft, design: Design, rows: list[Row], label: str, look: str, *, outdent: float = 0) -> Block:
    """A row of the table with `label` for a name and the sums of `rows` for figures."""
    values = {
        each: each.show(sum(units_of(row[each]) for row in rows))
        for each in design.bands[0].fields
        if rows and each.show and each.kind in SUMMED and each not in design.grouped_by
    }
    return _labelled_row(draft, design, values, label, look, -outdent)


def set_total(draft: Draft, design: Design, rows: list[Row], label: str) -> Block:
    """Sums under the figures or, in a table without any, a count."""
    if not design.tabular:
        return Block()
    dice, theme, band = draft.dice, draft.theme, design.bands[0]
    width = tables.extent(band)
    name = label_field(design)
    if not name or not any(each.kind in SUMMED for each in band.fields):
        return theme.write(f"{label.rstrip(':')}: {len(rows)}" if label else "", width, "bold")
    label = label or (draft.wording("total") if name.blank else "")
    block = sum_row(draft, design, rows, label, dice.one("total look", ["bold", "bold", "", "bold italic"]))
    if "-" not in band.rules and dice.chance("ruled totals", 0.6):
        return stack([theme.rule(width), block, theme.gap(dice.one("after total", [0, 0.6]))])
    if dice.chance("shaded totals", 0.3):
        block.shade(width, theme.tint)
    return block


def _breakdown(draft: Draft, design: Design) -> Block:
    """Rows indented under a record, which give its parts and are not records."""
    name = label_field(design)
    if not name or name.blank or not any(each.show for each in design.bands[0].fields):
        return Block()
    cell = next(cell for cell in design.bands[0].cells if name in cell.fields)
    if cell.setting.align != "left" or cell.setting.indent or not draft.dice.trait("breakdown_rows", 0.09):
        return Block()
    look = draft.dice.one("breakdown look", ["", "italic", "small"])
    blocks = []
    for index in range(draft.rng.choice([0, 0, 1, 2, 3])):
        values = {each: each.make(draft.rng, index) for each in design.bands[0].fields if each.show}
        blocks.append(
            _labelled_row(draft, design, values, draft.words.title(draft.rng, 1, 2), look, 1.8 * draft.theme.em)
        )
    return stack(blocks)


def set_record(draft: Draft, design: Design, row: Row, index: int, width: float) -> Block:
    theme, rng = draft.theme, draft.rng
    bands = design.bands[:]
    if design.shuffles and len(bands) > 2 and rng.random() < 0.3:
        at = rng.randrange(1, len(bands) - 1)
        bands[at : at + 2] = bands[at + 1], bands[at]
    if (
        design.tabular
        and not design.heading_rows
        and draft.dice.trait("highlighted_rows", 0.12)
        and rng.random() < 0.12
    ):
        look = draft.dice.one("highlight", ["bold", "italic", "accent", ""])
        bands[0] = restyle(bands[0], look) if look else replace(bands[0], fill=theme.tint)
    block = stack([*(set_band(draft, band, row) for band in bands), _breakdown(draft, design)])
    if not design.tabular or (len(bands) == 1 and not bands[0].rules):
        block = untidy.displace(draft, block)
    gap = design.gap if bands[0].rules else untidy.uneven(draft, design.gap)
    width = tables.extent(bands[0]) if design.tabular else width
    if design.divider == "box":
        block = stack([theme.gap(0.25), block, theme.gap(0.25)])
        block.box(width)
    elif design.divider == "zebra" and index % 2:
        block.shade(width, theme.tint)
    half = theme.gap(gap / 2)
    after = [half, theme.rule(width), half] if design.divider == "rule" else [theme.gap(gap)]
    return replace(stack([block, *after]), splits=design.splits)


def set_merged(draft: Draft, design: Design, shared: Row, rows: list[Row]) -> Block | None:
    """Rows beside tall cells that hold what they share, if that fits."""
    band, count = design.bands[0], len(design.grouped_by)
    rest = replace(design, bands=[replace(band, cells=band.cells[count:])], divider="none")
    block = stack(set_record(draft, rest, row, 0, 0) for row in rows)
    for cell in band.cells[:count]:
        merged = set_band(draft, replace(band, cells=[cell], rules=""), shared)
        if merged.height > block.height:
            return None
        block.put(merged, y=(block.height - merged.height) * draft.dice.one("merged valign", [0.5, 0.5, 0]))
        block.box(cell.width, cell.x)
    return block


def set_pause(draft: Draft, design: Design, time: Field, index: int, width: float) -> Block:
    """A break in an agenda."""
    dice, text = draft.dice, draft.words.stock(draft.rng, "pause")
    if dice.chance("timed breaks", 0.6):
        block = draft.theme.write(f"{time.make(draft.rng, index)}   {text}", width, "italic", "centre")
    else:
        block = draft.theme.write(text.upper(), width, "bold")
    if dice.chance("shaded breaks", 0.5):
        block.shade(width, draft.theme.tint)
    return stack([block, draft.theme.gap(design.gap)])
