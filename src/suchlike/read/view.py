"""How a web page is set out to suit an example."""

from dataclasses import dataclass
from typing import NamedTuple


class Join(NamedTuple):
    """Text of one role that goes on a value which began in another, or in the same. Roles are given by checksum."""

    head: int
    tail: int
    listed: bool  # the tail is an entry of a list


@dataclass(frozen=True)
class View:
    """It holds none of the example's values, so a wrapper can keep it."""

    attributes: tuple[str, ...] = ()  # such as `a@href`: their values are shown with the text
    joins: tuple[Join, ...] = ()
    revealed: bool = False  # whether hidden panels are shown, as they are if the example is in one
