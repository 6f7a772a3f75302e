"""How each run of text looks."""

import ctypes
import re
from functools import lru_cache
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read import native
from suchlike.read.page import Style

_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18  # ISO 32000-1, table 123
_NAME_BYTES = 256  # twice the longest name that ISO 32000-1, annex C allows

_TAGS = re.compile(r"^(?:[A-Z]{6}\+|\*)+|-\d{3,}$| ")  # tags that writers add to a font's name, and spaces
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|[-,]Bd|-Medi(?:Ital)?$|[-,]W[6-9]|^(?:CM|SF)(?:SS)?BX|^CMB\d")
_ITALIC = re.compile(r"(?i:ital|oblique|kursiv|slant)|It(?:MT)?$|^(?:CM|SF)(?:BX)?(?:TI|SL|MI)\d")
_VARIANT = re.compile(
    r"(?:[-, _]*(?:(?:[Ss]emi|[Dd]emi|[Ee]xtra|[Uu]ltra)?(?:[Bb]old|Light)|BOLD|Black|Heavy|Demi|Medium|Regular"
    r"|[Ii]talic|ITALIC|Oblique|PS|MT)|[-,](?:Roman|Book|Regu|Medi|Bd|It|W\d)+|Ital|It)+$"
)


def run_styles(
    handles: native.Handles, fonts: Ints, sizes: Floats, overprinted: Flags
) -> tuple[Floats, Ints, list[Style]]:
    """Each text object's opacity and the index of its style, and the styles."""
    count = len(handles)
    red, green, blue, alpha = native.outputs("FPDFPageObj_GetFillColor", count, handles, dtype=np.uint32, each=4)
    mode = native.integers("FPDFTextObj_GetTextRenderMode", count, handles)
    thickened = overprinted | (mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
    colours = red << 16 | green << 8 | blue
    looks = list(zip(fonts.tolist(), sizes.round(1).tolist(), thickened.tolist(), colours.tolist(), strict=True))

    styles: dict[Style, int] = {}
    index = dict.fromkeys(looks, 0)
    faces = {font: _face(font) for font in {look[0] for look in index}}
    for look in index:
        font, size, thick, colour = look
        family, bold, italic = faces[font]
        index[look] = styles.setdefault(Style(family, size, bold or thick, italic, colour), len(styles))
    opacity = alpha / 255
    if np.count_nonzero(mode):
        opacity[(mode == raw.FPDF_TEXTRENDERMODE_STROKE) | (mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE)] = 1
        opacity[mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE] = 0
    return opacity, np.fromiter(map(index.__getitem__, looks), np.intp, count), list(styles)


def base_name(font: Any) -> bytes:
    name = ctypes.create_string_buffer(_NAME_BYTES)
    raw.FPDFFont_GetBaseFontName(font, name, _NAME_BYTES)
    return name.value


def _face(address: int) -> tuple[str, bool, bool]:
    font = ctypes.cast(address, raw.FPDF_FONT)
    return _described(base_name(font), max(raw.FPDFFont_GetFlags(font), 0))


@lru_cache(maxsize=1024)
def _described(full_name: bytes, flags: int) -> tuple[str, bool, bool]:
    """Family, bold and italic. PDFium's weight is left aside: it comes from StemV, which writers make up."""
    name = _TAGS.sub("", full_name.decode(errors="backslashreplace"))
    bold = bool(flags & _FORCE_BOLD_FLAG or _BOLD.search(name))
    italic = bool(flags & _ITALIC_FLAG or _ITALIC.search(name))
    return _VARIANT.sub("", name) or name, bold, italic
