"""How much input is taken. Each limit is set well above what real documents need."""

import math
from dataclasses import dataclass

from suchlike.errors import DocumentError

_HIGHEST = 2_000_000_000  # timers take no more seconds


@dataclass(frozen=True, kw_only=True)
class Limits:
    megabytes: int = 2_000
    """Of one file, download or member of an archive."""
    pages: int = 100_000
    characters: int = 500_000
    """On a page."""
    shapes: int = 2_000_000
    """On a page."""
    megapixels: int = 200
    """Of a picture."""
    cells: int = 20_000_000
    """Rows times columns, over all the tables of a web page."""
    tags: int = 10_000_000
    """Of a web page, which is held whole: each takes up to 1.2 kB."""
    nesting: int = 5_000
    """Elements within one another. Browsers stop nesting at 512."""
    expansion: int = 500
    """How many times its own size an archive may unpack to."""
    effort: int = 5_000
    """States of the search for one record."""
    seconds: int = 600
    """In which the work on a file must finish or make progress."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 < value <= _HIGHEST:
                raise ValueError(f"the limit {name} must be from 1 to {_HIGHEST:,}, not {value}")

    def check(self, limit: str, amount: float, subject: str) -> None:
        """Refuse an amount that is past a limit. The `subject` opens the message: "Page 3 of a.pdf has 9 shapes"."""
        if amount > getattr(self, limit):
            raise DocumentError(self.refusal(limit, subject))

    def check_size(self, size: int, name: str) -> None:
        """`size` is in bytes, and may be only what has arrived so far."""
        self.check("megabytes", size / 1e6, f"{name} has {math.ceil(size / 1e6):,} megabytes or more")

    def refusal(self, limit: str, subject: str) -> str:
        return f"{subject}, and the limit is {getattr(self, limit):,}. Raise it with --limit {limit}=N."


DEFAULT_LIMITS = Limits()
