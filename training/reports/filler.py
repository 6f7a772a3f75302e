"""Running text that holds no records."""

from dataclasses import replace

from training.reports import untidy
from training.reports.ink import Block, stack
from training.reports.theme import Draft
from training.reports.typeset import Setting, Span


def text_setting(draft: Draft) -> Setting:
    """How the document sets its paragraphs, typed or not."""
    dice, theme = draft.dice, draft.theme
    align = "justify" if not theme.printer and dice.trait("justified", 0.35) else "left"
    parting = 1 if theme.printer else dice.one("parting", [0.4, 0.6, 1])
    return Setting(align, hyphenate=dice.trait("hyphenated", 0.25), parting=parting)


def paragraphs(draft: Draft, width: float, count: int, x: float = 0) -> list[Block]:
    theme, rng, setting = draft.theme, draft.rng, text_setting(draft)
    blocks = []
    for _ in range(count):
        spans = [Span(draft.words.prose(rng, 1, 7), theme.body)]
        if not theme.plain and rng.random() < 0.25:
            spans = untidy.emphasise(draft, spans[0])
        text = stack([theme.set(spans, width - x, setting), theme.gap(setting.parting)])
        blocks.append(Block(splits=True).put(text, x))
    return blocks


def caption(draft: Draft, text: str, width: float, look: str = "bold") -> Block:
    theme = draft.theme
    return replace(stack([theme.gap(0.5), theme.write(text, width, look), theme.gap(0.4)]), keeps=True)


def code(draft: Draft, width: float, x: float) -> Block:
    """A few lines of a program, some of them in two columns."""
    theme, rng, words = draft.theme, draft.rng, draft.words
    block = Block(splits=True)
    for _ in range(rng.randint(1, 6)):
        a, b, c = (words.phrase(rng, 1, 1) for _ in range(3))
        text = rng.choice(
            [f"{a}({b}, {c} = 1)", f"{a} <- {b}({c})", f"{a} = {b},", f"## {a} {b} {c}", f"{a}    # {b} {c}"]
        )
        indent = x + rng.choice([0, 0, 1.2]) * theme.em
        block.put(theme.write(text, width - indent, "mono"), indent, block.height)
    block.height += theme.lines(0.6)
    return block


def sections(draft: Draft, width: float, count: int) -> list[Block]:
    """Titled stretches of prose and bullets."""
    rng, words, theme = draft.rng, draft.words, draft.theme
    blocks = []
    for _ in range(count):
        look = draft.dice.one("section look", ["bold", "bold large", "bold accent"])
        blocks += [caption(draft, words.title(rng, 1, 4), width, look), *paragraphs(draft, width, rng.randint(1, 3))]
        for _ in range(rng.choice([0, 0, 2, 4])):
            bullet = theme.write("-" if words.cjk or theme.printer else "•", width)
            blocks.append(bullet.put(theme.write(words.sentence(rng), width - 2 * theme.em), 1.5 * theme.em))
        blocks.append(theme.gap(0.6))
    return blocks


def aside(draft: Draft, width: float, height: float) -> Block:
    """A column of prose or of a chart's labels, on baselines of its own."""
    rng, words = draft.rng, draft.words
    body = draft.theme.body._replace(size=round(draft.theme.em * draft.dice.one("aside size", [0.85, 1, 1, 1.1]), 1))
    theme = replace(draft.theme, body=body, leading=draft.dice.between("aside leading", 1.1, 1.5))
    own, charted, block = replace(draft, theme=theme), draft.dice.trait("chart_labels", 0.4), Block()
    while True:
        if charted and rng.random() < 0.9:
            label = rng.choice([words.title(rng, 1, 2), f"{rng.randint(0, 99)}%", str(rng.randint(1, 40) * 50)])
            x = width * rng.choice([0, 0, rng.uniform(0, 0.4)])
            piece = Block().put(theme.write(label, width - x), x, theme.lines(rng.uniform(0, 1.5)))
        else:
            piece = stack(sections(own, width, 1)[rng.randint(0, 1) : 2])
        if block.height + piece.height > height:
            return block
        block.put(piece, y=block.height)
