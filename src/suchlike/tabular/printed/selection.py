"""The pages, or the part of one, in which tables are sought."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.read.document import check_text
from suchlike.read.ocr.need import ocr_advice
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.region import no_text_in_box, words_within
from suchlike.read.source import Opened
from suchlike.tabular.cell import Place
from suchlike.wording import named_pages


def chosen_pages(document: Opened, numbers: Iterable[int] | None, box: Place | None) -> list[Page]:
    with Pdf(document) as pdf:
        if box is not None:
            return [_cropped(pdf.page(box[0]), box, pdf.name)]
        pages = list(pdf.pages() if numbers is None else map(pdf.page, sorted(set(map(pdf.checked, numbers)))))
    textless = [page.number for page in pages if not page.has_text]
    check_text(pdf.name, has_text=len(textless) < len(pdf))
    if textless:
        warnings.warn(f"No text on {named_pages(textless)} of {pdf.name}.{ocr_advice()}", SuchlikeWarning, stacklevel=2)
    return pages


def _cropped(page: Page, box: Place, name: str) -> Page:
    kept = words_within(page, box[1:])
    if not kept.any():
        raise DocumentError(no_text_in_box(name, page))
    arrays = {name: getattr(page, name)[kept] for name in ("boxes", "baselines", "style", "run", "spaced", "upright")}
    return replace(page, texts=list(compress(page.texts, kept.tolist())), **arrays)
