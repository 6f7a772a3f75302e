"""How a web page is set out to suit an example. Roles and kinds of text are given by checksum."""

from dataclasses import dataclass
from typing import NamedTuple


class Join(NamedTuple):
    """Text of one role that goes on a value which began in another, or in the same."""

    head: int
    tail: int
    listed: bool  # the tail is an entry of a list


class Splice(NamedTuple):
    """Punctuation that the example puts between two kinds of text, as between tags or the lines of an address."""

    head: int
    tail: int
    separator: str


@dataclass(frozen=True)
class View:
    """It holds none of the example's values, so a wrapper can keep it."""

    attributes: tuple[str, ...] = ()  # such as `a@href`: their values are shown with the text
    joins: tuple[Join, ...] = ()
    revealed: bool = False  # whether hidden panels are shown, as they are if the example is in one
    unfolded: bool = False  # whether all other hidden text is too: spans, choices, templates and titles
    parted: tuple[int, ...] = ()  # inline elements that are fields, though they stand in running text
    listed: tuple[int, ...] = ()  # roles whose children are entries, whatever their labels or columns
    nested: tuple[int, ...] = ()  # roles of items that hold more items, as a comment holds its replies
    spaced: tuple[int, ...] = ()  # roles of blocks in which only a blank line parts one item from the next
    asides: tuple[int, ...] = ()  # kinds of text that a value leaves out, such as a badge or a footnote's number
    splices: tuple[Splice, ...] = ()
    echoes: tuple[int, ...] = ()  # roles whose lines are set once more, since two fields share their text
    base: str = ""  # what relative addresses start from, if the page does not say
