"""What kinds of character a text is made of."""

import unicodedata
from functools import cache

import numpy as np

from suchlike.arrays import Floats, Ints, table
from suchlike.attributes.terms import OPENING

_NONE, _DIGIT, _LOWER, _UPPER, _IDEOGRAPH, _HIRAGANA, _SPACE, _BREAK, _COLON, _STOP, _BRACKET, _UNIT, _JOINT, _OTHER = (
    range(14)
)
_KINDS = 14
_MARKS = {
    _BREAK: "\n",
    _COLON: ":：",
    _STOP: ".!?。！？",
    _BRACKET: "()（）[]",
    _UNIT: "%％°℃円",
    _JOINT: ",-/–~～〜、",
}
_CATEGORIES = {"Nd": _DIGIT, "Ll": _LOWER, "Lo": _LOWER, "Mn": _LOWER, "Lu": _UPPER, "Zs": _SPACE, "Sc": _UNIT}


@cache
def _kinds() -> Ints:
    kinds = np.full(0x10000, _OTHER, np.uint8)
    kinds[0x600:0x2000] = _LOWER
    kinds[0x3041:0x30A0], kinds[0x30A1:0x30FB], kinds[0x30FC:0xD800] = _HIRAGANA, _IDEOGRAPH, _IDEOGRAPH
    for code in (*range(0x680), *range(0x20A0, 0x20C0), 0x3000, *range(0xFF00, 0xFFA0)):
        kinds[code] = _CATEGORIES.get(unicodedata.category(chr(code)), _OTHER)
    kinds[0x2160:0x2180] = kinds[0x2460:0x24B6] = kinds[0x2776:0x2794] = _DIGIT  # Ⅳ, ① and ❶
    for kind, marks in _MARKS.items():
        kinds[list(map(ord, marks))] = kind
    kinds[0] = _NONE
    return kinds


def shapes(texts: list[str], openings: list[str]) -> tuple[Floats, Ints]:
    """Features of texts that are not empty, and three keys that like texts share. The first feature: is it a number."""
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    read = np.minimum(lengths, OPENING)
    codes = np.frombuffer("".join(openings).encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds, starts = _kinds().take(codes, mode="clip"), np.cumsum(read) - read
    counts = np.bincount(np.repeat(np.arange(len(texts)) * _KINDS, read) + kinds, minlength=len(texts) * _KINDS)
    counts = counts.reshape(-1, _KINDS).astype(np.float32)
    first, last = kinds[starts], kinds[starts + read - 1] * (lengths == read)
    digits, letters = counts[:, _DIGIT], counts[:, _LOWER : _HIRAGANA + 1].sum(axis=1)
    number, wordless = digits > letters, digits + letters == 0
    year = (digits >= 4) & np.isin(codes[starts] * 100 + codes.take(starts + 1, mode="clip"), (4957, 5048))  # 19, 20
    size = np.log2(lengths * (1 + (counts[:, _IDEOGRAPH] + counts[:, _HIRAGANA]) / read)) / 4
    features = table(
        number,
        np.minimum(size, 2.5),
        size > 1.4,
        lengths[:, None] <= [1, 3],
        wordless,
        year,
        digits > 0,
        (counts[:, _UPPER] > 1) & (counts[:, _LOWER] == 0),
        counts[:, _DIGIT : _HIRAGANA + 1] / read[:, None],
        np.minimum(counts[:, _SPACE], 4) / 4,
        np.minimum(counts[:, [_BREAK, _COLON, _BRACKET, _UNIT, _JOINT, _OTHER]], 1),
        first[:, None] == [_DIGIT, _LOWER, _OTHER],
        last[:, None] == [_COLON, _STOP, _BRACKET],
    )
    types = number * 1 + (digits > 0) + wordless * 3 + (last == _COLON) * 4 + (size > 1.4) * 8
    return features, np.column_stack([types, codes[starts], codes[starts + read - 1]])
