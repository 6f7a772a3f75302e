"""Writing the PDF file, directly: a library's canvas would take longer than the layout."""

from functools import lru_cache
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

from training.pages.fonts import PICTORIAL, encode, font_name, font_object, measure
from training.pages.ink import BLACK, Block, Line, Run, Shape, Style

_KAPPA = 0.5523  # the handle of a Bézier quarter circle, in radii


class Producer(NamedTuple):
    """The habits of the program that is supposed to have written the file."""

    thin_rectangles: bool
    strings: str
    """What one operation draws: a "run", a "word", or a "row" of runs on one baseline."""


@lru_cache(maxsize=500)
def _rgb(colour: int) -> str:
    return " ".join(f"{part / 255:.3f}" for part in colour.to_bytes(3))


def _outline(shape: Shape, height: float, thin: bool) -> str:
    points = [(x + shape.x, height - y - shape.y) for x, y in shape.points]
    (x0, y0), (x1, y1) = points[0], points[-1]
    if thin:
        half = shape.weight / 2
        return f"{min(x0, x1) - half:.2f} {min(y0, y1) - half:.2f} " + (
            f"{abs(x1 - x0) + shape.weight:.2f} {abs(y1 - y0) + shape.weight:.2f} re"
        )
    if shape.kind == "rectangle":
        return f"{x0:.2f} {y0:.2f} {x1 - x0:.2f} {y1 - y0:.2f} re"
    if shape.kind == "image":
        return f"q {x1 - x0:.2f} 0 0 {y0 - y1:.2f} {x0:.2f} {y1:.2f} cm /Image Do Q"
    if shape.kind == "oval":
        x, y, a, b = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2, (y1 - y0) / 2
        return f"{x1:.2f} {y:.2f} m " + " ".join(
            f"{x + a * (c + _KAPPA * d):.2f} {y + b * (s + _KAPPA * t):.2f} "
            f"{x + a * (d + _KAPPA * c):.2f} {y + b * (t + _KAPPA * s):.2f} {x + a * d:.2f} {y + b * t:.2f} c"
            for (c, s), (d, t) in pairwise([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])
        )
    if shape.kind == "curve":
        return f"{x0:.2f} {y0:.2f} m " + " ".join(
            f"{(a + c) / 2:.2f} {b:.2f} {(a + c) / 2:.2f} {d:.2f} {c:.2f} {d:.2f} c"
            for (a, b), (c, d) in pairwise(points)
        )
    return f"{x0:.2f} {y0:.2f} m " + " ".join(f"{x:.2f} {y:.2f} l" for x, y in points[1:])


def _shape(shape: Shape, height: float, thin_rectangles: bool) -> str:
    thin = thin_rectangles and shape.kind == "rule"
    outline = _outline(shape, height, thin)
    fill, stroke = (shape.stroke, None) if thin else (shape.fill, shape.stroke)
    if stroke is None:
        return outline if fill is None else f"{_rgb(fill)} rg {outline} f"
    pen = f"{_rgb(stroke)} RG {shape.weight:.2f} w"
    return f"{pen} {outline} S" if fill is None else f"{pen} {_rgb(fill)} rg {outline} b"


def _string(text: str, style: Style) -> str:
    if not text.isascii() or style.family in PICTORIAL:
        return f"<{encode(text, font_name(style)).hex()}>"
    return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"


def _width(run: Run, spacing: float) -> float:
    return measure(run.text, run.style) + spacing * (run.text.count(" ") + run.text.count("\xa0"))


def _word_runs(line: Line) -> list[Run]:
    runs = []
    for offset, text, style in line.runs:
        for word in text.replace("\xa0", " ").split(" "):
            if word:
                runs.append(Run(offset, word, style))
            offset += measure(word + " ", style) + line.spacing
    return runs


def _text(lines: list[Line], height: float, strings: str) -> str:
    out = ["BT [ "]
    setting: tuple[Style, float] | None = None
    end = level = 0.0
    for line in lines:
        c, s = (cos(radians(line.angle)), sin(radians(line.angle))) if line.angle else (1, 0)
        turn = f"{c:.4f} {s:.4f} {-s:.4f} {c:.4f}" if line.angle else "1 0 0 1"
        joins = (line.typed or strings == "row") and not line.angle
        for run in _word_runs(line) if strings == "word" and not line.typed else line.runs:
            offset, text, style = run
            x, y = line.x + offset * c, height - line.y + offset * s + style.rise
            if joins and setting == (style, line.spacing) and abs(y - level) < 0.01 and x >= end:
                spaces = (x - end) / measure(" ", style)
                if line.typed and abs(spaces - round(spaces)) < 0.01:
                    out.append(_string(" " * round(spaces) + text, style))
                else:
                    out.append(f" {(end - x) * 1000 / style.size / style.stretch:.1f} {_string(text, style)}")
            else:
                out.append("] TJ\n")
                if setting != (style, line.spacing):
                    setting = style, line.spacing
                    out.append(f"/{font_name(style)} {style.size:.2f} Tf {style.stretch * 100:.0f} Tz ")
                    out.append(f"{line.spacing / style.stretch:.3f} Tw {_rgb(style.colour)} rg ")
                out.append(f"{turn} {x:.2f} {y:.2f} Tm [{_string(text, style)}")
            end, level = (x + _width(run, line.spacing), y) if joins else (0, -1)
    return "".join(out) + "] TJ ET"


def _underlines(lines: list[Line]) -> list[Shape]:
    block = Block()
    for line in lines:
        for run in line.runs:
            if run.style.underline and not line.angle:
                x, y = line.x + run.offset, line.y + 0.13 * line.size
                block.rule(x, y, x + _width(run, line.spacing), y, run.style.colour or BLACK, line.size / 18)
    return block.shapes


def render(page: Block, width: float, height: float, producer: Producer) -> bytes:
    shapes = [_shape(shape, height, producer.thin_rectangles) for shape in page.shapes + _underlines(page.lines)]
    content = "\n".join([*shapes, _text(page.lines, height, producer.strings)])
    fonts = " ".join(
        f"/{name} {font_object(name)}"
        for name in sorted(set(map(font_name, {run.style for line in page.lines for run in line.runs})))
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R"
        f"/Resources<</Font<<{fonts}>>/XObject<</Image 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Subtype/Image/Width 3/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8/Length 6>>\n"
        "stream\nzp~Xe`\nendstream",
    ]
    body, index = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    return f"{body}{index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()
