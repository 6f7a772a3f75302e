"""What a page draws, in order, with its form XObjects opened up."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Floats, Ints
from suchlike.read import native


class Objects(NamedTuple):
    """Objects of one kind, in the order in which they are drawn."""

    addresses: Ints
    placement: Floats  # rows a to f of the matrix from each object's form to the page

    def take(self, which: Any) -> "Objects":
        return Objects(self.addresses[which], self.placement[:, which])

    def bounds(self) -> Floats:
        """Rows left, bottom, right and top, in the space of each object's form."""
        return native.outputs("FPDFPageObj_GetBounds", len(self.addresses), native.pointers(self.addresses), each=4)


def page_objects(page: Any) -> list[Objects]:
    """The page's text objects, its paths and its images."""
    count = max(raw.FPDFPage_CountObjects(page), 0)
    addresses = native.addresses("FPDFPage_GetObject", count, native.same(page), range(count))
    parts, kinds, matrices = zip(*_stretches(addresses, np.array([1.0, 0, 0, 1, 0, 0])), strict=True)
    placement = np.repeat(np.array(matrices).T, list(map(len, parts)), axis=1)
    objects, kind = Objects(np.concatenate(parts), placement), np.concatenate(kinds)
    return [
        objects.take(kind == each) for each in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)
    ]


def transformed(x: Floats, y: Floats, matrix: Floats) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def _stretches(addresses: Ints, placement: Floats) -> Iterator[tuple[Ints, Ints, Floats]]:
    handles = native.pointers(addresses)
    kinds = native.integers("FPDFPageObj_GetType", len(handles), handles)
    start = 0
    for index in np.flatnonzero(kinds == raw.FPDF_PAGEOBJ_FORM).tolist():
        yield addresses[start:index], kinds[start:index], placement
        form = [handles[index]]
        count = max(int(native.integers("FPDFFormObj_CountObjects", 1, form)[0]), 0)
        inside = native.addresses("FPDFFormObj_GetObject", count, form * count, range(count))
        matrix = native.outputs("FPDFPageObj_GetMatrix", 1, form, fields=6).reshape(3, 2) @ placement[:4].reshape(2, 2)
        matrix[2] += placement[4:]
        yield from _stretches(inside, matrix.ravel())
        start = index + 1
    yield addresses[start:], kinds[start:], placement
