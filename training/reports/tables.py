"""Records that are rows of a table, on one line or several."""

from collections.abc import Sequence
from dataclasses import replace

from training.reports.bands import Band, Cell, Part, fit, line, set_band
from training.reports.design import Design
from training.reports.dice import Dice
from training.reports.fields import Field, Row, Schema, make_rows
from training.reports.ink import Block, MisfitError, stack
from training.reports.pdf import measure
from training.reports.theme import Draft
from training.reports.typeset import Setting
from training.reports.values import NUMBERS

KEYS = ["serial", "serial", "code", "code", "date", "date", "time", "year", "flag"]
NAMES = ["person", "person", "company", "company", "title", "title", "title", "term", "city", "country", "identifier"]
DETAILS = [*KEYS[2:], *NAMES, *NUMBERS, "state", "state", "flag", "category", "street", "address", "phone", "job"]
DETAILS += ["measure", "sentence", "sentence", "region", "postcode", "hours", "email", "amount", "count", "city"]
PAIRS = [
    ("code", " - ", "title"),
    ("code", " ", "term"),
    ("city", ", ", "region"),
    ("date", " ", "time"),
    ("time", " - ", "time"),
    ("count", " / ", "count"),
    ("person", "\n", "job"),
    ("company", "\n", "street"),
    ("street", "\n", "locality"),
    ("date", "\n", "code"),
    ("term", "\n", "sentence"),
    ("person", "(", "flag"),
    ("count", "(", "percent"),
    ("company", "(", "code"),
]


def column_kinds(dice: Dice) -> list[str]:
    """Kinds of column from left to right, more than may fit."""
    rng = dice.stream("kinds")
    lead = [*dict.fromkeys(rng.sample(KEYS, rng.choice([0, 0, 1, 1, 1, 2]))), rng.choice(NAMES)]
    match dice.pick("columns", register=10, ledger=6, statistics=6, checklist=1, specification=2):
        case "register":
            return lead + rng.choices(DETAILS, k=rng.randint(1, 9))
        case "checklist":
            return lead + ["mark"] * rng.randint(2, 7) + rng.choices(DETAILS, k=rng.randint(0, 1))
        case "specification":
            rest = [rng.choice(["sentence", "paragraph"]), *rng.choices(DETAILS, k=rng.randint(0, 4))]
            return lead + rng.sample(rest, len(rest))
        case "ledger":
            figures = rng.choices(["amount", "amount", "amount", "count", "percent"], k=rng.randint(1, 4))
            return lead + rng.choices(DETAILS, k=rng.randint(0, 2)) + figures
    figures = (rng.choices([*NUMBERS, "count", "count"], k=rng.choice([1, 1, 2, 3])) * 13)[: rng.randint(2, 13)]
    return figures[:4] + lead if dice.trait("numbers_first", 0.08) else lead[-2:] + figures


def _column(draft: Draft, dice: Dice, kind: str, *, essential: bool) -> Cell:
    house, schema = draft.dice, draft.schema
    blank = 0 if essential else house.one("sparseness", [0, 0, 0, 0.15, 0.15, 0.3, 0.3, 0.8])
    untyped = house.one("skipping", [0, 0, 0.2, 0.45]) * (0.15 if essential else 1)
    if kind == "mark":
        mark = schema.add(kind, untyped=untyped)
        mark.blank = dice.between("unmarked", 0.3, 0.8)
        return Cell([Part(mark)], setting=Setting("centre"))
    if kind not in NUMBERS and dice.trait("two_fields_in_a_cell", 0.09):
        first, joiner, second = dice.one("pair", PAIRS)
        head, tail = schema.add(first), schema.add(second, blank=0.2, untyped=0.2)
        if joiner == "(":
            return Cell([Part(head), Part(tail, frame="({})")])
        if joiner == "\n" and tail.wraps and draft.nominal.plain:
            return Cell([Part(head), Part(tail, label=f"{tail.label}: ", joiner=joiner)])
        look = dice.one("second", ["italic", "small"]) if joiner == "\n" and tail.wraps else ""
        return Cell([Part(head), Part(tail, look, joiner=joiner)])
    each = schema.add(kind, blank=blank, untyped=untyped)
    if kind in NUMBERS:
        align = house.pick("numbers", right=8, centre=1, left=1)
    else:
        align = (
            "centre"
            if dice.chance("centred", house.one("centring", [0, 0, 0, 0.3, 1] if each.wraps else [0, 0, 0.6, 0.6, 1]))
            else "left"
        )
    look = (
        dice.one("look", ["bold", "bold", "italic", "accent", "other", "small"]) if dice.chance("styled", 0.06) else ""
    )
    hang = -draft.theme.em if each.wraps and align == "left" and house.trait("hanging_cells", 0.1) else 0
    bare = kind == "amount" and each.show is not None and each.show(1)[0].isdigit() and each.show(1)[-1].isdigit()
    sign = "$" if bare and align == "right" and house.trait("currency_apart", 0.2) else ""
    return Cell([Part(each, look)], setting=Setting(align, hang), sign=sign)


def _need(draft: Draft, cell: Cell) -> float:
    """Roughly the least width a column can have, the same in every sibling."""
    theme = draft.nominal
    rows = make_rows(cell.fields, draft.dice.stream("need"), 4)
    widest = max(measure(" ".join(row.values()), theme.body) for row in rows) * 1.15
    if any(each.wraps for each in cell.fields):
        widest = min(widest, draft.dice.one("squeeze", [10, 13, 18, 24]) * theme.em)
    label = max(measure(word, theme.body) for each in cell.fields for word in each.label.split())
    return max(widest, label * 1.1) + 1.7 * theme.em


def columns(draft: Draft, dice: Dice, kinds: Sequence[str], room: float) -> list[Cell]:
    """A column for each kind, less those that there is no room for."""
    name = next((index for index, kind in enumerate(kinds) if kind in NAMES), 0)
    needs: list[tuple[Cell, float]] = []
    for index, kind in enumerate(kinds):
        essential = index == name or (index == 0 and not dice.chance("optional first", 0.1))
        cell = _column(draft, dice.at(index), kind, essential=essential)
        needs.append((cell, _need(draft, cell)))
    rng = dice.stream("dropped")
    while len(needs) > 2 and sum(need for _, need in needs) > room:
        del needs[rng.randrange(min(name + 1, len(needs) - 1), len(needs))]
    cells = [cell for cell, _ in needs]
    short = [cell.fields[0] for cell in cells if not cell.fields[0].wraps]
    if "-" not in _rules(draft):
        # Without rules, a row that holds only words could be the rest of the row above.
        anchor = min(short or [cells[-1].fields[0]], key=lambda each: (each.blank, each.kind == "amount"))
        anchor.blank = 0
    amounts = [cell.fields[0] for cell in cells if cell.fields[0].kind == "amount"]
    if len(amounts) > 1 and dice.trait("debit_credit", 0.25):
        debit, credit = amounts[:2]
        debit.blank, credit.unless = 0.35, debit
        debit.typed, credit.typed = dice.one("sides", [(True, False), (True, False), (False, True), (True, True)])
    return cells


def _rules(draft: Draft) -> str:
    ruling = "none" if draft.theme.printer else draft.dice.pick("ruling", grid=8, rows=3, columns=1, none=8)
    return {"grid": "-|", "rows": "-", "columns": "|", "none": ""}[ruling]


def ruled_row(draft: Draft, cells: list[Cell]) -> Band:
    dice, theme = draft.dice, draft.theme
    if theme.printer:
        return Band(cells, inset=0.3 * theme.em)
    rules = _rules(draft)
    inset = theme.em * (0.17 if dice.trait("tight_columns", 0.2) else dice.between("inset", 0.25, 0.6))
    pad = theme.em * dice.one("pad", [0.08, 0.15, 0.25, 0.5] if "-" in rules else [0, 0, 0, 0.1, 0.2, 0.4])
    valign = (
        dice.pick("valign", top=6, middle=3, bottom=2) if "-" in rules or pad else dice.pick("valign", top=12, bottom=1)
    )
    return Band(cells, inset, pad, {"top": 0, "middle": 0.5, "bottom": 1}[valign], rules)


def _spanning_labels(draft: Draft, labels: Band) -> Band:
    rng, cells = draft.dice.stream("spanning"), []
    for start in range(len(labels.cells) % 2, len(labels.cells), 2):
        left, right = labels.cells[start : start + 2]
        text = str(2015 + start // 2) if rng.random() < 0.5 else draft.words.title(rng, 1, 1)
        part = replace(left.parts[0], label=text if start and len(text) * draft.theme.em < left.width * 2 else "")
        cells.append(Cell([part], left.x, left.width + right.width, Setting("centre")))
    return replace(labels, cells=cells)


def header(draft: Draft, bands: Sequence[Band]) -> Block:
    """The labels of the bands' columns."""
    dice, theme = draft.dice, draft.theme
    kind = dice.pick("header", ruled=8, shaded=5, reversed=2, bare=3, none=1)
    if kind == "none":
        return Block()
    look, centred = (
        dice.one("header look", ["bold", "bold", "bold", "", "italic", "bold small"]),
        dice.chance("mid", 0.3),
    )
    fill = "" if theme.plain else {"shaded": theme.tint, "reversed": theme.accent}.get(kind, "")
    rows = []
    for band in bands:
        cells = [
            Cell(
                [Part(None, label=" / ".join(each.label for each in cell.fields), label_look=look)],
                cell.x,
                cell.width,
                Setting("centre" if centred else cell.setting.align),
                underlined=kind == "bare" and dice.chance("underlined", 0.5),
            )
            for cell in band.cells
        ]
        rows.append(
            replace(
                band, cells=cells, fill=fill, valign=dice.one("head valign", [0, 1] if theme.printer else [0, 0.5, 1])
            )
        )
    if len(rows[0].cells) > 3 and dice.trait("stacked_header", 0.2):
        rows.insert(0, _spanning_labels(draft, rows[0]))
    block = stack(set_band(draft, row, {}) for row in rows)
    if fill and len(bands) > 1:
        block.shade(extent(bands[0]), fill)
    if fill and kind == "reversed":
        block.whiten()
    if (kind == "ruled" or (theme.printer and kind != "bare")) and "-" not in bands[0].rules:
        rule = theme.rule(extent(bands[0]), dice.one("dashes", "--=_"))
        return stack([rule, block, rule] if dice.chance("ruled above", 0.5) else [block, rule])
    return block


def extent(band: Band) -> float:
    return band.cells[-1].x + band.cells[-1].width


def _drift_columns(draft: Draft, cells: list[Cell]) -> list[Cell]:
    drift = draft.drift
    if not drift or not drift.trait("sibling_other_columns", 0.3):
        return cells
    untyped = [cell for cell in cells[1:] if not any(each.typed for each in cell.fields)]
    if untyped:
        return [cell for cell in cells if cell is not drift.one("dropped", untyped)]
    extra = Schema(drift, draft.words).add(drift.one("kind", ["code", "flag", "year", "state"]), untyped=1)
    at = drift.whole("place", 1, len(cells))
    return [*cells[:at], Cell([Part(extra)]), *cells[at:]]


def note_line(draft: Draft, row: Band) -> Band:
    dice = draft.dice.at("note")
    note = draft.schema.add(dice.one("kind", ["sentence", "sentence", "title", "code", "list"]), untyped=0.5)
    note.blank = dice.one("blank", [0, 0.3, 0.6, 0.85])
    look = dice.one("look", ["", "italic", "small", "small italic"])
    labelled = dice.chance("labelled", 0.5) or not look or draft.nominal.plain
    start = row.cells[min(dice.whole("under", 0, 1), len(row.cells) - 2)].x + dice.one("in", [0, 1, 2]) * draft.theme.em
    part = Part(note, look, f"{note.label}: " if labelled else "", look)
    return replace(line([part], extent(row), x=start), inset=row.inset)


def move_rules(draft: Draft, bands: list[Band]) -> str:
    """Moves the rules of a record of several bands from each band to the whole."""
    rules = bands[0].rules
    if len(bands) > 1:
        bands[:] = [replace(band, rules="", valign=0, pad=band.pad / 3) for band in bands]
        if rules:
            return "box" if "|" in rules else "rule"
    return "zebra" if draft.dice.trait("zebra", 0.15) else "none"


def _table(draft: Draft, cells: list[Cell], width: float, grouped_by: list[Field], leaders: float) -> Design:
    dice = draft.dice
    row = ruled_row(draft, cells[: len(grouped_by)] + _drift_columns(draft, cells[len(grouped_by) :]))
    wordy = [cell for cell in row.cells[len(grouped_by) : -1] if cell.fields[0].wraps]
    if wordy and not row.rules and dice.trait("dot_leaders", leaders * (3 if draft.theme.printer else 1)):
        wordy[0].leader, wordy[0].setting = dice.one("leader", [".", ". ", " ."]), Setting()
        row.valign = 1
    if not row.rules and row.cells[0].setting.align == "left" and dice.trait("indented_rows", 0.15):
        row.cells[0].margin = 1.2 * draft.theme.em
    row = fit(draft, row, draft.sample(row.fields), width, stretch=dice.chance("full width", 0.8))
    bands = [row, note_line(draft, row)] if len(cells) > 1 and dice.trait("note_lines", 0.13) else [row]
    divider = move_rules(draft, bands)
    splits = dice.trait("split_rows", 0.2) and not row.valign
    return Design(bands, header(draft, [row]), divider=divider, splits=splits, tabular=True, grouped_by=grouped_by)


def table(draft: Draft, width: float, *, grouped: float = 0.15) -> Design:
    dice = draft.dice
    grouped_by = []
    if dice.trait("group_column", grouped):
        kinds = dice.one("group kinds", ["term", "city", "date", "date", "code", "company", "division", "code term"])
        grouped_by = [draft.schema.add(kind) for kind in kinds.split()]
    cells = [Cell([Part(each, dice.one("group look", ["", "", "bold"]))]) for each in grouped_by]
    cells += columns(draft, dice, column_kinds(dice), width - sum(_need(draft, cell) for cell in cells))
    return _table(draft, cells, width, grouped_by, leaders=0.06)


def merged(draft: Draft, width: float) -> Design:
    """Rows beside tall cells, in a grid or with lines round the tall cells alone."""
    design = table(draft, width, grouped=1)
    if draft.theme.printer or len(design.bands) > 1:
        raise MisfitError("no tall cells")
    design.bands[0].rules = draft.dice.one("merged rules", ["-|", "-|", "-|", "-", "|"])
    return replace(design, merged=True)


def footed(draft: Draft, width: float) -> Design:
    """Groups of rows that only their last line names."""
    return replace(
        _table(draft, columns(draft, draft.dice, column_kinds(draft.dice), width), width, [], 0), footed=True
    )


def spilling(draft: Draft, width: float) -> Design:
    """A spreadsheet whose columns are too narrow, so that long text runs on under the next cell's."""
    design = table(draft, width * draft.dice.between("squeezed", 0.6, 0.9))
    wordy = [each for each in design.bands[0].cells[:-1] if each.fields[0].wraps and each.setting.align == "left"]
    if not wordy:
        raise MisfitError("no text to spill")
    for cell in wordy:
        cell.spills = True
    return design


def results(draft: Draft, width: float) -> Design:
    """Short tables of names and figures, one for each contest, event or account."""
    dice = draft.dice
    names = dice.one("names", ["person", "person flag", "flag person", "term", "serial person company", "code term"])
    figures = dice.one(
        "figures", ["count", "count percent", "count count count percent", "decimal count", "amount amount"]
    )
    cells = columns(draft, dice, [*names.split(), *figures.split()], width)
    design = _table(draft, cells, width, [], leaders=0.2)
    return replace(design, group_size=5, header=design.header if dice.chance("headed", 0.6) else Block())


def roster(draft: Draft, width: float) -> Design:
    """Bare lists of names, which say little without their headings."""
    kinds = draft.dice.one("roster", ["person", "person", "person flag", "serial person", "term", "city count"])
    design = _table(draft, columns(draft, draft.dice, kinds.split(), width), width, [], leaders=0.1)
    return replace(design, header=Block())


def refit(draft: Draft, design: Design, rows: Sequence[Row], width: float) -> Design:
    """The same table with its columns fitted to other rows."""
    row = fit(draft, design.bands[0], rows, width, stretch=draft.dice.chance("full width", 0.75))
    return replace(design, bands=[row], header=header(draft, [row]))
