"""Laying out a table's cells."""

import re
from itertools import accumulate

from training.pages.cells import SMALLEST, Entry, add_sign, column_needs, column_widths, entries_of, set_cell
from training.pages.fonts import measure
from training.pages.ink import Block, Line, Tag
from training.pages.look import Look
from training.pages.ruling import Grid, rule, rule_above, shade
from training.pages.sheet import Sheet
from training.pages.theme import Theme
from training.pages.typeset import leader

_WHOLE_PART = re.compile(r"\D*\d+([,\xa0]\d{3})*")


def _fitted(theme: Theme, sheet: Sheet, look: Look, room: float) -> tuple[list[Entry], list[float]] | None:
    """Shrinks the type, then drops columns, until the table fits."""
    entries = entries_of(theme, sheet, look)
    head_width = theme.pen.spread(3, 16) * look.style.size
    floor = max(SMALLEST, look.style.size * theme.pen.uniform(0.65, 0.95))
    for _ in range(5):
        em, count = look.style.size, len(sheet.columns)
        least, wished = column_needs(entries, count, look.pad * em, head_width)
        edges = list(accumulate(width + 0.6 * em * look.typed for width in least))
        if edges[-1] <= room:
            return entries, column_widths(theme, least, wished, room, look)
        size = max(floor, int(em * room / edges[-1] * 9.8) / 10)
        if size < em:
            look.style = look.style._replace(size=size)
            styles = {style: style.scaled(size / em) for style in {entry.style for entry in entries}}
            for entry in entries:
                # Rounding the size to a tenth may make the text a little wider than in proportion.
                factor = styles[entry.style].size / entry.style.size
                entry.style, entry.natural, entry.least = (
                    styles[entry.style],
                    entry.natural * factor,
                    entry.least * factor,
                )
        if (kept := sum(edge * min(size / em, 1) <= room for edge in edges)) < 2:
            break
        sheet.keep_columns(kept)
        entries = [entry for entry in entries if entry.cell.col < kept]
    return None


def _set_cells(
    theme: Theme, entries: list[Entry], sheet: Sheet, xs: list[float], look: Look, room: float
) -> list[Block]:
    """The cells' text, for as many rows as could fit."""
    pen, em, table = theme.pen, look.style.size, next(theme.pen.ids)
    hang = pen.one(0, 0.6, 1.2) * em * ("rows" not in look.horizontals or pen.chance(0.2))
    parting = pen.one(0, 0.3, 0.6) * em * ("rows" in look.horizontals and not look.typed)
    blocks: list[Block] = []
    row, above, tallest = 0, 0.0, 0.0
    for entry in entries:
        cell, kind = entry.cell, sheet.columns[entry.cell.col]
        if entry.row > row:
            row, above, tallest = entry.row, above + tallest, 0
            if above > room:
                sheet.keep_rows(row)
                break
        tag = Tag("table", next(pen.ids), table, row, cell.col, cell.rowspan, cell.colspan, entry.kind == "head")
        width = xs[cell.col + cell.colspan] - xs[cell.col] - 2 * look.pad * em
        hangs = kind == "stub" and entry.align == "left" and entry.kind != "head" and width > entry.least + hang
        blocks.append(set_cell(entry, width, tag, look.leading, hang * hangs, parting * (kind == "prose")))
        if cell.rowspan == 1:
            tallest = max(tallest, blocks[-1].height + look.air * em)
    return blocks


def _align_numbers(theme: Theme, cells: list[tuple[Entry, Block]], xs: list[float], look: Look) -> None:
    """Moves right-aligned numbers towards the middle of their column, and lines up their decimal points."""
    pen, pad = theme.pen, look.pad * look.style.size
    inset, decimal = pen.one(0, 0, 0.5, pen.random() / 2), pen.chance(0.35)
    columns: dict[int, list[tuple[Entry, Block]]] = {}
    for entry, block in cells:
        if entry.align == "right" and entry.kind != "head" and entry.cell.colspan == 1 and block.lines:
            columns.setdefault(entry.cell.col, []).append((entry, block))
    for col, column in columns.items():
        spare = max(0, xs[col + 1] - xs[col] - 2 * pad - max(entry.natural for entry, _ in column))
        shifts = [0.0] * len(column)
        if decimal:
            tails = [_tail(block.lines[0]) for _, block in column]
            longest = max(tails)
            shifts = [longest - tail for tail in tails]
        if max(shifts) > spare:
            shifts = [0.0] * len(column)
        common = (spare - max(shifts)) * inset
        for (_, block), shift in zip(column, shifts, strict=True):
            for line in block.lines:
                line.x -= shift + common
    for entry, block in cells:
        if entry.cell.sign and block.lines:
            add_sign(block, entry)


def _tail(line: Line) -> float:
    first = line.runs[0]
    whole = _WHOLE_PART.match(first.text)
    return line.width - measure(whole[0], first.style) if whole else 0


def _rows(
    theme: Theme, cells: list[tuple[Entry, Block]], sheet: Sheet, look: Look
) -> tuple[list[float], list[float], list[float]]:
    """The top and bottom of each row's text, and the lines between rows."""
    pen, em, heads = theme.pen, look.style.size, sheet.heads
    pitch, air = em * look.leading, look.air * em
    heights = [pitch] * len(sheet.rows)
    for entry, block in sorted(cells, key=lambda pair: pair[0].cell.rowspan):
        last = entry.row + entry.cell.rowspan - 1
        heights[last] += max(0, block.height - sum(heights[entry.row : last + 1]) - air * (last - entry.row))
    clearance = 0 if "rows" in look.horizontals else pen.uniform(0.1, 0.8) * em
    uneven, head_air = look.boxed and pen.chance(0.12), pen.one(0, 0, pen.random()) * em
    tops, bottoms, ys, y = [], [], [], 0.0
    for row in range(len(heights) + 1):
        ruled = bool(rule_above(sheet, row, heads, look))
        opens = heads < row < len(heights) and sheet.rows[row].opens
        if look.typed:
            gap = pitch * (ruled or (opens and look.parting > 0) or (row == heads > 0 and head_air > 0))
        else:
            gap = air + clearance * ruled + look.parting * em * opens + head_air * (0 < row <= heads)
            gap = max(gap, 0.12 * em * ruled) + pen.random() * em * (uneven and pen.chance(0.4))
        y += gap / 2 * (row > 0 or look.typed)
        ys.append(y)
        y += gap / 2
        if row < len(heights):
            tops.append(y)
            y += heights[row]
            bottoms.append(y)
    return tops, bottoms, ys


def _as_shown(cells: list[tuple[Entry, Block]], grid: Grid, look: Look) -> bool:
    """Relabels what no reader could see: blank rows and columns, and spans that nothing marks.

    Returns whether two rows and two columns are left.
    """
    filled = [(entry, block) for entry, block in cells if block.lines]
    rows, cols = {entry.row for entry, _ in filled}, {entry.cell.col for entry, _ in filled}
    row_at = list(accumulate((row in rows for row in range(len(grid.ys))), initial=0))
    col_at = list(accumulate((col in cols for col in range(len(grid.xs))), initial=0))
    for entry, block in filled:
        row, col, rowspan, colspan = entry.row, entry.cell.col, entry.cell.rowspan, entry.cell.colspan
        if entry.kind != "head":
            if colspan > 1 and "inner" not in look.verticals and not col and block.right <= grid.xs[1]:
                colspan = 1
            if rowspan > 1 and "rows" not in look.horizontals and block.lines[-1].y <= grid.ys[row + 1]:
                rowspan = 1
        place = row_at[row], col_at[col], row_at[row + rowspan] - row_at[row], col_at[col + colspan] - col_at[col]
        if place != (tag := block.lines[0].tag)[3:7]:
            tag = Tag(tag.role, tag.block, tag.table, *place, tag.header)
            for line in block.lines:
                line.tag = tag
    return len(rows) > 1 and len(cols) > 1


def _ordered(theme: Theme, lines: list[Line], typed: bool) -> list[Line]:
    order = "lines" if typed else theme.pen.pick(cells=70, lines=18, columns=7, head_last=5)
    if order == "lines":
        return sorted(lines, key=lambda line: (round(line.y, 1), line.x))
    if order == "columns":
        return sorted(lines, key=lambda line: (not line.tag.header, max(line.tag.col, 0)))
    return sorted(lines, key=lambda line: line.tag.header) if order == "head_last" else lines


def lay_out(theme: Theme, sheet: Sheet, look: Look, width: float, room: float) -> tuple[Block, float, bool] | None:
    """The table, its width, and whether it was cut short; or None if too little of it fits."""
    pen, wanted = theme.pen, len(sheet.rows)
    if not (fitted := _fitted(theme, sheet, look, width)):
        return None
    entries, xs = fitted[0], list(accumulate(fitted[1], initial=0.0))
    cells = list(zip(entries, _set_cells(theme, entries, sheet, xs, look, room), strict=False))
    tops, bottoms, ys = _rows(theme, cells, sheet, look)
    count = sum(y <= room for y in ys) - 1
    while count > 0 and (
        sheet.rows[count - 1].kind == "section"
        or any(
            entry.row < count < entry.row + entry.cell.rowspan and tops[entry.row] + block.height > bottoms[count - 1]
            for entry, block in cells
        )
    ):
        count -= 1
    if count < max(sheet.heads + 1, 2):
        return None
    sheet.keep_rows(count)
    ys[count] = max(ys[count], bottoms[count - 1] + look.style.size * (look.leading / 2 if look.typed else 0.1))
    cells = [(entry, block) for entry, block in cells if entry.row < count]
    grid = Grid(sheet, [entry for entry, _ in cells], xs, ys[: count + 1])
    _align_numbers(theme, cells, xs, look)
    whole = _placed(theme, cells, grid, look, tops, bottoms)
    if not _as_shown(cells, grid, look):
        return None
    gap = look.weight / 2 if look.ruling == "tiles" and pen.chance(0.5) else 0
    shade(pen, whole, grid, look, gap)
    if not gap:
        rule(pen, whole, grid, look, count < wanted and not look.boxed and pen.chance(0.5))
    if look.typed:
        step = measure(" ", look.style)
        for line in whole.lines:
            line.x, line.typed = int(line.x / step + 0.51) * step, True
    whole.lines = _ordered(theme, whole.lines, look.typed)
    whole.height = ys[count] + look.typed * look.style.size * look.leading / 2
    return whole, xs[-1], count < wanted


def _placed(
    theme: Theme, cells: list[tuple[Entry, Block]], grid: Grid, look: Look, tops: list[float], bottoms: list[float]
) -> Block:
    pen, columns, pad = theme.pen, grid.sheet.columns, look.pad * look.style.size
    ruled, pitch = "rows" in look.horizontals, look.style.size * look.leading
    head, span = pen.one(0, 0.5, 1, 1), pen.one(0, 0, 0.5)
    if set(columns[1:]) <= {"stub", "number", "mark"}:
        body = pen.one(0, 0, 0.5, 1, 1)
    else:
        body = pen.weighted({0: 76, 0.5: 20 if ruled else 6, 1: 4 * ruled})
    dotted = not ruled and columns[:2] == ["stub", "number"] and pen.chance(0.2)
    dot = "." if look.typed else pen.one(".", ". ")
    whole = Block()
    for entry, block in cells:
        if not block.lines:
            continue
        cell, top = entry.cell, tops[entry.row]
        share = (1 if entry.turned else head) if entry.kind == "head" else span if cell.rowspan > 1 else body
        drop = (bottoms[entry.row + cell.rowspan - 1] - top - block.height) * share
        whole.put(block, grid.xs[cell.col] + pad, top + (int(drop / pitch + 0.01) * pitch if look.typed else drop))
        last = block.lines[-1]
        if dotted and not cell.col and entry.kind in ("body", "total") and (body == 1 or len(block.lines) == 1):
            whole.lines += leader(last.x + last.width, grid.xs[1] - pad, last.y, look.style, dot)
    return whole
