"""Small turns of phrase."""

from collections.abc import Iterable
from itertools import groupby


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def named_pages(numbers: Iterable[int]) -> str:
    """Such as `page 2`, or `pages 1-3, 7`."""
    ordered = sorted(numbers)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(ordered) > 1)} {ranges}"
