"""Running text: paragraphs, headings, lists and what interrupts them."""

from training.pages.ink import BLACK, WHITE, Block, framed, stack
from training.pages.theme import Theme
from training.pages.typeset import hanging, marked, single, typeset


def paragraph(theme: Theme, width: float, continued: bool = False) -> Block:
    pen = theme.pen
    text = pen.prose(pen.one(1, 2, 2, 3, 3, 4, 5, 7), theme.emphasis)
    if continued:
        text = text if "\x1f" in text[:60] else text.split(" ", 2)[-1]
    elif pen.chance(0.1):
        text = f"{marked(pen.choice('bbiu'), pen.say('label') + pen.choice('.:'))} {text}"
    indent = theme.indent * (not continued)
    return typeset(text, theme.body, width, pen.tag("text"), theme.leading, theme.align, indent, theme.hyphenate)


def lead_in(theme: Theme, width: float) -> Block:
    pen = theme.pen
    text = pen.one(pen.say("claim"), pen.say("lead-in"))
    return typeset(text, theme.body, width, pen.tag("text"), theme.leading, theme.align, theme.indent)


def definitions(theme: Theme, width: float) -> Block:
    """Terms with their meaning under them, or run on with a hanging indent."""
    pen, em = theme.pen, theme.em
    look, joint, blocks = pen.choice("bbi"), pen.one("\n", " – ", ": ", ". "), []
    for term in pen.values(pen.one("label", "acronym", "word"), pen.randint(3, 8)):
        tag, meaning = pen.tag("text"), pen.prose(pen.length(1, 2))
        if joint == "\n":
            block = typeset(marked(look, term), theme.body, width, tag)
            blocks.append(block.add(typeset(meaning, theme.body, width - 2 * em, pen.tag("text")), 2 * em))
        else:
            blocks.append(typeset(marked(look, term) + joint + meaning, theme.body, width, tag, indent=-2 * em))
    return stack(blocks, pen.one(0, 0.5) * em)


def heading(theme: Theme, width: float, rank: int | None = None) -> Block:
    pen = theme.pen
    rank = pen.one(0, 1, 1, 2, 2) if rank is None else rank
    style, capitals, align, trim, tab, numbered = theme.ranks[rank]
    text, tag = pen.say("heading"), pen.tag("heading")
    text = text.upper() if capitals and text.isascii() else text.title() if pen.chance(0.3) else text
    style = style._replace(colour=WHITE) if trim == "dark" else style
    pad = 0.25 * style.size * (trim in ("band", "dark", "box"))
    number = ".".join(str(pen.length(1, 12)) for _ in range(rank + 1)) + pen.one("", ".")
    if pen.chance(0.15):
        number = pen.one("A.", "II.", "IV.", "(b)", f"Section {number}", f"Annex {number}")
    if numbered and tab and align == "left":
        block = hanging(number, text, style, width - 2 * pad, tag, tab * theme.em)
    else:
        block = typeset(f"{number} " * numbered + text, style, width - 2 * pad, tag, 1.18, align)
    if pad:
        fill = {"band": theme.tint, "dark": theme.accent}.get(trim)
        return framed(block, width, pad, fill, BLACK if trim == "box" else None)
    if trim != "none":
        y = block.height + 1.5 if trim == "rule" else -1.5
        block.rule(0, y, width, y, style.colour, pen.one(0.5, 1, 1.5))
        block.height += 3
    return block


def items(theme: Theme, width: float, depth: int = 0) -> Block:
    pen, em = theme.pen, theme.em
    indent, tab = min(pen.one(0, 0, 1, 1.6, 3.2) * em, width / 9), pen.spread(1, 4) * em
    kind, gap = pen.pick(short=3, clause=3, sentence=4, led=1.5), pen.one(0, 0, 0.3 * em, theme.gap)
    block, stop, look = Block(), pen.one("", "", ";", "."), pen.choice("bbi.")
    for marker in pen.markers(pen.length(2, 4 if depth else 10)):
        if kind == "led":
            text = f"{marked(look, pen.say('label') + ':')} {pen.sentence()}"
        elif kind == "sentence":
            text = pen.prose(pen.length(1, 3), theme.emphasis)
        else:
            text = (pen.say("label") if kind == "short" else pen.clause(3, 16)) + stop
        item = hanging(marker, text, theme.body, width - indent, pen.tag("text"), tab, theme.leading, theme.align)
        block.add(item, indent, gap)
        if depth < 2 and width > 22 * em and pen.chance(0.08):
            block.add(items(theme, width - indent - tab, depth + 1), indent + tab, gap)
    return block


def numbered(theme: Theme, width: float) -> Block:
    pen = theme.pen
    form, start = pen.one("{}.", "({})", "{}", f"{pen.randint(1, 9)}.{{}}", "4.2.{}"), pen.length(1, 150)
    tab, setting = pen.uniform(2, 5) * theme.em, (theme.leading, theme.align)
    texts = [pen.prose(pen.length(1, 5), theme.emphasis) for _ in range(pen.randint(2, 6))]
    return stack(
        (
            hanging(form.format(start + index), text, theme.body, width, pen.tag("text"), tab, *setting)
            for index, text in enumerate(texts)
        ),
        theme.gap,
    )


def short_items(theme: Theme, width: float) -> Block:
    pen = theme.pen
    columns, rows = max(1, min(pen.one(2, 2, 3), int(width / theme.em / 11))), pen.randint(3, 9)
    count = columns * rows - pen.randrange(columns)
    markers, tab, block = pen.markers(count), pen.uniform(1, 2.4) * theme.em, Block()
    texts = pen.values(pen.one("label", "country", "state", "feature", "name", "job"), count)
    for column in range(columns):
        part = list(zip(markers, texts, strict=True))[column * rows : (column + 1) * rows]
        room = width / columns - theme.em
        blocks = (hanging(*item, theme.body, room, pen.tag("text"), tab, theme.leading) for item in part)
        block.put(stack(blocks), column * width / columns)
    return block


def quotation(theme: Theme, width: float) -> Block:
    pen = theme.pen
    style = theme.body.scaled(pen.one(1, 0.9))._replace(italic=pen.chance(0.5))
    text = pen.prose(pen.randint(1, 3))
    block = Block().put(typeset(text, style, width * 0.82, pen.tag("text"), 1.2, theme.align), width * 0.09)
    if pen.chance(0.25):
        block.rule(width * 0.06, 0, width * 0.06, block.height, theme.accent, 2)
    return block


def sidebar(theme: Theme, width: float) -> Block:
    pen = theme.pen
    pad = pen.uniform(0.35, 1.2) * theme.em
    inner = width - 2 * pad
    if pen.chance(0.25):
        style = theme.display.scaled(pen.uniform(1, 1.4))._replace(bold=pen.chance(0.6), colour=theme.accent)
        block = Block().put(
            typeset(pen.sentence(), style, inner, pen.tag("text"), 1.3, pen.one("left", "centre")), pad, pad
        )
        block.height += pad
        for y in (0, block.height):
            block.rule(0, y, width, y, theme.accent, 1)
        return block
    title = pen.one("", f"Box {pen.randint(1, 9)}. ") + pen.say("heading")
    head = typeset(title, theme.display._replace(bold=True), inner, pen.tag("heading"), 1.2, pen.one("left", "centre"))
    body = stack([pen.one(paragraph, paragraph, items)(theme, inner) for _ in range(pen.length(1, 3))], theme.gap)
    fill, stroke = pen.one((theme.tint, None), (None, BLACK), (None, BLACK), (theme.tint, theme.accent))
    if pen.chance(0.3):
        return framed(head, width, pad, theme.tint, stroke).add(framed(body, width, pad, fill, stroke))
    return framed(stack([head] * pen.chance(0.6) + [body], 0.5 * theme.em), width, pad, fill, stroke)


def formula(theme: Theme, width: float) -> Block:
    pen, em, style = theme.pen, theme.em, theme.body._replace(family="times")

    def term() -> str:
        letter = marked("y", pen.choice("αβγδλσθπ")) if pen.chance(0.35) else marked("i", pen.choice("xyknNPRTfw"))
        return letter + pen.one("", marked("_", pen.choice("ijt01")), marked("^", "2"), f"({marked('i', 't')})")

    def terms(most: int) -> str:
        return pen.one(" + ", " – ", " × ").join(term() for _ in range(pen.randint(1, most)))

    block, x, numbers = Block(), width * pen.uniform(0.08, 0.3), pen.chance(0.65)
    for _ in range(pen.length(1, 4)):
        tag, fraction = pen.tag("text"), pen.chance(0.4)
        y = block.height + em * (1.8 if fraction else 1.1)
        left = single(f"{term()} = {terms(1 if fraction else max(1, int(width / em / 9)))}", style, tag, x, y)
        block.lines.append(left)
        if fraction:
            start = left.x + left.width + 0.4 * em
            parts = [single(terms(2), style, tag, start, y + drop * em) for drop in (-0.7, 0.75)]
            block.lines += parts
            block.rule(start, y - 0.27 * em, start + max(part.width for part in parts), y - 0.27 * em)
        if numbers and width > 17 * em:
            block.lines.append(single(f"({pen.randint(1, 30)})", style, tag, width, y, "right"))
        block.height = y + em * (1.3 if fraction else 0.6)
    if pen.chance(0.4):
        block.add(typeset("where:", theme.body, width, pen.tag("text")))
        lead, tab = pen.one("= ", "is ", "– "), pen.uniform(2, 4) * em
        for _ in range(pen.randint(2, 5)):
            block.add(hanging(term(), lead + pen.clause(3, 12).lower(), style, width - em, pen.tag("text"), tab), em)
    return block


def code(theme: Theme, width: float) -> Block:
    pen = theme.pen
    style = theme.body._replace(family="courier", stretch=1).scaled(pen.uniform(0.75, 0.95))
    block, depth, numbers, comments = Block(), 0, pen.chance(0.25), pen.one(0, 0, 0.5)
    step, tag = 0.6 * style.size, pen.tag("text")
    for index in range(pen.randint(3, 14)):
        depth = max(0, min(3, depth + pen.one(-1, 0, 0, 1)))
        x, y = (4 * numbers + 2 * depth) * step, (index + 0.8) * 1.2 * style.size
        text = pen.say("code-line")[: int((width - x - 8) / step)].strip()
        lines = [single(str(index + 1), style, tag, 2 * step, y, "right")] * numbers + [single(text, style, tag, x, y)]
        if pen.chance(comments) and width > 66 * step and lines[-1].x + lines[-1].width < 38 * step:
            lines.append(single(f"// {pen.say('topic')}"[:24].strip(), style, tag, 40 * step, y))
        block.lines += lines
        block.height = y + 0.4 * style.size
    return framed(block, width, 4, *pen.one((0xF2F2F2, None), (None, BLACK))) if pen.chance(0.5) else block


def footnotes(theme: Theme, width: float) -> Block:
    pen = theme.pen
    style, start = theme.body.scaled(pen.uniform(0.72, 0.9)), pen.length(1, 90)
    block, tab, form = (
        Block(0.5 * theme.em),
        pen.one(0, 1.2, 2.6) * style.size,
        pen.one(marked("^", "{}"), "{}", "({})"),
    )
    if pen.chance(0.85):
        block.rule(0, 0, min(width, pen.one(72, 144, 144, width)), 0)
    for index in range(pen.length(1, 5)):
        text = pen.one(pen.sentence(), pen.say("reference"), f"Ibid., p. {pen.randint(1, 300)}.")
        marker, tag = form.format(start + index), pen.tag("note")
        block.add(
            hanging(marker, text, style, width, tag, tab) if tab else typeset(f"{marker} {text}", style, width, tag)
        )
    return block
