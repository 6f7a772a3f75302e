"""What a column is read as, and the choice among the conventions that might have printed it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, TypeVar

Kind = Literal["text", "integer", "decimal", "date"]
Value = str | int | Decimal | date | None

Convention = TypeVar("Convention")
Meaning = TypeVar("Meaning")


class Reading(NamedTuple):
    kind: Kind
    values: Sequence[Value]
    convention: str
    unit: str = ""


class UnsureError(Exception):
    """Why a column stays text."""


def fitting(
    conventions: Iterable[Convention], texts: Sequence[str], read: Callable[[Convention, str], Meaning | None]
) -> dict[Convention, list[Meaning]]:
    """The texts' meanings under each convention that reads them all. If none does, the best one's misfit is blamed."""
    readings = {each: [read(each, text) for text in texts] for each in conventions}
    whole = {each: [one for one in meanings if one is not None] for each, meanings in readings.items()}
    best = max(whole, key=lambda each: len(whole[each]))
    if len(whole[best]) < len(texts):
        raise UnsureError(f"{texts[readings[best].index(None)]!r} does not fit the rest")
    return {each: meanings for each, meanings in whole.items() if len(meanings) == len(texts)}


def agreed(readings: Mapping[Convention, Sequence[Meaning]], texts: Sequence[str]) -> Convention:
    """The first convention, if the others give the same values."""
    for text, first, *others in zip(texts, *readings.values(), strict=True):
        for other in others:
            if other != first:
                raise UnsureError(f"{text!r} could be {first} or {other}")
    return next(iter(readings))
