"""Characters whose font does not say what they are. PDFium gives their codes, which read as gibberish."""

import ctypes
import re
from io import BytesIO
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from suchlike.read import native
from suchlike.read.codes import UNKNOWN
from suchlike.read.copies import copied
from suchlike.read.styles import base_name

_UNKNOWN = chr(UNKNOWN)
_CONTROLS = 0.05  # share of a font's codes: more lie below the space only if they count its glyphs
_ORDINARY = 0.5  # share of text that is small letters, digits and spaces

# As PDFium writes a file: every object by itself, unencrypted, and without spaces between names.
_OBJECT = re.compile(rb"\n(\d+) 0 obj\s+(<<.*?>>|\[.*?\])\s*(?:endobj|stream)", re.DOTALL)
_NAME = rb"/([^\s/<>\[\]()]*)"


def meanings(document: Any, number: int, textpage: Any, described: dict[bytes, bytes]) -> dict[int, str]:
    """What each such character of a page stands for, by PDFium's index, as far as its font tells.

    `described` holds the dictionaries of the fonts met so far, and gains this page's if one is new.
    """
    count, page = raw.FPDFText_CountChars(textpage), native.same(textpage)
    index = np.flatnonzero(native.integers("FPDFText_HasUnicodeMapError", count, page, range(count)) == 1)
    codes = native.integers("FPDFText_GetUnicode", len(index), page, index.tolist())
    owners = native.handles("FPDFText_GetTextObject", page, index.tolist())
    fonts = native.addresses("FPDFTextObj_GetFont", len(index), owners)
    found: dict[int, str] = {}
    for font in set(fonts.tolist()):
        used, handle = codes[fonts == font].tolist(), ctypes.cast(font, raw.FPDF_FONT)
        if (name := base_name(handle)) and name not in described:
            described |= {name: b""} | _descriptions(document, number)
        known = _known(handle, name, described.get(name, b""), used)
        found.update(zip(index[fonts == font].tolist(), (known.get(code) or _UNKNOWN for code in used), strict=True))
    return found


def _descriptions(document: Any, number: int) -> dict[bytes, bytes]:
    """The dictionaries of each font on a page, by its name. PDFium shows them only by writing them out."""
    file = BytesIO()
    with copied(document, number) as copy:
        copy.save(file)
    objects: dict[bytes, bytes] = dict(_OBJECT.findall(file.getvalue()))
    described: dict[bytes, bytes] = {}
    for source in objects.values():
        for part in re.split(rb"(?=/BaseFont/)", source)[1:]:
            name = re.findall(rb"/BaseFont" + _NAME, part)[0]
            for key in b"Encoding", b"Differences":
                part += b"".join(b"/" + key + objects.get(each, b"") for each in re.findall(key + rb" (\d+) 0 R", part))
            described[name] = described.get(name, b"") + part
    return described


def _known(font: Any, name: bytes, description: bytes, used: list[int]) -> dict[int, str]:
    if b"/CIDFontType" in description or b"/Type0" in description:
        return {} if re.search(rb"/CIDToGIDMap \d", description) else _by_glyph(font)
    named = _by_name(description)
    rest = [code for code in used if code not in named]
    ordinary = sum(chr(code).islower() or chr(code) in " 0123456789" for code in rest if code < 0x7F)
    # TeX's bitmap fonts, which have no name, keep letters at their usual codes.
    if sum(code < 0x20 for code in rest) <= _CONTROLS * len(rest) and (not name or ordinary >= _ORDINARY * len(rest)):
        return {code: bytes([code]).decode("cp1252", "replace") for code in range(0x20, 0x100)} | named
    return named


def _by_name(description: bytes) -> dict[int, str]:
    """From glyph names such as `f_i`, which PDFium cannot take apart."""
    named: dict[int, str] = {}
    for differences in re.findall(rb"/Differences\[(.*?)\]", description, re.DOTALL):
        from fontTools.agl import toUnicode

        for first, names in re.findall(rb"(\d+)\s*((?:/[^\s/]*\s*)+)", differences):
            for code, name in enumerate(re.findall(_NAME, names), int(first)):
                if (meaning := toUnicode(name.decode("latin-1"))) and named.setdefault(code, meaning) != meaning:
                    named[code] = _UNKNOWN  # two fonts of one name disagree
    return named


def _by_glyph(font: Any) -> dict[int, str]:
    """From the embedded TrueType font's own table of characters, or else its glyph names, read backwards."""
    from fontTools.agl import toUnicode
    from fontTools.ttLib import TTFont

    size = ctypes.c_size_t()
    if raw.FPDFFont_GetIsEmbedded(font) != 1 or not raw.FPDFFont_GetFontData(font, None, 0, size):
        return {}
    data = (ctypes.c_ubyte * size.value)()
    raw.FPDFFont_GetFontData(font, data, size.value, size)
    try:
        program = TTFont(BytesIO(bytes(data)))
        table = (program.getBestCmap() if "cmap" in program else None) or {}
        characters = {name: chr(code) for code, name in sorted(table.items(), reverse=True)}
        return {glyph: characters.get(name) or toUnicode(name) for glyph, name in enumerate(program.getGlyphOrder())}
    except Exception:  # fontTools has no one error for a damaged font
        return {}
