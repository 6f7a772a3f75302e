"""The type and alignment of each cell of a table, and the widths of its columns."""

from dataclasses import dataclass
from math import ceil

from training.pages.fonts import measure
from training.pages.ink import WHITE, Block, Style, Tag
from training.pages.look import Look
from training.pages.sheet import Cell, Sheet
from training.pages.theme import Theme
from training.pages.typeset import hanging, least_width, natural_width, single, typeset

SMALLEST = 5.5  # points: the smallest type in real tables
LONGEST_WORD = 13  # ems: longer ones, such as addresses, are broken


@dataclass(slots=True)
class Entry:
    """A cell in its place, with its type."""

    cell: Cell
    row: int
    kind: str
    style: Style
    align: str
    turned: bool = False
    natural: float = 0
    least: float = 0
    """The widths it needs to stay on its lines, and to keep its words whole."""


def entries_of(theme: Theme, sheet: Sheet, look: Look) -> list[Entry]:
    pen, base = theme.pen, look.style
    strong = base if look.typed else base._replace(bold=True)
    head = pen.weighted({0: 30, 1: 62, 2: 5, 3: 3}) if not look.typed else 0
    head_style = base._replace(bold=head % 2 == 1, italic=head > 1, underline=look.ruling == "underlined")
    if look.head_fill == theme.accent:
        head_style = head_style._replace(colour=WHITE)
    elif not look.typed and pen.chance(0.1):
        head_style = head_style._replace(colour=theme.accent)
    styles = {
        "head": head_style if look.typed else head_style.scaled(pen.one(1, 1, 1, 1, 0.9, 1.1)),
        "body": base,
        "section": pen.one(strong, strong, strong, base, base if look.typed else base._replace(italic=True)),
        "total": pen.one(strong, strong, base),
    }
    stub_style = strong if pen.chance(0.16 if sheet.heads else 0.4) else base
    by_kind = {
        "stub": pen.pick(left=92, centre=6, right=2),
        "number": pen.pick(right=66, centre=28, left=6),
        "short": pen.pick(left=72, centre=28),
        "prose": pen.pick(left=80, justify=0 if look.typed else 14, centre=5),
        "mark": "centre",
    }
    aligns = [pen.one("left", "centre") if pen.chance(0.04) else by_kind[kind] for kind in sheet.columns]
    head_align, group_align = pen.pick(same=50, centre=44, left=6), pen.pick(centre=88, left=12)
    section_align, corner = pen.pick(left=75, centre=25), pen.chance(0.6)
    turned = not look.typed and len(aligns) > 4 and pen.chance(0.35 if "mark" in sheet.columns else 0.035)
    capitals, heads = pen.chance(0.4 if look.typed else 0.08), sheet.heads
    entries = []
    for index, row in enumerate(sheet.rows):
        for cell in row.cells:
            entry = Entry(cell, index, row.kind, styles[row.kind], aligns[cell.col])
            if row.kind == "head":
                cell.text = cell.text.upper() if capitals and cell.text.isascii() else cell.text
                if cell.colspan > 1:
                    entry.align = group_align
                elif head_align != "same" and (cell.col or not corner):
                    entry.align = head_align
                entry.align = entry.align.replace("justify", "left")
                entry.turned = turned and cell.col > 0 and cell.colspan == 1 and index + cell.rowspan == heads
            elif row.kind == "section":
                entry.align = section_align if cell.colspan > 1 else "left"
            elif cell.colspan > 1:
                entry.align = "centre" if cell.col else "left"
            elif row.kind == "body" and not cell.col:
                entry.style = stub_style
            if cell.text:
                _measure(entry)
            entries.append(entry)
    return entries


def indent_of(entry: Entry) -> float:
    return entry.cell.indent * entry.style.size * 1.2 * (entry.align == "left")


def _measure(entry: Entry) -> None:
    text, style = entry.cell.text, entry.style
    if entry.turned:
        entry.natural = entry.least = style.size * 1.2 * len(set_cell(entry, 0, Tag("table", 0), 1.2).lines)
        return
    if "\t" in text:
        text, extra = text.replace("\t", " "), 2 * style.size
    else:
        extra = indent_of(entry) + (1.2 * style.size if entry.cell.sign else 0)
    natural = natural_width(text, style)
    entry.natural = natural + extra
    entry.least = min(least_width(text, style) if " " in text else natural, LONGEST_WORD * style.size) + extra


def column_needs(entries: list[Entry], count: int, pad: float, head_width: float) -> tuple[list[float], list[float]]:
    """The least and the wished width of each column, padding included."""
    least, wished = [pad * 2 + 4] * count, [pad * 2 + 4] * count
    for entry in entries:
        if entry.cell.colspan == 1:
            col = entry.cell.col
            natural = min(entry.natural, max(head_width, entry.natural / 4)) if entry.kind == "head" else entry.natural
            # Labels would be squeezed to a word a line if they had no more claim than their longest word.
            fair = entry.natural / 5 if entry.kind == "head" else min(entry.natural, 8 * entry.style.size)
            least[col] = max(least[col], entry.least + 2 * pad, fair + 2 * pad)
            wished[col] = max(wished[col], natural + 2 * pad, least[col])
    for entry in entries:
        if (cell := entry.cell).colspan > 1:
            lack = max(entry.least, entry.natural / 3) + 2 * pad - sum(least[cell.col : cell.col + cell.colspan])
            for col in range(cell.col, cell.col + cell.colspan):
                least[col] += max(lack, 0) / cell.colspan
                wished[col] = max(wished[col], least[col])
    return least, wished


def column_widths(theme: Theme, least: list[float], wished: list[float], room: float, look: Look) -> list[float]:
    pen, count = theme.pen, len(least)
    if look.typed:
        step = measure(" ", look.style)
        room -= count * step
    if sum(wished) > room:
        room = max(sum(least), room * pen.one(1, 1, 1, pen.uniform(0.75, 1)))
        wants = [(wish - low) ** 0.7 for low, wish in zip(least, wished, strict=True)]
        widths = [low + (room - sum(least)) * want / (sum(wants) or 1) for low, want in zip(least, wants, strict=True)]
    else:
        spare = (room - sum(wished)) * pen.one(1, 1, 1, 0, pen.random(), pen.random() / 2)
        spare = min(spare, sum(wished) * pen.uniform(1, 3.5))
        widest = max(wished[1:])
        shares = pen.one(
            [1.0] * count,
            wished,
            [pen.uniform(0, count), *(1.0 for _ in wished[1:])],
            [pen.random() + 0.1 for _ in wished],
        )
        if (levelling := widest * (count - 1) - sum(wished[1:])) <= spare and pen.chance(0.6):
            wished, spare = [wished[0]] + [widest] * (count - 1), spare - levelling
        widths = [wish + spare * share / sum(shares) for wish, share in zip(wished, shares, strict=True)]
    return [ceil(width / step - 0.001) * step for width in widths] if look.typed else widths


def set_cell(entry: Entry, width: float, tag: Tag, leading: float, hang: float = 0, parting: float = 0) -> Block:
    text, style = entry.cell.text, entry.style
    if entry.turned:
        return _turned(text, style, width, tag)
    if "\n" not in text and "\t" not in text and not entry.cell.indent:
        return typeset(text, style, width, tag, leading, entry.align, -hang)
    block, indent = Block(), indent_of(entry)
    for paragraph in text.split("\n"):
        marker, _, item = paragraph.rpartition("\t")
        if marker:
            part = hanging(marker, item, style, width, tag, 1.2 * style.size, leading)
        else:
            part = typeset(item, style, width - indent, tag, leading, entry.align, -hang)
        block.add(part, indent, parting)
    return block


def _turned(text: str, style: Style, width: float, tag: Tag) -> Block:
    block = typeset(text, style, max(9 * style.size, least_width(text, style)), tag, 1.1)
    length = block.right
    for line in block.lines:
        line.x, line.y, line.angle = (width - block.height) / 2 + line.y, length, 90
    return Block(length + 0.3 * style.size, block.lines)


def add_sign(block: Block, entry: Entry) -> None:
    first, sign = block.lines[0], entry.cell.sign + " "
    shift = max(0, measure(sign, entry.style) - first.x)
    for line in block.lines:
        line.x += shift
    block.lines.insert(0, single(entry.cell.sign, entry.style, first.tag, 0, first.y))
