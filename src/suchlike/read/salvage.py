"""Mending a PDF whose end is missing. PDFium finds the objects again, if it is told where the pages start."""

import re
from collections.abc import Iterator

_OBJECT = re.compile(rb"(?<!\d)(\d{1,7}) 0 obj\b")
_TYPE = re.compile(rb"/Type\s*/(Page|Catalog)\b")
_DICTIONARY_BYTES = 20_000  # within which an object states its type


def mended(data: bytes) -> Iterator[bytes]:
    """The file with a new trailer: for its own catalog if that is left, and then for a new list of its pages."""
    starts = list(_OBJECT.finditer(data))
    kinds: dict[int, bytes] = {}
    for start, stop in zip(starts, [*(each.start() for each in starts[1:]), len(data)], strict=False):
        if found := _TYPE.search(data, start.end(), min(stop, start.end() + _DICTIONARY_BYTES)):
            kinds[int(start[1])] = found[1]
    whole = data[: data.rfind(b"endobj")] + b"endobj\n"
    for catalog in [number for number, kind in kinds.items() if kind == b"Catalog"][-1:]:
        yield whole + _trailer(catalog)
    if pages := [b"%d 0 R" % number for number, kind in kinds.items() if kind == b"Page"]:
        free = max(int(start[1]) for start in starts) + len(starts)  # clear of the lost objects that pages refer to
        tree = b"%d 0 obj<</Type/Pages/Count %d/Kids[%b]>>endobj\n" % (free, len(pages), b" ".join(pages))
        yield whole + tree + b"%d 0 obj<</Type/Catalog/Pages %d 0 R>>endobj\n" % (free + 1, free) + _trailer(free + 1)


def _trailer(catalog: int) -> bytes:
    return b"trailer<</Root %d 0 R>>\n%%%%EOF\n" % catalog
