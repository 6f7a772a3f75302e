"""A PDF into the chains of its tables."""

import warnings
from collections.abc import Iterable, Iterator

from suchlike.errors import SuchlikeWarning
from suchlike.layout.survey.survey import surveys
from suchlike.read.document import check_text
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened
from suchlike.tabular.cell import Place
from suchlike.tabular.printed.chains import Chain, chains
from suchlike.tabular.printed.pieces import find_pieces
from suchlike.tabular.printed.selection import chosen_pages
from suchlike.wording import named_pages


def search(document: Opened, numbers: Iterable[int] | None, box: Place | None) -> Iterator[Chain]:
    """If a box holds nothing that looks like a table, the user knows better, and all its text is one."""
    textless: list[int] = []

    def noted(pages: Iterator[Page]) -> Iterator[Page]:
        for page in pages:
            textless.extend([page.number] * (not page.texts))
            yield page

    with Pdf(document) as pdf:
        yield from chains(
            piece
            for survey in surveys(noted(chosen_pages(pdf, numbers, box)))
            for piece in list(find_pieces(survey)) or (find_pieces(survey, whole=True) if box else ())
        )
        check_text(pdf.name, has_text=len(textless) < len(pdf))
    if textless:
        warnings.warn(f"No text on {named_pages(textless)} of {document.name}.", SuchlikeWarning, stacklevel=2)
