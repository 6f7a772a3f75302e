"""Digits that name a thing rather than count it."""

import re
from collections.abc import Sequence

from suchlike.conventions.amounts import Amount
from suchlike.conventions.reading import UnsureError

_NAME = re.compile(
    r"(?:(?<![a-z])(?:zip|postal|plz|tel|fax|id|isbn|ean|sku|ssn)|code|phone|番号|コード)(?:[\W_]*(?:number|no|nr))?\W*$"
)
_LEADING_ZERO = re.compile(r"0\d")
_POSTCODE_DIGITS = 5  # four would take in years, and many counts
_PHONE_DIGITS = 9  # the shortest national numbers in wide use


def refuse_codes(name: str, amounts: Sequence[Amount], texts: Sequence[str]) -> None:
    for amount, text in zip(amounts, texts, strict=True):
        if _LEADING_ZERO.match(amount.digits):
            raise UnsureError(f"{text!r} has a leading zero")
    if any(amount.unit or amount.negative or amount.exponent for amount in amounts):
        return
    if _NAME.search(name.casefold()):
        raise UnsureError("its name is that of a code")
    if _are_postcodes(texts) or all(map(_is_phone_number, texts)):
        raise UnsureError(f"values such as {texts[0]!r} may be codes")


def _are_postcodes(texts: Sequence[str]) -> bool:
    """Bare digits, all of one length. Amounts of one length, such as salaries, tend to be round."""
    alike = all(text.isdigit() and len(text) == len(texts[0]) for text in texts)
    return alike and len(texts[0]) >= _POSTCODE_DIGITS and not all(text.endswith("00") for text in texts)


def _is_phone_number(text: str) -> bool:
    digits = text.removeprefix("+").replace(" ", "")
    return digits.isdigit() and len(digits) >= _PHONE_DIGITS and not digits.endswith("000")
