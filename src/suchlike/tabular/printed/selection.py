"""The pages, or the part of one, in which tables are sought."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from suchlike.errors import DocumentError
from suchlike.read.page import Page, as_displayed
from suchlike.read.pdf import Pdf
from suchlike.tabular.cell import Place


def chosen_pages(pdf: Pdf, numbers: Iterable[int] | None, box: Place | None) -> Iterator[Page]:
    if box is not None:
        return iter([_cropped(pdf.page(box[0]), box, pdf.name)])
    return pdf.pages() if numbers is None else map(pdf.page, sorted({pdf.checked(number) for number in numbers}))


def _cropped(page: Page, box: Place, name: str) -> Page:
    shown = as_displayed(page.boxes, page.width, page.height, page.turns)
    middles = (shown[:, :2] + shown[:, 2:]) / 2
    kept = np.asarray(((middles >= np.array(box[1:3])) & (middles <= np.array(box[3:]))).all(axis=1))
    if not kept.any():
        raise DocumentError(
            f"{name} has no text in that box of page {page.number}. Corners are points from the top left."
        )
    arrays = {name: getattr(page, name)[kept] for name in ("boxes", "baselines", "style", "run", "spaced", "upright")}
    return replace(page, texts=list(compress(page.texts, kept.tolist())), **arrays)
