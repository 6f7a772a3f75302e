"""Dividing a long document."""

from collections.abc import Sequence
from itertools import pairwise

PART_PAGES = 400  # seconds of work, so that sharing parts out costs little, in some 25 MB
MAX_PAGES = 1_000_000  # of a selection: a longer one names a page that no document has


def parts_of(numbers: Sequence[int], most: int = PART_PAGES) -> list[Sequence[int]]:
    """As few as may be, all about as long."""
    count = -(-len(numbers) // most) or 1
    return [numbers[start:stop] for start, stop in pairwise(len(numbers) * at // count for at in range(count + 1))]
