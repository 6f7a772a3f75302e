"""The pages of several PDFs into the chains of their tables."""

from suchlike.layout.survey.survey import surveys
from suchlike.read.page import Page
from suchlike.tabular.printed.chains import Chain, chains
from suchlike.tabular.printed.pieces import Piece, find_pieces


def search(documents: list[list[Page]], *, boxed: bool) -> list[list[Chain]]:
    """If a box holds nothing that looks like a table, the user knows better, and all its text is one."""
    pieces: dict[int, list[Piece]] = {}
    for together in documents if boxed else [[page for pages in documents for page in pages]]:
        for survey in surveys(iter(together)):
            for piece in list(find_pieces(survey)) or (find_pieces(survey, whole=True) if boxed else ()):
                pieces.setdefault(id(piece.page), []).append(piece)
    return [list(chains(piece for page in pages for piece in pieces.get(id(page), ()))) for pages in documents]
