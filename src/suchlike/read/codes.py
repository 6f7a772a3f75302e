"""The code point of each character on a page, and what kind of character it is."""

import ctypes
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Ints
from suchlike.read import native

BLANK, UNSEEN, DOT, DIGIT, ACCENT, MARK, UNSPACED, LEFTWARD = (1 << bit for bit in range(8))

# Accents that TeX prints as glyphs of their own, and the combining marks that they stand for.
COMBINING = dict(
    zip(
        map(ord, "`´ˆ˜¯˘˙¨˚˝ˇ¸˛"),
        map(ord, "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"),
        strict=True,
    )
)

_LAST = 0xFFFF  # stands in the tables for everything beyond it
_PDFIUM_HYPHEN = 0xFFFE  # a line-end hyphen in the page's string; asked for singly, it is U+0002
UNKNOWN = 0xFFFD


def _kinds() -> Ints:
    kinds = np.zeros(_LAST + 1, np.uint8)
    for kind, ranges in {
        BLANK: "\t\r  \xa0\xa0\u2000\u200a\u2028\u2029\u202f\u202f\u205f\u205f\u3000\u3000",
        UNSEEN: "\u200b\u200b\u200e\u200f\u202a\u202e\u2060\u2060\ufeff\ufeff",
        DOT: "..··\u2024\u2026",
        DIGIT: "09",
        MARK: "\u0300\u036f\u3099\u309a",
        UNSPACED: "\u2e80\u2fdf\u3001\u9fff\uf900\ufaff\uff01\uff9f",  # Chinese and Japanese
        LEFTWARD: "\u0590\u08ff\ufb1d\ufdff\ufe70\ufefc",  # Hebrew, Arabic and their neighbours
    }.items():
        for first, last in zip(ranges[::2], ranges[1::2], strict=True):
            kinds[ord(first) : ord(last) + 1] |= kind
    kinds[list(COMBINING)] |= ACCENT
    return kinds


def _printed() -> Ints:
    """A font without a Unicode map yields control codes; those from 0x80 are nearly always Windows-1252."""
    printed = np.arange(_LAST + 1, dtype=np.uint32)
    printed[:0x09] = printed[0x0E:0x20] = printed[0x7F] = printed[_LAST] = UNKNOWN
    printed[0x80:0xA0] = list(map(ord, bytes(range(0x80, 0xA0)).decode("cp1252", "replace")))
    printed[[0xAD, _PDFIUM_HYPHEN]] = ord("-")
    return printed


_KINDS, _PRINTED = _kinds(), _printed()


def read_codes(textpage: Any, count: int) -> Ints:
    """A code for each of PDFium's character indexes. One beyond the BMP may come as two surrogates."""
    units = np.zeros(2 * count + 1, np.uint16)
    length = raw.FPDFText_GetText(textpage, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))) - 1
    units = units[:count]
    if length == count and not (units >> 11 == 0xD800 >> 11).any():
        return _PRINTED.take(units)

    # The page's string omits control codes and may double wide characters, so its indexes have drifted.
    codes = native.integers("FPDFText_GetUnicode", count, native.same(textpage), range(count))
    suspects = np.flatnonzero(codes == 2)
    hyphens = native.integers("FPDFText_IsHyphen", len(suspects), native.same(textpage), suspects.tolist())
    codes[suspects[hyphens == 1]] = _PDFIUM_HYPHEN
    return np.where((codes > _LAST) & (codes <= 0x10FFFF), codes, _PRINTED.take(codes, mode="clip")).astype(np.uint32)


def kinds_of(codes: Ints) -> Ints:
    return _KINDS.take(codes, mode="clip")


def is_leftward(text: str) -> bool:
    """Whether most of its letters are read from the right."""
    count = (
        0 if text.isascii() else np.count_nonzero(kinds_of(np.frombuffer(text.encode("utf-32-le"), "<u4")) & LEFTWARD)
    )
    return bool(count and 2 * count > sum(map(str.isalpha, text)))


def decoded(codes: Ints) -> str:
    data = codes.astype("<u4").tobytes()
    try:
        return data.decode("utf-32-le")
    except UnicodeDecodeError:
        halves = data.decode("utf-32-le", "surrogatepass")
        return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
