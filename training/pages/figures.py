"""Figures with their captions: charts, diagrams of boxes, and images."""

from training.pages.canvas import Canvas
from training.pages.captions import caption, notes
from training.pages.charts import chart
from training.pages.ink import BLACK, Block, Shape, framed, stack
from training.pages.theme import Theme, lightened


def _diagram(canvas: Canvas) -> None:
    """A flow chart or an organisation chart."""
    pen, em, block = canvas.pen, canvas.em, canvas.block
    levels = max(2, min(pen.randint(2, 6), int(block.height / em / 4.5)))
    most = max(1, min(pen.randint(2, 5), int(canvas.width / em / 9)))
    regular, arrows, kind = pen.chance(0.35), pen.chance(0.6), pen.one("label", "job", "long-label", "heading")
    step, shape = block.height / levels, pen.pick(rectangle=8, oval=1.5)
    tall, wide = min(step * pen.uniform(0.55, 0.75), 6 * em), canvas.width / most * pen.uniform(0.65, 0.88)
    fill = pen.one(None, lightened(canvas.colours[0], 0.6))
    above: list[float] = []
    for level in range(levels):
        count = most if regular else pen.randint(1, most) if level else 1
        xs, top = [canvas.width * (index + 0.5) / count for index in range(count)], level * step + 2
        for index, x in enumerate(xs):
            block.shapes.append(Shape(shape, ((x - wide / 2, top), (x + wide / 2, top + tall)), fill, BLACK, 0.75))
            half = wide * (0.4 if shape == "oval" else 0.46)
            canvas.wrapped(pen.say(kind), (x - half, top + 1, x + half, top + tall - 1))
            if above:
                source, middle = above[index * len(above) // count], top - (step - tall) / 2
                route = [(source, top - step + tall), (source, middle), (x, middle), (x, top)]
                block.shapes.append(Shape("path", route, None, BLACK))
                if arrows:
                    block.shapes.append(Shape("path", [(x - 2.5, top - 5), (x + 2.5, top - 5), (x, top)], BLACK))
                if arrows and pen.chance(0.2):
                    canvas.label(pen.one("Yes", "No"), x + 5, top - 0.7 * em, "left")
        above = xs


def _images(canvas: Canvas) -> None:
    pen, block = canvas.pen, canvas.block
    across, down = pen.one(1, 1, 1, 2, 3), 1 + (block.height > 170 and pen.chance(0.3))
    wide, tall = canvas.width / across, block.height / down
    for index in range(across * down):
        x, y, foot = index % across * wide, index // across * tall, 2.6 * canvas.em * (across * down > 1)
        block.shapes.append(Shape("image", ((x + 3, y), (x + wide - 3, y + tall - foot))))
        if foot:
            text = f"({'abcdef'[index]}) {pen.say('label')}"
            canvas.wrapped(text, (x + 3, y + tall - foot + 2, x + wide - 3, y + tall), share=0)
        for _ in range(0 if foot else pen.one(0, 0, 9)):
            canvas.label(pen.say("town"), pen.uniform(0, wide), pen.uniform(0, tall))


def figure(theme: Theme, width: float, room: float) -> Block:
    pen, em = theme.pen, theme.em
    housing = pen.pick(none=50, figure=33, all=17)
    pad = 0.6 * em * (housing == "all")
    inner = width - 2 * pad
    own = inner if inner < 270 else inner * pen.one(1, 1, pen.uniform(0.6, 1))
    title = caption(theme, pen.one("Figure", "Figure", "Figure", "Chart"), inner) if pen.chance(0.88) else Block()
    foot = notes(theme, inner, theme.body.scaled(0.85)) if pen.chance(0.4) else Block()
    height = min(max(110, own * pen.spread(0.4, 1.15)), room - title.height - foot.height - 2 * pad - 1.6 * em)
    if height < 85:
        return Block()
    canvas = Canvas(theme, own, height)
    if housing == "figure":
        canvas.block.rectangle((0, 0, own, height), pen.one(None, None, lightened(theme.tint, 0.5)), BLACK)
    pen.weighted({chart: 76, _diagram: 14, _images: 10})(canvas)
    if not canvas.drawn:
        return Block()
    drawing = Block().put(canvas.block, (inner - own) / 2)
    whole = stack([title, drawing, foot] if pen.chance(0.6) else [drawing, foot, title], pen.uniform(0.2, 0.8) * em)
    return framed(whole, width, pad, None, pen.one(BLACK, theme.accent)) if pad else whole
