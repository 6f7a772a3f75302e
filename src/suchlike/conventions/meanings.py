"""All that one value may mean when it stands alone, without a column to settle its convention."""

import re
from datetime import date, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from suchlike.conventions.amounts import amount_of
from suchlike.conventions.column import LONGEST, plain
from suchlike.conventions.dates import possible_dates
from suchlike.conventions.numbers import EXACT_DIGITS, possible_numbers

_CLOCK = re.compile(r"(?:^|,? |T)(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)?Z? ?(?:([ap])\.?m\.?)?$", re.IGNORECASE)
_MONTH = re.compile(r"(?:[^\W\d_]{3,}\.?[- ]\d\d|[^\W\d_]{3,}\.?[- ]\d{4}|\d\d?[-/.]\d{4})|(\d{4})[-/](\d\d)")
_DAY_ZERO = date(1899, 12, 30)  # from which spreadsheets count
_SERIALS = range(10_000, 73_000)  # days from 1927 to 2099


class Moment(NamedTuple):
    day: date | None
    clock: time


Meaning = Decimal | Moment


def meanings(text: str) -> set[Meaning]:
    return {*_numbers(text), *_moments(text)}


def _numbers(text: str) -> set[Decimal]:
    amount = amount_of(plain(text)) if len(text) <= LONGEST else None
    return possible_numbers(amount) if amount else set()


def _moments(text: str) -> list[Moment]:
    if len(text := plain(text)) > LONGEST:
        return []
    clock = time()
    if found := _CLOCK.search(text):
        hour, minute, second, half = found.groups("")
        try:
            clock = time(int(hour) % 12 + 12 * (half in "pP") if half else int(hour), int(minute), int(second or 0))
        except ValueError:
            return []
        if not (text := text[: found.start()]):
            return [Moment(None, clock)]
    if month := _MONTH.fullmatch(text):  # a spreadsheet takes it for its first day
        text = f"{month[1]}-{month[2]}-1" if month[1] else _first_of(text)
    return [Moment(day, clock) for day in possible_dates(text)]


def _first_of(month: str) -> str:
    return "{1}-{0}-1".format(*re.split(r"\W", month)) if month[0].isdigit() else f"1 {month}"


class Saved:
    """A value as a spreadsheet or a script saved it."""

    def __init__(self, text: str) -> None:
        self.meanings = meanings(text)
        if text.isascii() and text.isdigit() and len(text) == 5 and int(text) in _SERIALS:
            self.meanings.add(Moment(_DAY_ZERO + timedelta(int(text)), time()))
        self._slack = {number: _slack(number) for number in _numbers(text)}
        self._moments = {each for each in self.meanings if isinstance(each, Moment)}

    def stands_for(self, printed: str) -> bool:
        for number in _numbers(printed) if self._slack else ():
            whole = number == number.to_integral_value()
            if any(abs(number - own) <= slack * whole for own, slack in self._slack.items()):
                return True
        if not self._moments:
            return False
        # Most text is ruled out by its digits, before the month names of every language are loaded to read it.
        figures = {int(each) for each in re.findall(r"\d{1,4}", printed)}
        likely = any(not day or day.day == 1 or day.day in figures for day, _ in self._moments)
        return likely and not self._moments.isdisjoint(_moments(printed))

    def clue(self) -> re.Pattern[str]:
        """Digits that each of its spellings has, so that a page need not be read word by word."""
        clues = set()
        for each in self.meanings:
            if isinstance(each, Decimal):
                digits = "".join(map(str, each.as_tuple().digits)).strip("0") or "0"
                clues.add(r"[1-9]\d" if self._slack[each] else "[.,'’ ]?".join(digits) + "(?![1-9])")
            elif each.day:
                clues.add(rf"(?:\d\d)?{each.day.year % 100:02}(?!\d)|年")
            else:
                clues.add(rf"\d\d?:{each.clock.minute:02}")
        return re.compile(f"(?<![1-9])(?:{'|'.join(sorted(clues))})")


def _slack(number: Decimal) -> Decimal:
    """How far a long whole number may be from this one, after it was rounded to 1.23E+11 or cut to 15 digits."""
    if (exponent := int(number.as_tuple().exponent)) > 0:
        return Decimal(10) ** exponent / 2
    lost = number.adjusted() + 1 - EXACT_DIGITS
    return Decimal(10) ** lost if lost > 0 and not int(number) % 10**lost else Decimal(0)
