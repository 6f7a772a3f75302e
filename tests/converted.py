"""Prose to print, and ways to look at what became of it."""

import textwrap
from typing import Any

from selectolax.lexbor import LexborHTMLParser

import suchlike
from tests.pdfs import Drawing, make_pdf, text

BOLD, ITALIC = "Helvetica-Bold", "Helvetica-Oblique"
PROSE = (
    "The survey of northern harbours found that most vessels arrive before dawn, and that the crews who unload them "
    "rarely rest until the last crate is weighed and the buyers from the inland towns have made their offers for it."
)
OTHER = (
    "Storms close the outer channel on about forty days of the year, when the pilots wait in the old customs house "
    "and the smaller boats shelter behind the long wall that was built for them after the flood took the first one."
)


def lines(x: float, y: float, rows: list[str], **look: Any) -> list[Drawing]:
    return [text(x, y + 12 * at, row, **look) for at, row in enumerate(rows)]


def paragraph(y: float, prose: str = PROSE, *, x: float = 72, characters: int = 95) -> list[Drawing]:
    return lines(x, y, textwrap.wrap(prose, characters))


def converted(*pages: list[Drawing], figures: bool = False) -> suchlike.Conversion:
    return suchlike.convert(make_pdf(*pages), figures=figures)


def texts(conversion: suchlike.Conversion) -> list[str]:
    return [element.text for element in conversion.elements]


def headings(conversion: suchlike.Conversion) -> list[tuple[int, str]]:
    return [(element.level, element.text) for element in conversion.elements if element.type == "heading"]


def selected(html: str, selector: str) -> list[str]:
    return [" ".join(node.text().split()) for node in LexborHTMLParser(html).css(selector)]
