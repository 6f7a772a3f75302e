"""What a page draws, in order, with its form XObjects opened up."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Floats, Ints
from suchlike.read import native
from suchlike.read.clips import EVERYWHERE, clip_boxes

_KINDS = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE


class Objects(NamedTuple):
    """Objects of one kind, in the order in which they are drawn."""

    addresses: Ints
    order: Ints  # the place of each among the objects of all kinds
    forms: Floats  # rows a to f of the matrix from each object's form to the page, and four for the form's window

    @property
    def placement(self) -> Floats:
        return self.forms[:6]

    def take(self, which: Any) -> "Objects":
        return Objects(self.addresses[which], self.order[which], self.forms[:, which])

    def bounds(self) -> Floats:
        """Rows left, bottom, right and top, in the space of each object's form."""
        return native.outputs("FPDFPageObj_GetBounds", len(self.addresses), native.pointers(self.addresses), each=4)

    def windows(self) -> Floats | None:
        """The same rows on the page, for the box outside which each object is clipped away, if any of them is."""
        if (own := clip_boxes(native.pointers(self.addresses))) is not None:
            return _within(own, self.forms)
        return self.forms[6:] if self.forms[8].min() < EVERYWHERE[2] else None


def page_objects(page: Any, check: Callable[[int], object] = int) -> list[Objects]:
    """The page's text objects, its paths and its images. `check` hears how many there are, before they are read."""
    check(count := max(raw.FPDFPage_CountObjects(page), 0))
    addresses = native.addresses("FPDFPage_GetObject", count, native.same(page), range(count))
    parts, kinds, forms = zip(*_stretches(addresses, np.array([1.0, 0, 0, 1, 0, 0, *EVERYWHERE])), strict=True)
    addresses, kind = np.concatenate(parts), np.concatenate(kinds)
    check(len(kind))
    form = np.repeat(np.array(forms).T, list(map(len, parts)), axis=1)
    orders = ((kind == each).nonzero()[0] for each in _KINDS)
    return [Objects(addresses[order], order, form.take(order, axis=1)) for order in orders]


def transformed(x: Floats, y: Floats, matrix: Floats) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def corners(bounds: Floats) -> tuple[Floats, Floats]:
    return bounds[[0, 0, 2, 2]], bounds[[1, 3, 1, 3]]


def _within(clips: Floats, forms: Floats) -> Floats:
    points = np.array(transformed(*corners(clips), forms[:6]))
    return np.vstack((np.maximum(points.min(axis=1), forms[6:8]), np.minimum(points.max(axis=1), forms[8:])))


def _stretches(addresses: Ints, outer: Floats) -> Iterator[tuple[Ints, Ints, Floats]]:
    handles = native.pointers(addresses)
    kinds = native.integers("FPDFPageObj_GetType", len(handles), handles)
    start = 0
    for index in np.flatnonzero(kinds == raw.FPDF_PAGEOBJ_FORM).tolist():
        yield addresses[start:index], kinds[start:index], outer
        form = [handles[index]]
        count = max(int(native.integers("FPDFFormObj_CountObjects", 1, form)[0]), 0)
        inside = native.addresses("FPDFFormObj_GetObject", count, form * count, range(count))
        matrix = native.outputs("FPDFPageObj_GetMatrix", 1, form, fields=6).reshape(3, 2) @ outer[:4].reshape(2, 2)
        matrix[2] += outer[4:6]
        clip = clip_boxes(form)
        yield from _stretches(inside, np.append(matrix, outer[6:] if clip is None else _within(clip, outer[:, None])))
        start = index + 1
    yield addresses[start:], kinds[start:], outer
