"""The outline that a PDF viewer shows beside the pages."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from suchlike.read import native
from suchlike.read.links import page_of


class Bookmark(NamedTuple):
    level: int  # from 1
    title: str
    page: int  # 0 if it leads to none


def read_bookmarks(document: Any) -> list[Bookmark]:
    found: list[Bookmark] = []
    seen: set[int] = set()  # a damaged outline may run in a circle
    waiting = [(1, raw.FPDFBookmark_GetFirstChild(document, None))]
    while waiting:
        level, mark = waiting.pop()
        if mark and (address := ctypes.addressof(mark.contents)) not in seen:
            seen.add(address)
            page = page_of(document, raw.FPDFBookmark_GetDest(document, mark))
            found.append(Bookmark(level, native.string(raw.FPDFBookmark_GetTitle, mark), page))
            waiting.append((level, raw.FPDFBookmark_GetNextSibling(document, mark)))
            waiting.append((level + 1, raw.FPDFBookmark_GetFirstChild(document, mark)))
    return found
