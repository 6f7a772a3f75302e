"""The pages of several PDFs into the chains of their tables."""

from dataclasses import replace

from suchlike.layout.survey.survey import surveys
from suchlike.read.page import Drawing, Page
from suchlike.tabular.printed.chains import Chain, chains
from suchlike.tabular.printed.pieces import Piece, find_pieces
from suchlike.tabular.printed.selection import WORD_ARRAYS


def search(documents: list[list[Page]], *, boxed: bool) -> list[list[Chain]]:
    """If a box holds nothing that looks like a table, the user knows better, and all its text is one."""
    pieces: dict[int, list[Piece]] = {}
    for together in documents if boxed else [[page for pages in documents for page in pages]]:
        for survey in surveys(iter(together)):
            for piece in list(find_pieces(survey)) or (find_pieces(survey, whole=True) if boxed else ()):
                pieces.setdefault(id(piece.page), []).append(piece)
    return [list(chains(piece for page in pages for piece in pieces.get(id(page), ()))) for pages in documents]


def loose_pieces(pages: list[Page]) -> list[Piece]:
    """Those of some pages of one document, each knowing only its page's number and shape, so that it is small."""
    pieces = [piece for survey in surveys(iter(pages)) for piece in find_pieces(survey)]
    for piece in pieces:
        page = piece.page
        arrays = {name: getattr(page, name)[:0].copy() for name in WORD_ARRAYS}
        drawing = Drawing(*(each[:0].copy() for each in page.drawing))
        piece.page = replace(page, texts=[], styles=[], drawing=drawing, **arrays)
    return pieces
