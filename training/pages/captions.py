"""The titles above tables and figures, and the notes under them."""

from training.pages.ink import BLACK, Block, Style, stack
from training.pages.theme import Theme
from training.pages.typeset import hanging, marked, typeset


def caption(theme: Theme, word: str, width: float, colour: int | None = None) -> Block:
    pen = theme.pen
    style = theme.display.scaled(1 if theme.typewritten else pen.one(1, 1, 0.9, 0.82, 1.1))
    colour = colour or (theme.accent if pen.chance(0.2) else BLACK)
    style = style._replace(bold=pen.chance(0.62), italic=pen.chance(0.13), colour=colour)
    word = pen.weighted({word: 80, word.upper(): 10, "Exhibit": 5, word[:3] + ".": 2, f"Appendix {word}": 3})
    label = f"{word} {pen.say('{1-9};{1-30};{1-9}.{1-12};{A}-{1-9};{1-9}-{1-9};{A}{1-9};II')}"
    title, tag, align = pen.say("title"), pen.tag("caption"), pen.pick(left=62, centre=38)
    title = title.upper() if title.isascii() and pen.chance(0.08) else title.title() if pen.chance(0.2) else title
    form, stop = pen.pick(inline=50, tab=15, above=15, unnumbered=20), pen.one(".", ".", ":", ":", "", " –")
    if form == "tab":
        block = hanging(label + stop.strip(" –"), title, style, width, tag, pen.uniform(4, 7.5) * style.size)
    else:
        texts = {"inline": f"{marked(pen.choice('b.'), label + stop)} {title}", "above": f"{label}\n{title}"}
        block = typeset(texts.get(form, title), style, width, tag, pen.uniform(1.1, 1.3), align)
    if pen.chance(0.2):
        plain = style._replace(bold=False).scaled(pen.one(1, 0.85))
        block.add(typeset(pen.say("units"), plain, width, pen.tag("caption"), 1.3, pen.one(align, align, "right")))
    return block


def notes(theme: Theme, width: float, style: Style) -> Block:
    pen = theme.pen
    style = style._replace(italic=pen.chance(0.15)).scaled(max(pen.one(1, 0.9, 0.8), 5.5 / style.size))
    leading, tab = pen.uniform(1.08, 1.3), pen.uniform(0.8, 3) * style.size
    blocks = []
    if pen.chance(0.3):
        raised, tabbed, form = pen.chance(0.5), pen.chance(0.5), pen.one("{}", "({})", "{}.", "{}/")
        for mark in pen.one("123456", "abcdef", "*†‡§¶#")[: pen.length(1, 6)]:
            marker = marked("^", mark) if raised else form.format(mark) if mark.isalnum() else mark
            text, tag = pen.sentence() if pen.chance(0.6) else pen.clause(2, 7) + ".", pen.tag("note")
            if tabbed:
                blocks.append(hanging(marker, text, style, width, tag, tab, leading))
            else:
                blocks.append(typeset(f"{marker} {text}", style, width, tag, leading))
    if pen.chance(0.1):
        equals = pen.one("", "", "= ", "– ")
        blocks += [
            hanging(key, equals + pen.say("label"), style, width, pen.tag("note"), 3 * style.size + tab, leading)
            for key in pen.values("acronym", pen.randint(2, 6))
        ]
    texts = [pen.say("aside") for _ in range(pen.one(0, 0, 1, 1, 2))]
    texts += [pen.say("source")] * (not (texts or blocks) or pen.chance(0.6))
    tabbed, align = pen.chance(0.15), pen.pick(left=85, justify=9, centre=3, right=3)
    for text in texts:
        lead, _, rest = text.partition(": ")
        if rest and tabbed:
            blocks.append(hanging(lead + ":", rest, style, width, pen.tag("note"), 4 * style.size + tab, leading))
        else:
            text = f"{marked(pen.choice('bi...'), lead + ':')} {rest}" if rest else text
            blocks.append(typeset(text, style, width, pen.tag("note"), leading, align))
    return stack(blocks, pen.one(0, 0, 0.3) * style.size)
