"""What a document repeats on every page: running heads and feet, and borders."""

from training.pages.ink import BLACK, WHITE, Block, Box, Shape
from training.pages.matter import addresses
from training.pages.theme import Theme
from training.pages.typeset import single, typeset


def _running(theme: Theme, width: float, head: bool) -> Block:
    pen = theme.pen
    trim = pen.pick(none=55, rule=34, band=7, boxes=3)
    style = theme.display.scaled(pen.uniform(0.72, 1))._replace(bold=pen.chance(0.2), italic=pen.chance(0.2))
    style = style._replace(colour=WHITE if trim == "band" else pen.one(BLACK, BLACK, 0x666666, theme.accent))
    aligns = pen.one(["left"], ["centre"], ["centre"], ["right"], *[["left", "right"]] * 3, ["left", "centre", "right"])
    folio = pen.randrange(len(aligns)) if pen.chance(0.3 if head else 0.9) else -1
    block, step, tall = Block(), width / len(aligns), pen.chance(0.2)
    for index, align in enumerate(aligns):
        text = pen.say("folio") if index == folio else "\n".join(pen.say("running") for _ in range(1 + tall))
        block.put(typeset(text, style, step - 8, pen.tag("furniture"), 1.2, align), index * step + 4)
    if trim == "rule":
        y = block.height + 2 if head else -3
        block.rule(0, y, width, y, pen.one(BLACK, theme.accent), pen.one(0.4, 0.75, 2))
    elif trim == "band":
        block.rectangle((0, -3, width, block.height + 3), theme.accent)
    elif trim == "boxes":
        for index in range(len(aligns)):
            block.rectangle((index * step, -2, (index + 1) * step, block.height + 2), None, BLACK)
    return block


def furnish(theme: Theme) -> tuple[Block, Box]:
    """The furniture, and the area that it leaves."""
    pen, (width, height) = theme.pen, theme.paper
    margin = pen.uniform(30, 66 if theme.columns > 1 else 100) * min(width / 600, 1)
    shift = pen.one(0, 0, pen.uniform(-12, 12))
    x0, x1, top, bottom = margin + shift, width - margin + shift, pen.uniform(34, 80), height - pen.uniform(38, 80)
    page = Block()
    if pen.chance(0.55):
        head, y = _running(theme, x1 - x0, True), pen.uniform(20, 44)
        page.put(head, x0, y)
        top = max(top, y + head.height + pen.uniform(9, 28))
    if pen.chance(0.8):
        foot = addresses(theme, x1 - x0, "furniture") if pen.chance(0.04) else _running(theme, x1 - x0, False)
        y = height - foot.height - pen.uniform(20, 48)
        page.put(foot, x0, y)
        bottom = min(bottom, y - pen.uniform(16, 30))
    if x0 > 48 and pen.chance(0.02):
        pitch = theme.em * pen.one(theme.leading, 2)
        for index in range(int((bottom - top) / pitch)):
            y = top + theme.em + index * pitch
            page.lines.append(
                single(str(index + 1), theme.body.scaled(0.85), pen.tag("furniture"), x0 - 14, y, "right")
            )
    elif x0 > 48 and pen.chance(0.03):
        page.lines.append(single(pen.say("running"), theme.display, pen.tag("furniture"), 32, height * 0.8))
        page.lines[-1].angle = 90
    if pen.chance(0.05):
        page.rectangle((13, 13, width - 13, height - 13), None, pen.one(BLACK, theme.accent), pen.one(0.5, 1.5))
    elif pen.chance(0.04):
        page.shapes.append(Shape(pen.one("image", "rectangle"), ((0, 0), pen.one((width, 15), (14, height)))))
        page.shapes[-1].fill = theme.accent if page.shapes[-1].kind == "rectangle" else None
    return page, (x0, top, x1, bottom)
