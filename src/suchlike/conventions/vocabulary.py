"""The names of currencies, months and weekdays, from Unicode's CLDR by way of Babel.

Babel's own parsers need to be told the locale, which is the thing to be found.
"""

import unicodedata
from functools import cache
from typing import Literal

LANGUAGES = (
    *("en", "de", "de_AT", "fr", "es", "pt", "it", "nl", "ca", "da", "nb", "sv", "fi", "et", "lv", "lt"),
    *("pl", "cs", "sk", "sl", "hr", "hu", "ro", "bg", "ru", "uk", "el", "tr", "id"),
)
# CLDR has these only under each country's own locale, and loading those would take seconds.
_LOCAL_SIGNS = {"円", "元", "원", "zł", "Kč", "kr", "kr.", "Ft", "lei", "Fr.", "Rs", "Rs.", "Rp", "RM", "руб", "руб."}
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_CONTEXTS: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")


@cache
def is_currency(text: str) -> bool:
    """Whether it is a sign such as `€`, `US$` or `zł`, or an ISO 4217 code."""
    if text in _LOCAL_SIGNS or (unicodedata.category(text[-1]) == "Sc" and (len(text) == 1 or _is_code(text[:-1]))):
        return True
    if len(text) != 3 or not _is_code(text):
        return False
    from babel import numbers

    return numbers.is_currency(text)


def _is_code(text: str) -> bool:
    return len(text) <= 3 and text.isascii() and text.isalpha() and text.isupper()


@cache
def months(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    names = {
        folded(name): number
        for width in _WIDTHS
        for context in _CONTEXTS
        for number, name in get_month_names(width, context, language).items()
    }
    return names | {"en": {"sept": 9}, "de": {"mrz": 3}}.get(language, {})


@cache
def weekdays(language: str) -> set[str]:
    from babel.dates import get_day_names

    return {
        folded(name)
        for width in _WIDTHS
        for context in _CONTEXTS
        for name in get_day_names(width, context, language).values()
    }


def folded(word: str) -> str:
    """Without case, full stops or accents, which capitals often drop."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.casefold())))
