"""Text that lines up like a table and is none: contents, references, addresses, forms and signatures."""

from training.pages.ink import Block, Shape, stack
from training.pages.theme import Theme
from training.pages.typeset import baseline, hanging, leader, marked, single, typeset


def contents(theme: Theme, width: float, count: int = 0) -> Block:
    pen, em = theme.pen, theme.em
    word = pen.weighted({"": 70, "Table ": 16, "Figure ": 14})
    dot, numbered = pen.one(".", ".", ". ", ""), bool(word) or pen.chance(0.65)
    gap, step, strong = pen.one(0, 0.3, 0.7) * em, pen.one(0, 1, 2) * em, pen.chance(0.6)
    tab, leading = pen.uniform(2.2, 4) * em + 3 * em * bool(word), min(theme.leading, 1.5)
    block, page, numbers, depth = Block(), pen.length(1, 60), [0, 0, 0], -1
    for _ in range(count or pen.randint(4, 14)):
        depth = 0 if word else min(depth + 1, pen.one(0, 1, 1, 1, 2))
        numbers[depth:] = [numbers[depth] + 1] + [0] * (2 - depth)
        style, tag = theme.body._replace(bold=strong and not depth and not word), pen.tag("text")
        text, room = pen.say("title" if word else "heading"), width - depth * step - 3 * em
        if numbered:
            entry = hanging(word + ".".join(map(str, numbers[: depth + 1])), text, style, room, tag, tab, leading)
        else:
            entry = typeset(text, style, room, tag, leading, "left", -em)
        block.add(entry, depth * step, gap + 0.5 * em * style.bold)
        last, page = block.lines[-1], page + pen.length(0, 8)
        folio = single(str(page), style, tag, width, last.y, "right")
        block.lines += [*(leader(last.x + last.width, folio.x - 2, last.y, style, dot) if dot else []), folio]
    return block


def references(theme: Theme, width: float, count: int = 0) -> Block:
    pen = theme.pen
    style, form, start = theme.body.scaled(pen.one(1, 0.88)), pen.one("", "", "[{}]", "{}."), pen.length(1, 60)
    tab, blocks = pen.uniform(1.3, 3.4) * style.size, []
    for index in range(count or pen.randint(3, 9)):
        text, tag = pen.say("reference"), pen.tag("text")
        if form:
            blocks.append(hanging(form.format(start + index), text, style, width, tag, tab, 1.2, theme.align))
        else:
            blocks.append(typeset(text, style, width, tag, 1.2, theme.align, -tab))
    return stack(blocks, pen.one(0, 0.4, 1) * style.size)


def _abreast(theme: Theme, texts: list[str], width: float, role: str, aligns: list[str], scale: float = 1) -> Block:
    block, step = Block(), width / len(texts)
    for index, (text, align) in enumerate(zip(texts, aligns, strict=True)):
        part = typeset(text, theme.body.scaled(scale), step - theme.em, theme.pen.tag(role), 1.2, align)
        block.put(part, index * step + theme.em * (align == "right"))
    return block


def addresses(theme: Theme, width: float, role: str = "text") -> Block:
    pen, small = theme.pen, role == "furniture"
    count = max(1, min(pen.randint(2, 4) if small else pen.randint(1, 3), int(width / theme.em / 12)))
    texts = []
    for _ in range(count):
        lead = marked(pen.choice("b."), pen.say("Bill to:;Ship to:;{name};{name};{company};{company}"))
        extra = pen.sample(["job", "company", "Tel. {phone}", "email", "url", "country"], pen.randint(0, 2))
        texts.append("\n".join([lead, *map(pen.say, ["{@address}", *extra])]))
    aligns = pen.one(["left"] * count, ["left"] * count, ["centre"] * count, ["left"] * (count - 1) + ["right"])
    return _abreast(theme, texts, width, role, aligns, 0.7 if small else 1)


def signatures(theme: Theme, width: float) -> Block:
    pen = theme.pen
    count, align = max(1, min(pen.randint(1, 3), int(width / theme.em / 14))), pen.one("left", "centre")
    texts = [f"{pen.say('name')}\n{pen.say('job')}" for _ in range(count)]
    block = typeset(pen.one("Sincerely,", "Approved by:", "For the Commission"), theme.body, width, pen.tag("text"))
    block.height += 2.5 * theme.em
    for index in range(count * pen.chance(0.6)):
        block.rule(index * width / count, block.height - 2, (index + 0.8) * width / count, block.height - 2)
    return block.add(_abreast(theme, texts, width, "text", [align] * count))


def facts(theme: Theme, width: float) -> Block:
    """A few labelled values, as at the head of a letter or memo."""
    pen = theme.pen
    look, tab = pen.choice("b."), pen.one(0, pen.uniform(6.5, 9) * theme.em)
    columns, block = 1 + (width > 40 * theme.em and not tab and pen.chance(0.5)), Block()
    for column in range(columns):
        part, room = Block(), width / columns - theme.em
        for fact in pen.sample(pen.options("fact"), pen.randint(2, 4)):
            label, kind = fact.split("/")
            lead, value, tag = marked(look, label + ":"), pen.say(kind), pen.tag("text")
            if tab:
                part.add(hanging(lead, value, theme.body, room, tag, tab, 1.3))
            else:
                part.add(typeset(f"{lead} {value}", theme.body, room, tag, 1.3))
        block.put(part, column * width / columns)
    return block


def form(theme: Theme, width: float) -> Block:
    pen, em, style = theme.pen, theme.em, theme.body
    block, typed, boxed = Block(), pen.chance(0.3), pen.chance(0.25)
    for _ in range(pen.randint(2, 7)):
        row, y = Block(1.4 * em), baseline(style, 1.4)
        count, ticks = pen.randint(1, max(1, min(3, int(width / em / 15)))), pen.chance(0.25)
        if ticks:
            block.add(typeset(pen.say("question"), style, width, pen.tag("text")), gap=0.5 * em)
            count = max(1, min(4, int(width / em / 10)))
        for index in range(count):
            x, end = index * width / count, (index + 1) * width / count - em
            label = single(pen.say("answer") if ticks else pen.say("field") + ":", style, pen.tag("text"), x, y)
            start = x + label.width + 0.4 * em
            row.lines.append(label)
            if ticks:
                label.x += 1.4 * em
                row.rectangle((x, y - 0.8 * em, x + 0.8 * em, y), None, 0)
            elif start > end - 2 * em:
                continue
            elif typed:
                row.lines.append(single("_" * int((end - start) / em / 0.65), style, label.tag, start, y))
            elif boxed:
                row.rectangle((start, 0, end, 1.4 * em), None, 0)
            else:
                row.rule(start, y + 1, end, y + 1)
        block.add(row, gap=0.5 * em)
    return block


def letterhead(theme: Theme, width: float) -> Block:
    pen, em = theme.pen, theme.em
    align, logo = pen.one("left", "centre", "right"), pen.chance(0.6)
    style = theme.display.scaled(pen.uniform(1.2, 2))._replace(bold=True, colour=theme.accent)
    inner = width - 6 * em * logo
    block = typeset(pen.say("company"), style, inner, pen.tag("heading"), 1.2, align)
    lines = f"{pen.say('{@address}')}\n{pen.say('Tel: {phone} · {url};{email};{date}')}"
    block.add(typeset(lines, theme.body.scaled(0.85), inner, pen.tag("text"), 1.2, align))
    block = Block().put(block, 6 * em * logo)
    if logo:
        block.shapes.append(Shape("image", ((0, 0), (4.5 * em, 4 * em))))
    block.height += em
    if pen.chance(0.6):
        block.rule(0, block.height - 3, width, block.height - 3, theme.accent, pen.one(0.5, 2))
    return block


def index(theme: Theme, width: float, count: int) -> Block:
    pen, style, block = theme.pen, theme.body.scaled(0.9), Block()
    joint, letter = pen.one(", ", "\xa0 "), ""
    for term in sorted(pen.values("label", count + 15)):
        if term[0] != letter:
            letter = term[0]
            block.add(typeset(letter, style._replace(bold=True), width, pen.tag("heading")), gap=0.7 * theme.em)
        folios = ", ".join(map(str, sorted(pen.sample(range(1, 300), pen.length(1, 5)))))
        indent = theme.em * pen.chance(0.25)
        block.add(typeset(term + joint + folios, style, width - indent, pen.tag("text"), indent=-2 * theme.em), indent)
    return block


def cover(theme: Theme, width: float, room: float) -> Block:
    """A title with its authors abreast and an abstract."""
    pen, em = theme.pen, theme.em
    style, align = theme.display.scaled(pen.uniform(1.4, 2.6))._replace(bold=pen.chance(0.7)), pen.one("centre", "left")
    block = Block(room * pen.uniform(0.01, 0.2)).add(
        typeset(pen.say("title"), style, width, pen.tag("heading"), 1.2, align)
    )
    count = max(1, min(pen.randint(1, 4), int(width / em / 13)))
    for _ in range(pen.one(1, 1, 2)):
        authors = ["\n".join(map(pen.say, ["name", "company", "place", "email"])) for _ in range(count)]
        block.add(_abreast(theme, authors, width, "text", [align] * count, 0.9), gap=1.6 * em)
    abstract = f"{marked('b', 'Abstract.')} {pen.prose(pen.randint(3, 9))}"
    block.add(typeset(abstract, theme.body, width * 0.84, pen.tag("text"), 1.2, theme.align), width * 0.08, 2 * em)
    return block.cut(room)
