"""A page's link annotations."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Floats
from suchlike.read.frame import Frame

PAGE_ADDRESS = "#page-"  # and a number: the address of another page of the document


class Links(NamedTuple):
    """A link that runs over several lines comes once for each."""

    addresses: list[str]
    boxes: Floats  # in the page's reading frame


def read_links(document: Any, page: Any, frame: Frame) -> Links:
    addresses, corners = [], []
    place, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, place, ctypes.byref(link)):
        if address := _address(document, link):
            for each in _corners(link):
                addresses.append(address)
                corners.append(each)
    if not addresses:
        return Links([], np.empty((0, 4)))
    points = np.array(corners).T
    return Links(addresses, frame.boxes(points[::2], points[1::2]))


def page_of(document: Any, destination: Any) -> int:
    """The number of the page that a destination is on, or 0."""
    return int(raw.FPDFDest_GetDestPageIndex(document, destination)) + 1 if destination else 0


def _address(document: Any, link: Any) -> str:
    action = raw.FPDFLink_GetAction(link)
    kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
    if kind == raw.PDFACTION_GOTO:
        number = page_of(document, raw.FPDFLink_GetDest(document, link))
        return f"{PAGE_ADDRESS}{number}" if number else ""
    if kind != raw.PDFACTION_URI:
        return ""
    buffer = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(document, action, None, 0))
    raw.FPDFAction_GetURIPath(document, action, buffer, len(buffer))
    return buffer.value.decode(errors="replace").strip()


def _corners(link: Any) -> Iterator[tuple[float, ...]]:
    quad, rectangle = raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    if count := raw.FPDFLink_CountQuadPoints(link):
        for index in range(count):
            if raw.FPDFLink_GetQuadPoints(link, index, quad):
                yield quad.x1, quad.y1, quad.x2, quad.y2, quad.x3, quad.y3, quad.x4, quad.y4
    elif raw.FPDFLink_GetAnnotRect(link, rectangle):
        yield (rectangle.left, rectangle.top, rectangle.right, rectangle.bottom) * 2
