"""Composing a page of text, tables and figures."""

from collections.abc import Callable
from dataclasses import replace

from training.pages import listings, matter, prose
from training.pages.answers import Piece, pieces_of
from training.pages.exhibit import table
from training.pages.figures import figure
from training.pages.furniture import furnish
from training.pages.ink import Block, Line, stack
from training.pages.pdf import Producer, render
from training.pages.pen import Pen
from training.pages.theme import Theme, choose_theme

Float = Callable[[float, float], Block]
"""Makes a table or a figure for a width and the height left; the block is empty if nothing fits."""

TEXTS: dict[Callable[[Theme, float], Block], float] = {
    prose.paragraph: 64,
    prose.items: 14,
    prose.numbered: 3.5,
    prose.short_items: 2.5,
    prose.definitions: 1.5,
    prose.lead_in: 3,
    prose.quotation: 1.5,
    prose.sidebar: 3.5,
    prose.formula: 2.5,
    prose.code: 1.5,
    matter.contents: 1,
    matter.references: 1.5,
    matter.addresses: 1,
    matter.signatures: 0.7,
    matter.facts: 0.8,
    matter.form: 1,
}
MATTER: dict[tuple[Callable[[Theme, float, int], Block], int], float] = {
    (matter.contents, 1): 50,
    (matter.contents, 2): 8,
    (matter.references, 1): 15,
    (matter.references, 2): 15,
    (matter.index, 2): 12,
}
"""What may fill a page alone, and in how many columns."""
NARROWEST = 15  # ems: the least width of a column beside a table or figure


def _text(theme: Theme, width: float, room: float, continued: bool = False, *, runs_on: bool = False) -> Block:
    """Text down to `room`, or a little short of it. Only text that `runs_on` may stop in mid-paragraph."""
    pen, em = theme.pen, theme.em

    def fitted(part: Block, left: float) -> Block:
        return part.cut(left) if runs_on or part.height <= left else Block()

    block = fitted(prose.paragraph(theme, width, True), room) if continued else Block()
    misses = 0
    while room - block.height > 2.2 * em and misses < 4:
        left, gap = room - block.height, theme.gap
        make = prose.lead_in if misses > 2 else prose.paragraph if misses else pen.weighted(TEXTS)
        part = make(theme, width)
        if make is not prose.paragraph:
            gap = max(gap, 0.4 * em)
            part.height += gap - theme.gap
        if left > 7 * em and pen.chance(0.24):
            heads = [prose.heading(theme, width) for _ in range(pen.one(1, 1, 1, 1, 2))]
            gap, under = gap + pen.uniform(0.4, 1.2) * em, pen.uniform(0.1, 1) * em
            head = stack(heads, 0.7 * em)
            part = fitted(part, left - gap - head.height - under)
            part = head.add(part, gap=under) if part.lines else part
        part = fitted(part, left - gap)
        if part.lines:
            block.add(part, gap=gap)
        else:
            misses += 1
    return block


def _column(
    theme: Theme, width: float, room: float, floats: list[Float], wordy: float, *, short: bool = False
) -> Block:
    """Floats in their order, with text before each by the odds `wordy`. A `short` column ends with the last."""
    pen, em = theme.pen, theme.em
    block, gap = Block(), pen.spread(0.7, 2.6) * em
    for index, make in enumerate(floats):
        share = (room - block.height) / (len(floats) - index)
        if pen.chance(wordy):
            before = _text(theme, width, share * pen.uniform(0.12, 0.6), not index and pen.chance(0.3))
            block.add(before, gap=gap)
        elif pen.chance(0.22) and share > 12 * em:
            block.add(prose.heading(theme, width), gap=gap)
        left = room - block.height - gap
        part = make(width, left if index + 1 == len(floats) else min(left, share * pen.uniform(0.8, 1.3)))
        if part.height:
            block.add(part, gap=gap)
    if not short and (not floats or pen.chance(wordy + 0.1)):
        full = theme.columns > 1 or pen.chance(0.75)
        left = (room - block.height - gap) * (1 if full else pen.uniform(0.3, 1))
        block.add(_text(theme, width, left, not floats and pen.chance(0.5), runs_on=full), gap=gap)
    return block


def _beside(theme: Theme, first: Float, second: Float | None) -> Float:
    """Two floats side by side, or one beside text."""

    def make(width: float, room: float) -> Block:
        pen, em = theme.pen, theme.em
        gutter = pen.uniform(1.3, 3.5) * em
        if width < 2 * NARROWEST * em + gutter:
            return first(width, room)
        own = (width - gutter) * (0.5 if second else pen.uniform(0.42, 0.62))
        rest, one = width - gutter - own, first(own, room)
        other = second(rest, room) if second else _text(theme, rest, min(room, one.height + em), runs_on=True)
        if not second and pen.chance(0.6):
            return other.put(one, rest + gutter)
        return one.put(other, own + gutter)

    return make


def _floats(theme: Theme, tables: int, figures: int, long: bool) -> list[Float]:
    pen = theme.pen
    shared, alike = pen.getrandbits(40), pen.chance(0.7)

    def tabulate(width: float, room: float) -> Block:
        rows = pen.randint(18, 60) if long else pen.one(pen.randint(1, 6), pen.randint(3, 10), pen.randint(8, 28))
        block = table(theme, width, room, shared if alike else pen.getrandbits(40), rows)
        return block if block.height else table(theme, width, room, pen.getrandbits(40), min(rows, 8))

    def illustrate(width: float, room: float) -> Block:
        return figure(theme, width, room)

    pending: list[Float] = [tabulate if index < tables else illustrate for index in range(tables + figures)]
    pen.shuffle(pending)
    floats = []
    while pending:
        make = pending.pop()
        if pending and pen.chance(0.17):
            make = _beside(theme, make, pending.pop())
        elif pen.chance(0.07):
            make = _beside(theme, make, None)
        floats.append(make)
    return floats


def _columns(theme: Theme, width: float, room: float, floats: list[Float], text: Float | None = None) -> Block:
    pen, count = theme.pen, theme.columns
    gutter = pen.uniform(1, 3) * theme.em * (count > 1)
    own, block = (width - gutter * (count - 1)) / count, Block()
    places, ruled = [pen.randrange(count) for _ in floats], pen.chance(0.1)
    for index in range(count):
        foot = prose.footnotes(theme, own) if room > 300 and not text and pen.chance(0.2) else Block()
        here = [make for make, place in zip(floats, places, strict=True) if place == index]
        left, x = room - foot.height - 1.5 * theme.em * bool(foot.height), index * (own + gutter)
        block.put(text(own, left) if text else _column(theme, own, left, here, 0.75), x)
        block.put(foot, x, room - foot.height)
        if ruled and index:
            block.rule(x - gutter / 2, 0, x - gutter / 2, room)
    return block


def _article(theme: Theme, width: float, room: float, floats: list[Float]) -> Block:
    pen, gap = theme.pen, theme.pen.uniform(1, 2.4) * theme.em
    wide = [make for make in floats if theme.columns > 1 and pen.chance(0.25 * theme.columns)]
    band = _column(theme, width, room * pen.uniform(0.45, 0.8), wide, 0, short=True)
    left = room - band.height - gap
    text = _columns(theme, width, left, floats[len(wide) :])
    return stack([band, text] if pen.chance(0.65) else [text, band], gap)


def _letter(theme: Theme, width: float, room: float, billed: bool) -> Block:
    pen, em = theme.pen, theme.em
    gap = pen.uniform(1, 2.5) * em
    parts = [matter.addresses(theme, width), matter.facts(theme, width), prose.heading(theme, width)]
    block = stack([matter.letterhead(theme, width), *pen.sample(parts, pen.randint(2, 3))], gap)
    if billed:
        left, design = room - block.height - gap, pen.getrandbits(40)
        block.add(table(theme, width, left, design, pen.randint(1, 14), content=listings.invoice), gap=gap)
    block.add(_text(theme, width, (room - block.height - gap) * pen.uniform(0.2, 0.7)), gap=gap)
    end = pen.one(matter.signatures, matter.signatures, matter.form)(theme, width)
    return block.add(end.cut(room - block.height - gap), gap=gap)


def _body(theme: Theme, width: float, room: float) -> Block:
    pen, em = theme.pen, theme.em
    plan = pen.pick(tables=38, annex=12, long=10, continued=4, invoice=2, text=24, matter=6, letter=2, cover=2)
    tables = pen.weighted({1: 58, 2: 28, 3: 10, 4: 4})
    if plan in ("invoice", "letter"):
        return _letter(theme, width, room, plan == "invoice")
    if plan == "cover":
        return matter.cover(theme, width, room)
    if plan == "matter":
        make, columns = pen.weighted(MATTER)
        theme, count = replace(theme, columns=columns if width > 18 * columns * em else 1), pen.randint(12, 50)
        head = prose.heading(theme, width, 0)
        text = _columns(theme, width, room - head.height - em, [], lambda own, left: make(theme, own, count).cut(left))
        return head.add(text, gap=em)
    if plan == "continued":
        block = table(theme, width, room, pen.getrandbits(40), pen.length(3, 60), continued=True)
        floats = _floats(theme, pen.randrange(2), 0, False)
        return block.add(_column(theme, width, room - block.height - 2 * em, floats, 0.7), gap=2 * em)
    if plan == "long":
        return _column(theme, width, room, _floats(theme, 1, 0, True), 0.1)
    if plan == "annex":
        return _column(theme, width, room, _floats(theme, pen.randint(2, 4), pen.chance(0.2), False), 0.05)
    if plan == "text":
        return _article(theme, width, room, _floats(theme, 0, pen.weighted({0: 32, 1: 45, 2: 19, 3: 4}), False))
    return _article(theme, width, room, _floats(theme, tables, pen.chance(0.5 if tables < 3 else 0.1), False))


def _drawing_order(pen: Pen, body: list[Line], furniture: list[Line]) -> list[Line]:
    order = pen.pick(reading=68, floats_first=8, floats_last=13, captions_last=5, downwards=6)
    if order == "downwards":
        return sorted(body + furniture, key=lambda line: (round(line.y, 1), line.x))
    if order != "reading":
        last = {
            "floats_first": {"text", "heading"},
            "floats_last": {"table", "figure", "leader", *pen.one([], ["caption", "note"])},
            "captions_last": {"caption", "note"},
        }[order]
        body = sorted(body, key=lambda line: ("table" if line.typed else line.tag.role) in last)
    middle = min((line.y for line in body), default=0)
    heads, feet = [line for line in furniture if line.y < middle], [line for line in furniture if line.y >= middle]
    return pen.one(heads + feet + body, heads + body + feet, body + heads + feet)


def make_page(seed: int) -> tuple[bytes, list[Piece]]:
    """A one-page PDF, and its pieces of text in the order in which it draws them."""
    pen = Pen(seed)
    theme = choose_theme(pen)
    page, (x0, top, x1, bottom) = furnish(theme)
    body = Block().put(_body(theme, x1 - x0, bottom - top), x0, top)
    page.shapes += body.shapes
    page.lines = _drawing_order(pen, body.lines, page.lines)
    producer = Producer(pen.chance(0.45), pen.pick(run=65, row=27, word=8))
    return render(page, *theme.paper, producer), pieces_of(page.lines)
