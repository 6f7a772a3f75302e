"""Tables of numbers: a stub, stacked headers and groups of rows."""

from training.pages.numbers import Notation, Quantity, choose_notation, choose_quantity, number
from training.pages.pen import Pen
from training.pages.sheet import Cell, Row, Sheet
from training.pages.typeset import marked


def _leaves(pen: Pen, count: int) -> list[str]:
    kind = pen.pick(series=35, short=25, wordy=33, place=7)
    if kind == "series" and len(steps := pen.series(count)) >= count - 1:
        return [*steps, "Total"][:count]
    return pen.values({"wordy": "wordy-head", "place": "place"}.get(kind, "short-head"), count)


def _groups(pen: Pen, sizes: list[int], start: int) -> list[Cell]:
    labels = pen.series(len(sizes)) if pen.chance(0.3) else []
    labels += pen.values("group-head", len(sizes) - len(labels))
    return [Cell(labels[index], start + sum(sizes[:index]), size) for index, size in enumerate(sizes)]


def _levels(pen: Pen, count: int, stubs: int) -> tuple[list[list[Cell]], int]:
    """The header rows over the numbers, from the top, and after how many columns the quantities repeat."""
    if count < 2 or pen.chance(0.55 if count < 5 else 0.3):
        leaves, sizes, period = _leaves(pen, count), [], pen.one(1, count)
    elif count > 3 and pen.chance(0.65):
        parts = pen.say(pen.one("leaves", "leaves", "statistics")).split("/") if pen.chance(0.7) else pen.series(3)
        period = len(parts)
        sizes = [period] * (count // period) + [1] * (count % period)
        leaves = parts * (count // period) + _leaves(pen, count % period)
    else:
        leaves, sizes, period = _leaves(pen, count), [1] * pen.chance(0.4 * (count > 2)), pen.one(1, count)
        while left := count - sum(sizes):
            sizes.append(left if pen.chance(0.4) else min(left, pen.randint(2, 5)))
    levels = [[Cell(text, stubs + index) for index, text in enumerate(leaves)]]
    if sizes:
        levels.insert(0, _groups(pen, sizes, stubs))
    if len(sizes) > 3 and pen.chance(0.35):
        levels.insert(0, _groups(pen, [sum(sizes[:2]), sum(sizes[2:])], stubs))
    if len(sizes) > 1 and pen.chance(0.17):
        levels.insert(0, _groups(pen, [count], stubs))
    return levels, period


def _head(pen: Pen, levels: list[list[Cell]], stubs: int, boxed: bool) -> list[Row]:
    if len(levels) > 1:
        for cell in [cell for cell in levels[-2] if cell.colspan == 1]:
            leaf = next(below for below in levels[-1] if below.col == cell.col)
            levels[-1].remove(leaf)
            cell.text, cell.rowspan = leaf.text, 2
    # Only rules can show that a stub head keeps to the lowest header row.
    split = boxed and pen.chance(0.3)
    blank = pen.chance(0.3)
    for col in reversed(range(stubs)):
        text = "" if blank else pen.say("stub-head")
        for level in levels if split else levels[:1]:
            level.insert(
                0, Cell("" if split and level is not levels[-1] else text, col, 1, 1 if split else len(levels))
            )
    return [Row("head", level) for level in levels]


def _labels(pen: Pen, kind: str, count: int) -> list[str]:
    labels = pen.series(count) if kind == "series" else []
    labels += pen.values("label" if kind == "series" else kind, count - len(labels))
    return [label + marked("^", pen.choice("1234ab")) if pen.chance(0.025) else label for label in labels]


def statistics(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    plan = pen.pick(flat=44, sections=22, tree=12, spans=11 * (columns > 2), blocks=6, coded=5 * (columns > 2))
    stubs = 2 if plan in ("spans", "coded") else 1
    count = columns - stubs
    levels, period = _levels(pen, count, stubs)
    quantities = [choose_quantity(pen, cell.text) for cell in levels[-1][:period]]
    sheet = Sheet(["short"] * (plan == "coded") + ["stub"] * (stubs - (plan == "coded")) + ["number"] * count)
    sheet.rows = _head(pen, levels, stubs, boxed)
    if pen.chance(0.08 if boxed else 0.02):
        units = [f"({col + 1})" for col in range(count)] if pen.chance(0.5) else pen.values("unit", count)
        sheet.append("head", [""] * stubs + units)
    elif pen.chance(0.1):
        for cell in levels[-1][stubs:]:
            cell.text += f"\n({pen.say('unit')})" * (cell.col >= stubs and not cell.text.endswith(")"))
    notation, by_row = choose_notation(pen), pen.chance(0.1)
    signs = pen.pick(none=88, ends=8, all=4) if all(each.form == "{0}" for each in quantities) else "none"
    by_row = by_row and signs == "none"

    def add(kind: str, labels: list[str], indent: int = 0, opens: bool = False) -> Row:
        own = [choose_quantity(pen)] if by_row else quantities
        row = sheet.append(kind, labels + [number(pen, own[col % len(own)], notation) for col in range(count)], opens)
        row.cells[0].indent = indent
        if signs == "all" or (signs == "ends" and (kind == "total" or len(sheet.rows) == sheet.heads + 1)):
            for cell in row.cells[stubs:]:
                cell.sign = "$" if cell.text[-1:].isdigit() else ""
        if count > 2 and pen.chance(0.008):
            row.cells[stubs:] = [Cell(pen.one("Not available", "No data", "not applicable"), stubs, count)]
        return row

    kind = "series" if pen.chance(0.25) else pen.say("stub-kind")
    if plan in ("flat", "blocks", "coded"):
        step, codes = pen.one(3, 5, 5, 10), pen.values(pen.one("rank", "rank", "code", "acronym", "year"), rows)
        if pen.chance(0.12):
            add("total", ["Total"] * (stubs == 1) or ["", "Total"], pen.one(0, 2))
        for index, label in enumerate(_labels(pen, kind, rows)):
            add("body", [codes[index], label][-stubs:], 0, plan == "blocks" and not index % step)
    spanning, indent, subtotals = pen.chance(0.5), pen.chance(0.65), pen.chance(0.25)
    repeated = _labels(pen, kind, pen.randint(2, 5)) if pen.chance(0.4) else []
    while plan in ("sections", "tree", "spans") and len(sheet.rows) < rows + sheet.heads:
        name, *labels = pen.say("breakdown").split("/")
        if repeated or pen.chance(0.6):
            name = pen.say(pen.one("label", "label", "ledger-section", "long-label"))
            labels = repeated or _labels(pen, kind, pen.length(1, 10))
        if plan == "sections":
            sheet.section(name, spanning)
        elif plan == "tree":
            add(pen.one("total", "body") if subtotals else "body", [name], 0, True)
        for index, label in enumerate(labels):
            if plan != "spans":
                add("body", [label], (indent or plan == "tree") + (plan == "tree" and index > 0 and pen.chance(0.3)))
                continue
            row = add("body", ["" if index else name, label], 0, not index)
            if spanning or indent:
                row.cells[0].rowspan = len(labels)
                del row.cells[: bool(index)]
        if plan == "sections" and subtotals:
            add("total", [pen.one("Total", "Subtotal", f"Total {name.lower()}")], pen.one(0, 2))
    if pen.chance(0.35):
        row = add("total", [pen.say("total"), ""][:stubs], 0, True)
        if stubs == 2 and boxed:
            row.cells[:2] = [Cell(row.cells[0].text, 0, 2)]
    return sheet


def statement(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    """A financial statement: sections of ledger lines, each closed by its total."""
    count, noted, year = pen.one(2, 2, 3, 4), pen.chance(0.35), pen.randint(1995, 2025)
    sheet, stubs = Sheet(["stub"] + ["mark"] * noted + ["number"] * count), 1 + noted
    unit, sizes = pen.one("", "", "\n$'000", "\n£m", "\n(Unaudited)"), [2, 2] if count == 4 else [count]
    years = [f"{year - index % sizes[0]}{unit}" for index in range(count)]
    stub_heads = [pen.one("", "", "(in thousands)"), "Note"][:stubs]
    if pen.chance(0.55):
        top = [Cell(text, col, 1, 2) for col, text in enumerate(stub_heads)]
        top += [Cell(pen.say("statement"), stubs + 2 * index, size) for index, size in enumerate(sizes)]
        sheet.rows += [Row("head", top), Row("head", [Cell(text, stubs + col) for col, text in enumerate(years)])]
    else:
        sheet.append("head", stub_heads + years)
    notation = Notation(pen.one(",", ",", ",", "\xa0"), ".", "({})", pen.one("—", "-", "–"), 0.08, 0)
    quantity, signed, indent = Quantity("{0}", pen.uniform(3.5, 7.5), 3, 0, 0.18), pen.chance(0.6), pen.chance(0.7)
    while len(sheet.rows) < rows + 3:
        name = pen.say("ledger-section")
        sheet.section(name, False)
        labels = [pen.say("long-label" if pen.chance(0.15) else "ledger") for _ in range(pen.randint(2, 7))]
        for index, label in enumerate([*labels, f"Total {name.lower().rstrip(':')}"]):
            total, note = index == len(labels), str(pen.randint(2, 30)) * pen.chance(0.4)
            values = [number(pen, quantity, notation) for _ in range(count)]
            row = sheet.append("total" if total else "body", [label, note][:stubs] + values)
            row.cells[0].indent = indent * (1 + total)
            for cell in row.cells[stubs:]:
                cell.sign = "$" * (signed and (total or not index))
    return sheet


def folded(pen: Pen, rows: int, columns: int, boxed: bool) -> Sheet:
    """A long, narrow table printed as blocks abreast, each under the same header."""
    count, folds, notation = pen.one(1, 1, 2), 2 + (columns > 7), choose_notation(pen)
    heads, kind = [pen.say("stub-head"), *_leaves(pen, count)], pen.one("state", "country", "town", "year", "acronym")
    quantities = [choose_quantity(pen, head) for head in heads[1:]]
    sheet = Sheet((["short"] + ["number"] * count) * folds)
    sheet.append("head", heads * folds)
    for _ in range(max(rows, 4)):
        parts = [[pen.say(kind), *(number(pen, each, notation) for each in quantities)] for _ in range(folds)]
        sheet.append("body", [text for part in parts for text in part])
    return sheet
