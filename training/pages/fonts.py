"""The standard fonts: their names, encodings and widths."""

from functools import cache, lru_cache

from reportlab.pdfbase import pdfmetrics

from training.pages.ink import Style
from training.reports.pdf import FACES

PICTORIAL = ("Symbol", "ZapfDingbats")


def font_name(style: Style) -> str:
    return style.family if style.family in PICTORIAL else FACES[style.family][style.bold + 2 * style.italic]


@cache
def _widths(font: str) -> list[int]:
    return list(pdfmetrics.getFont(font).widths)


@cache
def font_object(font: str) -> str:
    """Its dictionary. The widths are spelled out, as a viewer's stand-in font may lack the euro sign."""
    encoding = "" if font in PICTORIAL else "/Encoding/WinAnsiEncoding"
    widths = " ".join(map(str, _widths(font)[32:]))
    return f"<</Type/Font/Subtype/Type1/BaseFont/{font}{encoding}/FirstChar 32/LastChar 255/Widths[{widths}]>>"


def encode(text: str, font: str) -> bytes:
    if font in PICTORIAL:
        _widths(font)  # loading the font registers its codec
        return text.encode(font.lower())
    return text.encode() if text.isascii() else text.replace("\xa0", " ").encode("cp1252")


@lru_cache(maxsize=200_000)
def _ems(text: str, font: str) -> float:
    return sum(map(_widths(font).__getitem__, encode(text, font))) / 1000


def measure(text: str, style: Style) -> float:
    return _ems(text, font_name(style)) * style.size * style.stretch
