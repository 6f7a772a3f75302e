"""What a page draws, in order, with its form XObjects opened up."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from suchlike.arrays import Floats, Ints
from suchlike.read import native
from suchlike.read.clips import EVERYWHERE, clip_boxes

_KINDS = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE
_PAGE = np.array([1.0, 0, 0, 1, 0, 0, *EVERYWHERE])


class Objects(NamedTuple):
    """Objects of one kind, in the order in which they are drawn."""

    addresses: Ints
    pointers: NDArray[np.object_]  # the same, ready for calls
    order: Ints  # the place of each among the objects of all kinds
    form: Ints  # a column of `forms`
    forms: Floats  # rows a to f of the matrix from each form to the page, and four more for the window that it shows in

    @property
    def handles(self) -> native.Handles:
        handles: native.Handles = self.pointers.tolist()
        return handles

    @property
    def _nested(self) -> bool:
        return bool(self.forms.shape[1] > 1)

    def placed(self, x: Floats, y: Floats, which: Ints | slice = slice(None)) -> tuple[Floats, Floats]:
        """Columns of points, from the space of each of these objects' forms onto the page."""
        return transformed(x, y, self.forms[:6].take(self.form[which], axis=1)) if self._nested else (x, y)

    def spans(self, bounds: Floats) -> tuple[Floats, Floats]:
        """Points on the page that span each object's bounds."""
        return self.placed(*corners(bounds)) if self._nested else (bounds[::2], bounds[1::2])

    def take(self, which: Any) -> "Objects":
        return Objects(self.addresses[which], self.pointers[which], self.order[which], self.form[which], self.forms)

    def bounds(self) -> Floats:
        """Rows left, bottom, right and top, in the space of each object's form."""
        return native.outputs("FPDFPageObj_GetBounds", len(self.addresses), self.handles, each=4)

    def windows(self) -> Floats | None:
        """The same rows on the page, for the box outside which each object is clipped away, if any of them is."""
        if (own := clip_boxes(self.handles)) is not None:
            return _within(own, self.forms.take(self.form, axis=1)) if self._nested else own
        return self.forms[6:, self.form] if min(self.forms[8].tolist()) < EVERYWHERE[2] else None


def page_objects(page: Any, check: Callable[[int], object] = int) -> list[Objects]:
    """The page's text objects, its paths and its images. `check` hears how many there are, before they are read."""
    check(count := max(raw.FPDFPage_CountObjects(page), 0))
    addresses = native.addresses("FPDFPage_GetObject", count, native.same(page), range(count))
    *columns, forms = zip(*_stretches(addresses, _PAGE), strict=True)
    addresses, pointers, kind = (np.concatenate(each) if len(forms) > 1 else each[0] for each in columns)
    check(len(kind))
    form, table = np.arange(len(forms)).repeat(list(map(len, columns[0]))), np.array(forms).T
    orders = ((kind == each).nonzero()[0] for each in _KINDS)
    return [Objects(addresses[order], pointers[order], order, form[order], table) for order in orders]


def transformed(x: Floats, y: Floats, matrix: Floats) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def corners(bounds: Floats) -> tuple[Floats, Floats]:
    return bounds[[0, 0, 2, 2]], bounds[[1, 3, 1, 3]]


def _within(clips: Floats, forms: Floats) -> Floats:
    points = np.array(transformed(*corners(clips), forms[:6]))
    return np.vstack((np.maximum(points.min(axis=1), forms[6:8]), np.minimum(points.max(axis=1), forms[8:])))


def _stretches(addresses: Ints, outer: Floats) -> Iterator[tuple[Ints, NDArray[np.object_], Ints, Floats]]:
    handles = native.pointers(addresses)
    kinds = native.integers("FPDFPageObj_GetType", len(handles), handles)
    start, pointers = 0, np.fromiter(handles, object, len(handles))
    for index in (kinds == raw.FPDF_PAGEOBJ_FORM).nonzero()[0].tolist():
        yield addresses[start:index], pointers[start:index], kinds[start:index], outer
        form = [handles[index]]
        count = max(int(native.integers("FPDFFormObj_CountObjects", 1, form)[0]), 0)
        inside = native.addresses("FPDFFormObj_GetObject", count, form * count, range(count))
        matrix = native.outputs("FPDFPageObj_GetMatrix", 1, form, fields=6).reshape(3, 2) @ outer[:4].reshape(2, 2)
        matrix[2] += outer[4:6]
        clip = clip_boxes(form)
        yield from _stretches(inside, np.append(matrix, outer[6:] if clip is None else _within(clip, outer[:, None])))
        start = index + 1
    yield addresses[start:], pointers[start:], kinds[start:], outer
