"""Small PDFs for tests. Places are points from the top left, and `y` is a baseline."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, Literal

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792

Drawing = Callable[[Canvas], object]


def make_pdf(*pages: list[Drawing], **options: Any) -> bytes:
    """A PDF with a page for each list of drawings. Options go to reportlab's canvas."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for drawings in pages:
        for draw in drawings:
            canvas.saveState()
            draw(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def width(string: str, font: str = "Helvetica", size: float = 10) -> float:
    return stringWidth(string, font, size)


def text(
    x: float,
    y: float,
    string: str,
    *,
    font: str = "Helvetica",
    size: float = 10,
    colour: int = 0,
    angle: float = 0,
    spacing: float = 0,
    mode: Literal[0, 1, 2, 3] = 0,
) -> Drawing:
    """One run of text, turned anticlockwise by `angle` degrees."""

    def draw(canvas: Canvas) -> None:
        canvas.translate(x, HEIGHT - y)
        canvas.rotate(angle)
        canvas.setFont(font, size)
        canvas.setFillColor(f"#{colour:06x}")
        canvas.drawString(0, 0, string, mode=mode, charSpace=spacing)

    return draw


def pieces(x: float, y: float, strings: list[str], *, spacing: float = 0, **look: Any) -> list[Drawing]:
    """A run for each string, each starting where the last one ended."""
    drawings = []
    for string in strings:
        drawings.append(text(x, y, string, **look))
        x += width(string, look.get("font", "Helvetica"), look.get("size", 10)) + spacing
    return drawings


def line(x0: float, y0: float, x1: float, y1: float) -> Drawing:
    return lambda canvas: canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)


def raw_pdf(
    content: str, *, page: str = "", font: str = "", stream: str = "", catalog: str = "", more: Sequence[str] = ()
) -> bytes:
    """One page from its content stream, for what reportlab will not write.

    `page`, `font` and `catalog` add entries to those dictionaries; the font is /F, and `stream` is object 5.
    The page is object 3, and `more` are the objects from 6 on.
    """
    font = font if "/Subtype" in font else f"/Subtype/Type1/BaseFont/Helvetica{font}"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 {WIDTH} {HEIGHT}]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Type/Font{font}>>>>>>{page}>>",
        *(f"<</Length {len(data)}>>stream\n{data}\nendstream" for data in (content, stream)),
        *more,
    ]
    body, table = "%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    trailer = f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("latin-1")


def mapped_pdf(content: str, meanings: dict[str, str]) -> bytes:
    """As `raw_pdf`, with a font that gives some of its glyphs other Unicode meanings."""
    pairs = " ".join(f"<{ord(glyph):02x}> <{meaning.encode('utf-16-be').hex()}>" for glyph, meaning in meanings.items())
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(meanings)} beginbfchar {pairs} endbfchar"
    return raw_pdf(content, font="/ToUnicode 5 0 R", stream=f"{cmap} endcmap")
