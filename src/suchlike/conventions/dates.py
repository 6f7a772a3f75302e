"""A column of dates, by the order and the language that fit them all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from suchlike.conventions.reading import Reading, UnsureError, agreed, fitting
from suchlike.conventions.vocabulary import LANGUAGES, folded, months, weekdays

_FIRST_YEAR = 1969  # of the hundred that two digits stand for, as in POSIX
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}  # the year before each one's first

_NUMERIC = re.compile(r"(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})\.?")
_EAST_ASIAN = re.compile(rf"(?:({'|'.join(_ERAS)}) ?(\d\d?|元)|(\d{{4}})) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_WORD = r"[^\W\d_]+"
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|º)\b|(?<= )(?:of|de|del)(?= )|(?<=\d{4}) ?[грr]\.?$", re.IGNORECASE)
_GAP = r"[-/.,' ]"
_NAMED = (
    re.compile(rf"(?:(?P<weekday>{_WORD}){_GAP}+)?(\d{{1,4}}){_GAP}*({_WORD}){_GAP}*(\d{{1,4}})\.?"),
    re.compile(rf"(?:(?P<weekday>{_WORD}){_GAP}+)?({_WORD}){_GAP}*(\d\d?){_GAP}+(\d{{2,4}})"),
)


class Parts(NamedTuple):
    values: tuple[str, ...]  # three, as printed: digits, or a month's name
    weekday: str = ""


class Style(NamedTuple):
    order: str
    language: str


def parts_of(text: str) -> Parts | None:
    if found := _NUMERIC.fullmatch(text):
        return Parts(found.group(1, 3, 4))
    if found := _EAST_ASIAN.fullmatch(text):
        era, count, year, month, day = found.groups()
        return Parts((year or str(_ERAS[era] + int(count.replace("元", "1"))), month, day))
    bare = _FILLER.sub("", text.replace("\n", " "))
    if found := _NAMED[0].fullmatch(bare) or _NAMED[1].fullmatch(bare):
        return Parts(tuple(each if each.isdigit() else folded(each) for each in found.groups()[1:]), found[1] or "")
    return None


def is_date(text: str) -> bool:
    """Whether it has the look of one. It may still name a day that does not exist."""
    parts = parts_of(text)
    words = [] if parts is None else [each for each in parts.values if not each.isdigit()]
    return parts is not None and all(any(word in months(each) for each in LANGUAGES) for word in words)


def read_dates(texts: Sequence[str]) -> Reading:
    parts = {text: found for text in texts if (found := parts_of(text))}
    if misfits := [text for text in texts if text not in parts]:
        raise UnsureError(f"{misfits[0]!r} is not a date")
    styles = [Style(order, language) for language in _languages(list(parts.values())) for order in _ORDERS]
    readings = _without_unlikely_years(fitting(styles, texts, lambda style, text: _date(style, parts[text])))
    style = agreed(readings, texts)
    short = any(map(_has_short_year, parts.values()))
    convention = (
        f"dates, {_ORDERS[_order(style, parts[texts[0]])]}" + f", years {_FIRST_YEAR} to {_FIRST_YEAR + 99}" * short
    )
    return Reading("date", readings[style], convention)


def possible_dates(text: str) -> set[date]:
    """In any order, and with a year of two digits in this century or the last."""
    if (parts := parts_of(text)) is None:
        return set()
    styles = (Style(order, language) for language in _languages([parts]) for order in _ORDERS)
    dates = {day for style in styles if (day := _date(style, parts))}
    if _has_short_year(parts):
        with suppress(ValueError):  # 1900 had no 29 February
            dates |= {day.replace(year=century + day.year % 100) for day in dates for century in (1900, 2000)}
    return dates


def _has_short_year(parts: Parts) -> bool:
    return all(len(value) != 4 or not value.isdigit() for value in parts.values)


def _languages(parts: Sequence[Parts]) -> Sequence[str]:
    """English names mean no other month elsewhere, so the other languages need not be loaded for them."""
    words = {value for each in parts for value in each.values if not value.isdigit()}
    days = {folded(each.weekday) for each in parts if each.weekday}
    english = not words or (words <= months("en").keys() and days <= weekdays("en"))
    return ["en"] if english else LANGUAGES


def _order(style: Style, parts: Parts) -> str:
    """A value that shows its own order keeps it, so that ISO dates and named months can stand among others."""
    first, middle, _ = parts.values
    if not first.isdigit():
        return "mdy"
    if len(first) == 4:
        return "ymd"
    return style.order if middle.isdigit() else "dmy"


def _date(style: Style, parts: Parts) -> date | None:
    values = dict(zip(_order(style, parts), parts.values, strict=True))
    year, month, day = values["y"], values["m"], values["d"]
    if len(year) not in (2, 4) or len(day) > 2 or (len(year) == 4 and year.startswith("0")):
        return None
    if parts.weekday and folded(parts.weekday) not in weekdays(style.language):
        return None
    full_year = int(year) if len(year) == 4 else _FIRST_YEAR + (int(year) - _FIRST_YEAR) % 100
    with suppress(KeyError, ValueError):
        return date(full_year, int(month) if month.isdigit() else months(style.language)[month], int(day))
    return None


def _without_unlikely_years(readings: dict[Style, list[date]]) -> dict[Style, list[date]]:
    """Most dates like 13/02/24 can be read year first too. Days taken for years scatter a column more widely."""
    last = {style: dates for style, dates in readings.items() if style.order != "ymd"}
    widest = max(map(_span, last.values()), default=timedelta.max)
    return {style: dates for style, dates in readings.items() if style in last or _span(dates) <= widest}


def _span(dates: Sequence[date]) -> timedelta:
    return max(dates) - min(dates)
