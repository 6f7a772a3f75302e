"""The types and names that several folders share. It loads nothing heavy, so a command can use it at once."""

from collections.abc import Callable
from typing import Literal

Box = tuple[float, float, float, float]  # x0, top, x1 and bottom
Place = tuple[int, float, float, float, float]  # a page, and a box on it
Progress = Callable[[int, int], None]  # hears how much is done, and how much there is in all
Medium = Literal["pdf", "html"]

MEDIA: dict[Medium, str] = {"pdf": "PDF", "html": "HTML"}  # as messages name them
OWN_KEYS = ("_source", "_page", "_cost", "_doubts", "_boxes")  # that follow a record's fields
