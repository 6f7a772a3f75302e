"""One printed number, taken apart into its sign, its unit and its digits."""

import re
from typing import NamedTuple

from suchlike.conventions.vocabulary import is_currency

# "12,-" and "12.-" are whole prices, not numbers with a minus behind.
_PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,' ]*\d)?)([eE][-+]\d\d?)?([.,]--?)?(\D*)")
_AFTER_ABBREVIATION = re.compile(r"(?<=[^\W\d]\.)(?=\d)")
_SIGNS = re.compile(r"[-+△▲()]")
_SIGN_PAIRS = {("", ""), ("+", ""), ("-", ""), ("△", ""), ("▲", ""), ("", "-"), ("(", ")")}


class Amount(NamedTuple):
    sign: str  # as printed
    unit: str  # a currency, "%" or nothing
    digits: str  # with their separators
    exponent: int

    @property
    def negative(self) -> bool:
        return self.sign not in ("", "+")


def amount_of(text: str) -> Amount | None:
    if not (found := _PARTS.fullmatch(_AFTER_ABBREVIATION.sub(" ", text))):
        return None
    before, digits, exponent, _, after = found.groups()
    signs = "".join(_SIGNS.findall(before)), "".join(_SIGNS.findall(after))
    units = _SIGNS.sub(" ", f"{before} {after}").split()
    if signs not in _SIGN_PAIRS or len(units) > 1 or not all(unit == "%" or is_currency(unit) for unit in units):
        return None
    if before.endswith("-") and before[:-1].isalpha():  # USD-100 may well be a part number
        return None
    return Amount("".join(signs), "".join(units), digits, int(exponent[1:]) if exponent else 0)
