"""Fonts and PDF output: the one module that meets reportlab."""

from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from training.reports.ink import Block, Shape, Style, Text

FACES = {
    "helvetica": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "times": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "courier": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
    "vera": ("Vera", "VeraBd", "VeraIt", "VeraBI"),
    "ja_JP": ("HeiseiMin-W3", "HeiseiKakuGo-W5") * 2,
    "zh_CN": ("STSong-Light",) * 4,
}


@cache
def _font(family: str, bold: bool, italic: bool) -> str:
    name = FACES[family][bold + 2 * italic]
    if family == "vera":
        pdfmetrics.registerFont(TTFont(name, f"{name}.ttf"))
    elif family in ("ja_JP", "zh_CN"):
        pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


@lru_cache(maxsize=100_000)
def _ems(text: str, font: str) -> float:
    return float(pdfmetrics.stringWidth(text, font, 1))


def measure(text: str, style: Style) -> float:
    return _ems(text, _font(style.family, style.bold, style.italic)) * style.size


def _draw_shape(canvas: Canvas, shape: Shape, height: float, weight: float, thin_rectangles: bool) -> None:
    x, y = shape.x, height - shape.y
    if (shape.width and shape.height) or thin_rectangles:
        canvas.setFillColor(shape.colour)
        canvas.rect(x, y, shape.width or weight, -(shape.height or weight), stroke=0, fill=1)
    else:
        canvas.line(x, y, x + shape.width, y - shape.height)


def _draw_texts(canvas: Canvas, texts: Iterable[Text], height: float) -> None:
    style = None
    for text in texts:
        if text.style != style:
            style = text.style
            canvas.setFont(_font(style.family, style.bold, style.italic), style.size)
            canvas.setFillColor(style.colour)
        canvas.drawString(round(text.x, 2), round(height - text.y + text.style.rise, 2), text.text)


def render(
    pages: Iterable[Block], size: tuple[float, float], *, scale: float, weight: float, thin_rectangles: bool
) -> bytes:
    """The PDF file. Rules are `weight` points thick, and either stroked or filled as thin rectangles."""
    width, height = size
    output = BytesIO()
    paper = max(scale, 1)
    canvas = Canvas(output, pagesize=(width * paper, height * paper), invariant=True, pageCompression=0)
    for page in pages:
        canvas.translate(0, height * (paper - scale))
        canvas.scale(scale, scale)
        canvas.setLineWidth(weight)
        for shape in sorted(dict.fromkeys(page.shapes), key=lambda shape: not (shape.width and shape.height)):
            _draw_shape(canvas, shape, height, weight, thin_rectangles)
        _draw_texts(canvas, page.texts, height)
        canvas.showPage()
    canvas.save()
    return output.getvalue()
