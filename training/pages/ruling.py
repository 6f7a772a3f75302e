"""The rules and shading of a table."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from training.pages.cells import Entry
from training.pages.fonts import measure
from training.pages.ink import WHITE, Block
from training.pages.look import Look
from training.pages.pen import Pen
from training.pages.sheet import Sheet
from training.pages.theme import lightened
from training.pages.typeset import baseline, single


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    entries: list[Entry]
    xs: list[float]
    ys: list[float]

    def owners(self) -> list[list[Entry | None]]:
        owners: list[list[Entry | None]] = [[None] * len(self.sheet.columns) for _ in self.sheet.rows]
        for entry in self.entries:
            cell = entry.cell
            for row in range(entry.row, entry.row + cell.rowspan):
                owners[row][cell.col : cell.col + cell.colspan] = [entry] * cell.colspan
        return owners


def rule_above(sheet: Sheet, row: int, heads: int, look: Look) -> str:
    """The name of the rule above a row, if it has one."""
    if row in (0, len(sheet.rows)):
        names = ["bottom" if row else "top"]
    elif row <= heads:
        names = ["head"] if row == heads else ["levels", "partial"]
    else:
        total = sheet.rows[row].kind == "total" or (look.ruling == "ledger" and sheet.rows[row - 1].kind == "total")
        names = ["rows", *["groups"] * sheet.rows[row].opens, *["totals", "sums"] * total]
    return next((name for name in names if name in look.horizontals), "")


def _stretches(edges: list[float], ruled: list[bool], apart: bool) -> list[tuple[float, float]]:
    if apart:
        return [pair for pair, on in zip(pairwise(edges), ruled, strict=True) if on]
    runs = [list(run) for on, run in groupby(range(len(ruled)), ruled.__getitem__) if on]
    return [(edges[run[0]], edges[run[-1] + 1]) for run in runs]


def _fill(pen: Pen, entry: Entry, look: Look, stripe: int) -> int | None:
    if entry.kind == "head":
        return look.head_fill
    if look.body_fill == "stripes":
        return look.tint if (entry.row + stripe) % 2 else lightened(look.tint, 0.5)
    shaded = {
        "all": True,
        "zebra": (entry.row + stripe) % 2 == 1 and entry.cell.rowspan == 1,
        "stub": not entry.cell.col,
        "sections": entry.kind != "body",
    }
    return look.tint if shaded.get(look.body_fill) or (look.body_fill == "spots" and pen.chance(0.2)) else None


def shade(pen: Pen, block: Block, grid: Grid, look: Look, gap: float) -> None:
    if look.head_fill is None and look.body_fill == "none":
        return
    stripe, by_cell, doubled = pen.randrange(2), gap or pen.chance(0.6), not gap and pen.chance(0.25)
    xs, ys, pad = grid.xs, grid.ys, look.pad * look.style.size
    fills = [(entry, _fill(pen, entry, look, stripe)) for entry in grid.entries]
    for (row, span, fill, _), run in groupby(
        fills, lambda pair: (pair[0].row, pair[0].cell.rowspan, pair[1], id(pair[0]) if by_cell else 0)
    ):
        if fill is None:
            continue
        cells = [entry.cell for entry, _ in run]
        x0, x1, top, bottom = xs[cells[0].col], xs[cells[-1].col + cells[-1].colspan], ys[row], ys[row + span]
        block.rectangle((x0 + gap, top + gap, x1 - gap, bottom - gap), fill)
        if by_cell and doubled:
            # Word processors shade each line of a cell once more, inside its margins.
            pitch = look.style.size * look.leading
            for line in range(int((bottom - top) / pitch)):
                block.rectangle((x0 + pad, top + line * pitch, x1 - pad, top + (line + 1) * pitch), fill)


def _vertical_columns(pen: Pen, grid: Grid, look: Look) -> list[int]:
    count = len(grid.sheet.columns)
    inner = list(range(1, count)) if look.verticals & {"inner", "head"} else []
    if "some" in look.verticals:
        groups = {entry.cell.col for entry in grid.entries if entry.row == 0 and entry.cell.col}
        inner = sorted(groups) if len(groups) < count - 1 else pen.one([1], list(range(1, count, 2)))
    return inner + [0, count] * ("outer" in look.verticals)


def rule(pen: Pen, block: Block, grid: Grid, look: Look, open_end: bool) -> None:
    sheet, xs, ys, owners = grid.sheet, grid.xs, grid.ys, grid.owners()
    rows, count, heads = len(sheet.rows), len(sheet.columns), sheet.heads
    apart, heavy = not look.typed and pen.chance(0.35), pen.one(1, 1, 2, 3) if look.ink != WHITE else 1
    doubled = pen.one({"top", "bottom"}, {"head"}, {"bottom"}, {"top"}) if pen.chance(0.12) else set()
    inset = (0.6 if look.typed else min(look.pad, 0.6)) * look.style.size
    broken = not look.verticals and pen.chance(0.9 if look.ruling == "ledger" else 0.4 if look.typed else 0.1)
    dash, tag = pen.one("-", "-", "=", "_"), pen.tag("text")

    def across(x0: float, x1: float, y: float, name: str) -> None:
        if look.typed:
            step = measure(" ", look.style)
            text = ("=" if name in doubled else dash) * round((x1 - x0) / step)
            y += baseline(look.style, look.leading) - look.style.size * look.leading / 2
            block.lines.append(single(text, look.style, tag._replace(block=next(pen.ids)), round(x0 / step) * step, y))
            return
        weight = look.weight * (heavy if name in ("top", "bottom") and name not in doubled else 1)
        for offset in (-0.8, 0.8) if name in doubled else (0,):
            block.rule(x0, y + offset, x1, y + offset, look.ink, weight)

    for row in range(rows + 1 - open_end):
        name = rule_above(sheet, row, heads, look)
        if name == "partial":
            for entry in grid.entries:
                if (cell := entry.cell).colspan > 1 and entry.row + cell.rowspan == row:
                    across(xs[cell.col] + inset, xs[cell.col + cell.colspan] - inset, ys[row], name)
        elif name:
            ruled = [row in (0, rows) or owners[row - 1][col] is not owners[row][col] for col in range(count)]
            if name == "sums" or (look.ruling == "ledger" and "number" in sheet.columns):
                ruled = [on and kind == "number" for on, kind in zip(ruled, sheet.columns, strict=True)]
            short = inset if name == "sums" or (broken and name == "head") else 0
            for x0, x1 in _stretches(xs, ruled, apart or short > 0):
                across(x0 + short, x1 - short, ys[row], name)
    for col in _vertical_columns(pen, grid, look):
        outer = col in (0, count)
        ruled = [outer or owners[row][col - 1] is not owners[row][col] for row in range(rows)]
        if "head" in look.verticals:
            ruled[heads:] = [False] * (rows - heads)
        for top, bottom in _stretches(ys, ruled, apart):
            block.rule(xs[col], top, xs[col], bottom, look.ink, look.weight * (heavy if outer else 1))
