"""What a table is made of."""

import msgspec

from suchlike.common import Place


class Link(msgspec.Struct, gc=False):
    """A link or an image in a cell."""

    address: str
    text: str  # a link's words, or an image's alternative text
    image: bool = False

    def __str__(self) -> str:
        """What the cell's own text does not say."""
        return f"{self.address} ({self.text})" if self.image and self.text else self.address


class Cell(msgspec.Struct, gc=False):
    row: int
    col: int
    rowspan: int
    colspan: int
    text: str  # as printed, with a line feed for each break
    likelihood: float = 0.0  # how much its words read like an attribute, from 0 to 1
    links: tuple[Link, ...] = ()
    box: Place | None = None


class Pair(msgspec.Struct, gc=False, omit_defaults=True):
    """A value, and all that names it: column headers from the outermost, then its section, then row headers."""

    attribute: tuple[str, ...]
    value: str
    links: tuple[Link, ...] = ()
