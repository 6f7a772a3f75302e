"""A column of numbers, by the separators that fit them all."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from suchlike.conventions.amounts import Amount, amount_of
from suchlike.conventions.codes import refuse_codes
from suchlike.conventions.reading import Reading, UnsureError, agreed, fitting

EXACT_DIGITS = 15  # as many as a float, and so a spreadsheet or a JSON reader, always keeps
_NO_DECIMAL_COMMA = ("$", "£", "¥", "₹", "₩", "円", "元", "원")  # none is printed with three places after a comma


class Separators(NamedTuple):
    group: str
    point: str

    def __str__(self) -> str:
        return f"1{self.group}234{self.point}5"


_SEPARATORS = [Separators(*pair) for pair in (",.", ".,", " ,", " .", "'.", "',")]


def read_numbers(name: str, texts: Sequence[str]) -> Reading:
    amounts = {text: amount for text in texts if (amount := amount_of(text))}
    if misfits := [text for text in texts if text not in amounts]:
        raise UnsureError(f"{misfits[0]!r} is not a number")
    parts = [amounts[text] for text in texts]
    refuse_codes(name, parts, texts)
    unit = _unit(parts)
    if {"△", "▲"} <= {part.sign for part in parts}:
        raise UnsureError("it has both △ and ▲, which may mean up and down")
    readings = fitting(_SEPARATORS, texts, lambda separators, text: _number(separators, amounts[text]))
    grouped = {each: numbers for each, numbers in readings.items() if _groups_thousands(each.group, parts, unit)}
    separators = agreed(grouped or readings, texts)
    numbers = readings[separators]
    for text, number in zip(texts, numbers, strict=True):
        if len(number.as_tuple().digits) > EXACT_DIGITS:
            raise UnsureError(f"{text!r} has more than {EXACT_DIGITS} digits")
    convention = "numbers" if all(part.digits.isdigit() for part in parts) else f"numbers like {separators}"
    if unit == "%" or any(part.exponent or separators.point in part.digits for part in parts):
        return Reading("decimal", numbers, convention, unit)
    return Reading("integer", list(map(int, numbers)), convention, unit)


def possible_numbers(amount: Amount) -> set[Decimal]:
    thousands = amount.unit.endswith(_NO_DECIMAL_COMMA) and amount.digits[-4:-3] == ","
    fitted = (_number(each, amount) for each in _SEPARATORS if not (thousands and each.point == ","))
    return {number for number in fitted if number is not None}


def _unit(amounts: Sequence[Amount]) -> str:
    """Accounts print the currency on the first row and the total only, but a missing % changes the meaning."""
    units = sorted({amount.unit for amount in amounts} - {""})
    if len(units) > 1:
        raise UnsureError(f"it mixes {units[0]} and {units[1]}")
    if units == ["%"] and any(not amount.unit and amount.digits.strip("0.,") for amount in amounts):
        raise UnsureError("only some of its values are percentages")
    return "".join(units)


def _number(separators: Separators, amount: Amount) -> Decimal | None:
    if not _pattern(separators).fullmatch(amount.digits):
        return None
    digits = amount.digits.replace(separators.group, "").replace(separators.point, ".")
    number = Decimal(f"{digits}e{amount.exponent - 2 * (amount.unit == '%')}")
    return number.copy_negate() if amount.negative and number else number


@cache
def _pattern(separators: Separators) -> re.Pattern[str]:
    group, point = map(re.escape, separators)
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" * (separators.group == ",")
    return re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+{indian})(?:{point}\d+)?")


def _groups_thousands(mark: str, amounts: Sequence[Amount], unit: str) -> bool:
    """Whether the rest of a column shows that the mark in a value such as 1,250 is no decimal point.

    Beside whole numbers, decimals could only be ones with their zeros trimmed, and those end in no zero. Nor would
    they all have three places while only the values in the hundreds have none.
    """
    marked = [amount.digits for amount in amounts if mark in amount.digits]
    whole = [amount.digits for amount in amounts if amount.digits.isdigit() and amount.digits != "0"]
    if not marked or unit == "%":
        return False
    if mark == "," and unit.endswith(_NO_DECIMAL_COMMA):
        return True
    longest = max(map(len, whole), default=0)
    if not 0 < longest < min(map(len, marked)) - 1:
        return False
    return longest >= 3 or any(digits.endswith("0") for digits in marked)
