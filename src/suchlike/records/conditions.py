"""Conditions that a user sets on fields."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from suchlike.errors import ExampleError


@dataclass(frozen=True)
class Condition:
    field: str
    pattern: str | None = None  # that all of a value must match; without one, the field is required

    def __post_init__(self) -> None:
        try:
            re.compile(self.pattern or "")
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"the pattern for {self.field} is no regular expression: {error}") from None

    def __call__(self, record: Mapping[str, str | None]) -> bool:
        value = record.get(self.field)
        return bool(value) if self.pattern is None else not value or bool(re.fullmatch(self.pattern, value))


def conditions_of(
    fields: list[str], examples: list[dict[str, str]], where: Mapping[str, str], require: Iterable[str]
) -> list[Condition]:
    try:
        conditions = [*map(Condition, where, where.values()), *map(Condition, require)]
    except ValueError as error:
        raise ExampleError(f"Cannot use {error}.") from None
    for condition in conditions:
        if condition.field not in fields:
            raise ExampleError(f"A condition names {condition.field!r}, but the fields are {', '.join(fields)}.")
        for number, example in enumerate(examples, 1):
            if not condition(example):
                fault = "is required, but empty" if condition.pattern is None else f"does not match {condition.pattern}"
                raise ExampleError(f"In example {number}, {condition.field} {fault}. Change one or the other.")
    return conditions
