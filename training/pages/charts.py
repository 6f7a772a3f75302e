"""Charts: their ticks, labels and legends line up as temptingly as any table."""

from math import cos, sin, tau

from training.pages.canvas import Canvas
from training.pages.ink import BLACK, Box, Shape


def _categories(canvas: Canvas, count: int) -> list[str]:
    pen = canvas.pen
    if pen.chance(0.55):
        return pen.series(count)
    return pen.values(pen.one("country", "label", "word", "acronym", "state"), count)


def _ticks(canvas: Canvas, length: float) -> tuple[list[str], float, str]:
    """The labels of a value axis, its top value, and the format of its values."""
    pen = canvas.pen
    step = pen.one(0.1, 0.5, 1, 2, 5, 10, 10, 20, 50, 100, 500, 2000, 25000)
    count = max(2, min(pen.randint(4, 10), int(length / canvas.em / 1.6)))
    suffix, prefix = "%" * (step <= 20 and pen.chance(0.4)), "$" * (step > 20 and pen.chance(0.3))
    labels = [f"{prefix}{index * step:,.{int(step < 1)}f}{suffix}" for index in range(count + 1)]
    return labels, step * count, f"{{:,.{int(step < 1 or (step < 50 and pen.chance(0.5)))}f}}{suffix}"


def _plot_area(canvas: Canvas, box: Box) -> None:
    pen, (x0, top, x1, bottom) = canvas.pen, box
    if pen.chance(0.4):
        canvas.block.rectangle(box, pen.one(None, None, 0xE6E6E6, 0xC0C0C0), BLACK)
    elif pen.chance(0.85):
        canvas.block.rule(x0, top, x0, bottom)
        canvas.block.rule(x0, bottom, x1, bottom)


def upright(canvas: Canvas, box: Box, series: int, kind: str) -> None:
    """Bars, stacked bars, lines, areas or scattered points."""
    pen, em, block = canvas.pen, canvas.em, canvas.block
    x0, top, x1, bottom = box
    names = _categories(canvas, max(2, min(pen.randint(3, 18), int((x1 - x0) / em / 2.6))))
    ticks, peak, form = _ticks(canvas, bottom - top - 4 * em)
    if pen.chance(0.45):
        canvas.label(pen.say("{short-head};{unit};{^topic}"), x0 + em / 2, (top + bottom) / 2, angle=90)
        x0 += 1.6 * em
    second = pen.chance(0.12)
    x0, x1, top = x0 + canvas.widest(ticks) + em / 2, x1 - (3.5 if second else 0.6) * em, top + em
    step, longest = (x1 - x0) / len(names), canvas.widest(names)
    angle = pen.one(0, 45, 90) if longest > step - 2 and longest < (bottom - top) / 2 else 0
    angle = 90 if not angle and step < 4 * em and step - 2 < longest < (bottom - top) / 2 else angle
    if pen.chance(0.3):
        canvas.label(pen.say("{^factor}"), (x0 + x1) / 2, bottom - em / 2)
        bottom -= 1.5 * em
    foot, bottom = (
        bottom,
        bottom - em * 0.6 - (longest + em / 2 if angle else em * (1.3 if longest < step - 2 else 3.5)),
    )
    if bottom - top < 3 * em or step < 2:
        canvas.drawn = False
        return
    _plot_area(canvas, (x0, top, x1, bottom))
    across, down, grey = pen.chance(0.6), pen.chance(0.2), pen.one(BLACK, 0x888888, 0xD0D0D0)
    for index, text in enumerate(ticks):
        y = bottom - (bottom - top) * index / (len(ticks) - 1)
        block.rule(x0 - 2.5, y, x1 if across else x0, y, grey)
        canvas.label(text, x0 - em / 2, y, "right")
        if second:
            canvas.label(str(index * 5), x1 + em / 2, y, "left")
    for index, name in enumerate(names):
        x = x0 + (index + 0.5) * step
        block.rule(x + step / 2, top if down else bottom, x + step / 2, bottom + 2.5, grey)
        if angle:
            canvas.label(name, x, bottom + em * 0.7, "right", angle)
        elif step > 4 * em:
            canvas.wrapped(name, (x - step / 2 + 1, bottom + em / 2, x + step / 2 - 1, foot), share=0)
        else:
            canvas.label(name, x, bottom + em)
    labelled, fat, height = pen.chance(0.45), step * pen.uniform(0.5, 0.85), bottom - top
    floors, full, dotted = [bottom] * len(names), pen.chance(0.5), pen.chance(0.5)
    for each in range(series):
        share, points, colour = pen.uniform(0.2, 0.8), [], canvas.colours[each]
        for index in range(len(names)):
            share = min(0.92, max(0.06, share + canvas.data.gauss(0, 0.14)))
            x, y = x0 + (index + 0.5) * step, bottom - share * height
            if kind == "bars":
                x += fat * ((each + 0.5) / series - 0.5)
                block.rectangle((x - fat / series / 2, y, x + fat / series / 2, bottom), colour, canvas.edge)
            elif kind == "stacked":
                y = top if full and each == series - 1 else floors[index] - share * height / series
                block.rectangle((x - fat / 2, y, x + fat / 2, floors[index]), colour, canvas.edge)
                floors[index], y = y, (y + floors[index]) / 2 + 0.7 * em
            elif kind == "scatter":
                x, y = pen.uniform(x0 + 3, x1 - 3), pen.uniform(top + em, bottom - 3)
            if kind == "scatter" or (kind == "lines" and dotted):
                canvas.dot(x, y, 2, each)
            points.append((x, y))
            if labelled:
                canvas.label(pen.say("acronym") if kind == "scatter" else form.format(share * peak), x, y - 0.7 * em)
        if kind == "lines":
            block.shapes.append(Shape(pen.one("path", "path", "curve"), points, None, colour, 1.4))
        elif kind == "areas":
            block.shapes.append(Shape("path", [(points[0][0], bottom), *points, (points[-1][0], bottom)], colour))


def sideways(canvas: Canvas, box: Box, series: int, kind: str) -> None:
    """Horizontal bars, side by side or stacked."""
    pen, em, block = canvas.pen, canvas.em, canvas.block
    x0, top, x1, bottom = box
    lanes = 1 if kind == "stacked" else series
    count = max(2, min(22, int((bottom - top - 2 * em) / em / lanes / pen.uniform(1.25, 3))))
    names = pen.values("long-label", count) if pen.chance(0.3) else _categories(canvas, count)
    start, x1, bottom = x0 + min(canvas.widest(names) + em, (x1 - x0) * 0.45), x1 - 2 * em, bottom - 1.7 * em
    ticks, peak, form = _ticks(canvas, (x1 - start) / 2.6)
    _plot_area(canvas, (start, top, x1, bottom))
    axis, gridded, align = pen.chance(0.75), pen.chance(0.5), pen.one("right", "right", "left")
    for index, text in enumerate(ticks * axis):
        x = start + (x1 - start) * index / (len(ticks) - 1)
        block.rule(x, top if gridded else bottom, x, bottom + 2.5, 0x999999)
        canvas.label(text, x, bottom + em)
    step, labelled, full = (bottom - top) / len(names), not axis or pen.chance(0.6), pen.chance(0.6)
    fat, aligned = step * pen.uniform(0.55, 0.85) / lanes, pen.chance(0.12)
    for index, name in enumerate(names):
        y, x = top + (index + 0.5) * step, start
        canvas.wrapped(name, (x0, y - step / 2, start - em / 2, y + step / 2), align)
        shares = [canvas.data.uniform(0.08, 0.88) for _ in range(series)]
        for each, share in enumerate(shares):
            if kind == "stacked":
                share /= sum(shares) if full and series > 1 else series
                end, middle = x + share * (x1 - start), y
            else:
                x, end, middle = start, start + share * (x1 - start), y + (each + 0.5 - lanes / 2) * fat
            block.rectangle((x, middle - fat / 2, end, middle + fat / 2), canvas.colours[each], canvas.edge)
            if labelled and kind == "stacked":
                canvas.label(form.format(share * peak), (x + end) / 2, middle)
            elif labelled:
                canvas.label(form.format(share * peak), x1 - em if aligned else end + 3, middle, "left")
            x = end


def pie(canvas: Canvas, box: Box, series: int, kind: str) -> None:
    pen, em = canvas.pen, canvas.em
    x0, top, x1, bottom = box
    x, y, radius = (x0 + x1) / 2, (top + bottom) / 2, max(8, min(x1 - x0 - 6 * em, bottom - top - 4 * em) / 2)
    shares = [canvas.data.uniform(0.2, 1) ** 2 for _ in range(series if series > 2 else pen.randint(3, 7))]
    angle, squash, named, inside = pen.random() * tau, pen.one(1, 1, 0.55), pen.chance(0.6), pen.chance(0.4)
    for index, share in enumerate(shares):
        sweep = tau * share / sum(shares)
        turns = [angle + sweep * part / 10 for part in range(11)]
        points = [(x, y), *((x + radius * cos(turn), y + radius * squash * sin(turn)) for turn in turns)]
        canvas.block.shapes.append(Shape("path", points, canvas.colours[index], canvas.edge))
        middle, value, reach = angle + sweep / 2, f"{sweep / tau:.0%}", radius * 0.65 if inside else radius + em
        at, level = x + reach * cos(middle), y + reach * squash * sin(middle)
        align = "centre" if inside else "left" if cos(middle) > 0 else "right"
        if named and not inside:
            canvas.label(pen.say("label"), at, level - 1.15 * em, align)
        canvas.label(value, at, level, align)
        angle += sweep


def chart(canvas: Canvas) -> None:
    pen, em = canvas.pen, canvas.em
    x0, top, x1, bottom = 4.0, 4.0, canvas.width - 4, canvas.block.height - 4
    draw, kind = pen.weighted(
        {
            (upright, "bars"): 22,
            (upright, "stacked"): 12,
            (upright, "lines"): 20,
            (upright, "areas"): 3,
            (upright, "scatter"): 6,
            (sideways, "bars"): 16,
            (sideways, "stacked"): 10,
            (pie, ""): 11,
        }
    )
    series = pen.length(1, 3) if kind == "bars" else pen.randint(1, 6)
    if pen.chance(0.25):
        canvas.wrapped(pen.say("title"), (x0, top, x1, top + 2.4 * em))
        top += 2.6 * em
    if series > 1 and pen.chance(0.85):
        names = pen.values(pen.one("label", "word", "country", "year", "short-head"), series)
        need = canvas.widest(names) + 2.5 * em
        if need < (x1 - x0) / 3 and series * 1.4 * em < bottom - top and pen.chance(0.4):
            canvas.legend(names, (x1 - need, (top + bottom - series * 1.4 * em) / 2, x1, bottom), 1)
            x1 -= need + em
        else:
            columns = max(1, min(pen.one(2, 3, 6), series, int((x1 - x0) / need)))
            tall, above = -(-series // columns) * 1.4 * em + em / 2, pen.chance(0.25)
            canvas.legend(names, (x0, top if above else bottom - tall + em / 2, x1, bottom), columns)
            top, bottom = (top + tall, bottom) if above else (top, bottom - tall)
    across = max(1, min(pen.one(1, 1, 1, 1, 2, 3), int((x1 - x0) / 135)))
    down = max(1, min(pen.one(1, 1, 2, 3), int((bottom - top) / 110)))
    wide, tall, state = (x1 - x0) / across, (bottom - top) / down, pen.getstate()
    titles = pen.values("label", across * down)
    canvas.drawn = tall > 6 * em
    for index in range(across * down * canvas.drawn):
        x, y = x0 + index % across * wide, top + index // across * tall
        if across * down > 1:
            canvas.label(titles[index], x + wide / 2, y + em / 2)
            # Small multiples share their axes, so that their labels line up.
            pen.setstate(state)
        draw(canvas, (x, y + 1.3 * em * (across * down > 1), x + wide - 3, y + tall), series, kind)
