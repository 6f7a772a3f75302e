"""Every kind of record is a stack of bands; a band is a row of cells; a cell is a run of parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from training.reports import untidy
from training.reports.fields import Field, Row
from training.reports.ink import Block, MisfitError, Shape, Text, stack
from training.reports.pdf import measure
from training.reports.theme import Draft
from training.reports.typeset import Setting, Span, least_width, natural_width
from training.reports.values import PROSE


@dataclass(frozen=True)
class Part:
    """A field's value or, with no field, a label that is always printed."""

    field: Field | None
    look: str = ""
    label: str = ""
    label_look: str = ""
    frame: str = "{}"
    joiner: str = " "
    """Comes between it and the part before."""
    stays: bool = False
    """The label is printed even when the value is blank."""


@dataclass
class Cell:
    parts: list[Part]
    x: float = 0
    width: float = 0
    setting: Setting = field(default_factory=Setting)
    leader: str = ""
    sign: str = ""
    """A currency sign, set apart at the cell's left edge."""
    underlined: bool = False
    spills: bool = False
    """Long text runs on over the next cell and does not wrap."""
    margin: float = 0
    """Moves the text in from the left edge."""

    @property
    def fields(self) -> list[Field]:
        return [part.field for part in self.parts if part.field]


@dataclass
class Band:
    cells: list[Cell]
    inset: float = 0
    """Space inside each cell's left and right edges."""
    pad: float = 0
    """Space above and below the text."""
    valign: float = 0
    """From 0 at the top to 1 at the bottom."""
    rules: str = ""
    """Holds "-" for rules above and below, "|" for rules between cells."""
    fill: str = ""
    vanishes: bool = True
    """Takes no room when all its fields are blank."""
    pushes: bool = False
    """A first cell too long for its width takes a line to itself."""

    @property
    def fields(self) -> list[Field]:
        return [each for cell in self.cells for each in cell.fields]


def line(parts: Sequence[Part], width: float, *, x: float = 0, setting: Setting | None = None) -> Band:
    """A band of one cell, from `x` to `width`."""
    return Band([Cell(list(parts), x, width - x, setting or Setting())])


def restyle(band: Band, look: str) -> Band:
    cells = [replace(cell, parts=[replace(part, look=look) for part in cell.parts]) for cell in band.cells]
    return replace(band, cells=cells)


def spans_of(draft: Draft, cell: Cell, row: Row) -> list[Span]:
    spans: list[Span] = []
    theme = draft.theme
    for part in cell.parts:
        value = row.get(part.field, "") if part.field else ""
        if part.field and not value and not part.stays:
            continue
        if spans:
            spans.append(spans[-1]._replace(text=part.joiner))
        if part.label:
            spans.append(Span(untidy.respell(draft, part.label), theme.style(part.label_look), label=True))
        if not value or not part.field:
            continue
        text, style = part.frame.format(value), theme.style(part.look)
        stressed = part.field.kind in PROSE and not theme.plain and draft.dice.trait("inline_emphasis", 0.3)
        stressed = stressed and len(value) > 40 and draft.rng.random() < 0.5
        spans += untidy.value_spans(draft, text, style, wordy=part.field.wraps, stressed=stressed)
    return spans


def _lead(block: Block, cell: Cell, width: float) -> None:
    last = block.texts[-1]
    start = last.x + measure(last.text + " ", last.style)
    if (count := int((width - start) / measure(cell.leader, last.style))) > 1:
        dots = cell.leader * count
        block.texts.append(Text(width - measure(dots, last.style), last.y, dots.strip(), last.style))


def _slipped(draft: Draft, cell: Cell, spans: list[Span], spare: float, *, alone: bool) -> tuple[Setting, float]:
    """How a cell is aligned this time, and how far its text is pushed in."""
    setting = cell.setting
    narrow = not alone and cell.width < 22 * draft.theme.em
    if narrow and cell.fields and not cell.leader and draft.slips("realigned_cells"):
        setting = replace(setting, align=draft.rng.choice(["left", "left", "centre", "right", "justify"]))
    shift = untidy.nudge(draft, "shifted_lines" if alone else "nudged_cells")
    return setting, max(0, min(shift, spare - least_width(spans) - abs(setting.indent))) if shift else 0


def _set_cell(draft: Draft, cell: Cell, spans: list[Span], inset: float, *, alone: bool) -> Block:
    theme, width = draft.theme, cell.width - 2 * inset - cell.margin
    if not spans:
        return Block()
    if draft.slips("pasted_cells"):
        spans = untidy.pasted(draft, spans)
    setting, shift = _slipped(draft, cell, spans, width, alone=alone)
    width -= shift
    if not theme.plain and draft.dice.trait("shrink_to_fit", 0.06) and width < natural_width(spans) < width * 1.3:
        factor = width / natural_width(spans)
        spans = [span._replace(style=span.style._replace(size=span.style.size * factor)) for span in spans]
    block = theme.set(spans, 2 * width if cell.spills else width, setting)
    if block.texts and cell.leader:
        _lead(block, cell, width)
    if block.texts and cell.sign and block.texts[0].x > measure(cell.sign + " ", block.texts[0].style):
        block.texts.insert(0, block.texts[0]._replace(x=0, text=cell.sign))
    return Block().put(block, shift) if shift and setting.align != "right" else block


def _overflowed(band: Band, row: Row) -> Band:
    """The band with each wordy cell spread over an empty one to its right, as a spreadsheet prints it."""
    cells = band.cells[:1]
    for cell in band.cells[1:]:
        last = cells[-1]
        wordy = last.setting.align == "left" and any(each.wraps and row.get(each) for each in last.fields)
        if wordy and cell.fields and not any(row.get(each) for each in cell.fields):
            cells[-1] = replace(last, width=cell.x + cell.width - last.x)
        else:
            cells.append(cell)
    return replace(band, cells=cells)


def _pushed(draft: Draft, band: Band, row: Row) -> Block | None:
    term, *rest = band.cells
    if natural_width(spans_of(draft, term, row)) < term.width - 0.5 * draft.theme.em:
        return None
    lines = [replace(term, width=rest[-1].x + rest[-1].width - term.x)], rest
    return stack(set_band(draft, replace(band, cells=cells, pushes=False, pad=0), row) for cells in lines)


def set_band(draft: Draft, band: Band, row: Row) -> Block:
    fields = band.fields
    if band.vanishes and fields and not any(row.get(each) for each in fields):
        return Block()
    theme = draft.theme
    if band.pushes and (pushed := _pushed(draft, band, row)):
        return pushed
    if len(band.cells) > 2 and "|" not in band.rules and draft.dice.trait("overflow", 0.15):
        band = _overflowed(band, row)
    contents = [spans_of(draft, cell, row) for cell in band.cells]
    if draft.slips("pasted_lines"):
        changed = iter(untidy.pasted(draft, [span for spans in contents for span in spans]))
        contents = [[next(changed) for _ in spans] for spans in contents]
    cells = [
        _set_cell(draft, cell, spans, band.inset, alone=len(contents) == 1)
        for cell, spans in zip(band.cells, contents, strict=True)
    ]
    sunk = [theme.lines("-" in band.rules and draft.slips("sunken_cells")) for _ in cells]
    tallest = max(each.height + by for each, by in zip(cells, sunk, strict=True)) or theme.lines(1)
    baseline = max((each.texts[0].y for each in cells if each.texts), default=0)
    jitter = 0.09 * theme.em if not theme.printer and draft.dice.trait("baseline_jitter", 0.1) else 0
    block = Block(tallest + 2 * band.pad)
    for index, (cell, each) in enumerate(zip(band.cells, cells, strict=True)):
        if each.texts:
            drop = (tallest - each.height) * band.valign if band.valign else baseline - each.texts[0].y + sunk[index]
            wobble = draft.dice.between(f"jitter {index}", -jitter, jitter) if jitter else 0
            block.put(Block(0, each.texts), cell.x + band.inset + cell.margin, band.pad + drop + wobble)
            if len(cells) > 1 and draft.slips("highlighted_cells"):
                block.shapes.append(Shape(cell.x, 0, cell.width, tallest + 2 * band.pad, "#ffff99"))
    block.height = tallest + 2 * band.pad
    if not theme.printer:
        _decorate(block, band)
    return block


def _decorate(block: Block, band: Band) -> None:
    left, right = band.cells[0].x, band.cells[-1].x + band.cells[-1].width
    if band.fill:
        block.shapes.append(Shape(left, 0, right - left, block.height, band.fill))
    if "-" in band.rules:
        block.rule(0, right - left, left)
        block.rule(block.height, right - left, left)
    if "|" in band.rules:
        block.shapes += [Shape(x, 0, 0, block.height) for x in (*(cell.x for cell in band.cells), right)]
    for cell in band.cells:
        if cell.underlined:
            block.rule(block.height - band.pad / 2, cell.width - 2 * band.inset, cell.x + band.inset)


def fit(draft: Draft, band: Band, rows: Sequence[Row], width: float, *, x: float = 0, stretch: bool = True) -> Band:
    """The band with its cells sized to `rows` and to their labels, side by side from `x` to at most `width`."""
    theme, draft = draft.theme, replace(draft, habits={})
    least, wanted = [], []
    for cell in band.cells:
        samples = sorted((spans_of(draft, cell, row) for row in rows), key=natural_width)
        heading = [Span(" ".join(each.label for each in cell.fields), theme.style("bold"))]
        extra = (
            2 * band.inset
            + theme.em * (bool(cell.sign) + (0.7 if theme.printer else 0.1))
            + abs(cell.setting.indent)
            + cell.margin
        )
        widest = natural_width(samples[-1]) * 1.04
        floor = widest
        if any(each.wraps for each in cell.fields):
            floor = min(widest, max(9 * theme.em, *(least_width(spans) for spans in samples[-4:])))
        least.append(max(floor, least_width(heading)) + extra)
        wanted.append(max(least[-1], min(widest, 36 * theme.em) + extra))
    room = width - x
    if sum(least) > room:
        raise MisfitError("too many columns")
    if sum(wanted) > room:
        share = (room - sum(least)) / (sum(wanted) - sum(least))
        widths = [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]
    else:
        spare = room - sum(wanted) if stretch else 0
        widths = [each + spare * (each / sum(wanted) + 1 / len(wanted)) / 2 for each in wanted]
    cells = []
    for cell, each in zip(band.cells, widths, strict=True):
        cells.append(replace(cell, x=x, width=each))
        x += each
    return replace(band, cells=cells)
