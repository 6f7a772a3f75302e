"""Text that is safe to print, and small turns of phrase."""

import html
import re
from collections.abc import Iterable
from itertools import groupby

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters, and a file name's undecodable bytes, spelled as JSON spells them: `\\u001b`."""
    return text if text.isprintable() else _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def escaped(text: str) -> str:
    return html.escape(printable(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def named_pages(numbers: Iterable[int]) -> str:
    """Such as `page 2`, or `pages 1-3, 7`."""
    ordered = sorted(numbers)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(ordered) > 1)} {ranges}"
