"""Seeded, made-up pages with the role of every piece of text, to train the table finder on."""

from training.pages.answers import Piece, tables_of
from training.pages.page import make_page

__all__ = ["Piece", "make_page", "tables_of"]
