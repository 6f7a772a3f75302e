"""Every kind of record is a stack of bands; a band is a row of cells; a cell is a run of parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from training.reports.fields import Field, Row
from training.reports.ink import Block, MisfitError, Shape, Style, Text
from training.reports.pdf import measure
from training.reports.theme import Draft
from training.reports.typeset import Setting, Span, least_width, natural_width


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

    @property
    def fields(self) -> list[Field]:
        return [each for cell in self.cells for each in cell.fields]


def line(parts: Sequence[Part], width: float, *, x: float = 0, setting: Setting | None = None) -> Band:
    """A band of one cell, from `x` to `width`."""
    return Band([Cell(list(parts), x, width - x, setting or Setting())])


def restyle(band: Band, look: str) -> Band:
    cells = [replace(cell, parts=[replace(part, look=look) for part in cell.parts]) for cell in band.cells]
    return replace(band, cells=cells)


def _emphasise(text: str, style: Style, other: Style) -> list[Span]:
    words = text.split(" ")
    if len(words) < 8 or len(text) % 2:
        return [Span(text, style)]
    start = len(text) % (len(words) - 3) + 1
    pieces = (words[:start], style), (words[start : start + 2], other), (words[start + 2 :], style)
    return [Span(" " * bool(index) + " ".join(piece), each) for index, (piece, each) in enumerate(pieces)]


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
            spans.append(Span(part.label, theme.style(part.label_look), label=True))
        if not value or not part.field:
            continue
        text, style = part.frame.format(value), theme.style(part.look)
        if part.field.kind == "paragraph" and draft.dice.trait("inline_emphasis", 0.3):
            spans += _emphasise(text, style, theme.style(f"{part.look} {draft.dice.one('stress', ['bold', 'italic'])}"))
        else:
            spans.append(Span(text, style))
    return spans


def _lead(block: Block, cell: Cell, width: float) -> None:
    last = block.texts[-1]
    start = last.x + measure(last.text + " ", last.style)
    if (count := int((width - start) / measure(cell.leader, last.style))) > 1:
        dots = cell.leader * count
        block.texts.append(Text(width - measure(dots, last.style), last.y, dots.strip(), last.style))


def _set_cell(draft: Draft, cell: Cell, row: Row, inset: float) -> Block:
    theme, width = draft.theme, cell.width - 2 * inset - cell.margin
    spans = spans_of(draft, cell, row)
    if not theme.plain and draft.dice.trait("shrink_to_fit", 0.06) and width < natural_width(spans) < width * 1.3:
        factor = width / natural_width(spans)
        spans = [span._replace(style=span.style._replace(size=span.style.size * factor)) for span in spans]
    block = theme.set(spans, width, cell.setting)
    if block.texts and cell.leader:
        _lead(block, cell, width)
    if block.texts and cell.sign and block.texts[0].x > measure(cell.sign + " ", block.texts[0].style):
        block.texts.insert(0, block.texts[0]._replace(x=0, text=cell.sign))
    return block


def set_band(draft: Draft, band: Band, row: Row) -> Block:
    fields = band.fields
    if band.vanishes and fields and not any(row.get(each) for each in fields):
        return Block()
    theme = draft.theme
    cells = [_set_cell(draft, cell, row, band.inset) for cell in band.cells]
    tallest = max(each.height for each in cells) or theme.lines(1)
    baseline = max((each.texts[0].y for each in cells if each.texts), default=0)
    jitter = 0.09 * theme.em if not theme.printer and draft.dice.trait("baseline_jitter", 0.1) else 0
    block = Block(tallest + 2 * band.pad)
    for index, (cell, each) in enumerate(zip(band.cells, cells, strict=True)):
        if each.texts:
            drop = (tallest - each.height) * band.valign if band.valign else baseline - each.texts[0].y
            wobble = draft.dice.between(f"jitter {index}", -jitter, jitter) if jitter else 0
            block.put(Block(0, each.texts), cell.x + band.inset + cell.margin, band.pad + drop + wobble)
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
    theme = draft.theme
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


@dataclass
class Design:
    """How one record is printed."""

    bands: list[Band]
    header: Block = field(default_factory=Block)
    gap: float = 0
    """Lines between records."""
    divider: str = "none"
    """Also "rule", "box" or "zebra"."""
    splits: bool = False
    tabular: bool = False
    """The first band is a table's row, in which totals and headings can be printed too."""
    grouped_by: list[Field] = field(default_factory=list)
    """The first columns, if they are printed once for each group."""
    group_size: float = 9
    """The most records that a typical group may have."""
    shuffles: bool = False
    """Neighbouring bands sometimes change places."""
    pause: Field | None = None
    """The time that breaks between records also have."""
    hierarchy: float = 0
    """If headings are rows of the table, the indent of each level."""

    @property
    def fields(self) -> list[Field]:
        return [each for band in self.bands for each in band.fields if each not in self.grouped_by]
