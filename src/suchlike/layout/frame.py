"""What a wrapper knows of its documents' pages, so that all of them are laid out alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from suchlike.layout.columns import Columns, Edges
from suchlike.layout.cuts import Cut, cut
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Landmark, Sheet
from suchlike.layout.words import Words
from suchlike.layout.wrapping import Hyphens
from suchlike.read.page import Page

_CONVINCING = 0.45  # likeness of columns; a document with text in only its first column stays far below
_FAMILIAR = 0.25  # added for the number of columns that the example's document had
_NARROWEST = 0.7  # share of that document's column width


@dataclass(frozen=True)
class Frame:
    cuts: list[Cut]
    landmarks: list[Landmark]
    columns: Columns
    hyphens: Hyphens = "guess"

    def lay_out(self, pages: Sequence[Page]) -> Graph:
        sheet = Sheet(cut(Words.of(pages), self.cuts))
        shifts, columns = sheet.shifts(self.landmarks), self.columns
        if len(columns) > 1:
            # Another issue of a report may have moved its gutters, or set more columns or fewer.
            ranked = [
                (each.likeness + _FAMILIAR * (len(each.columns) == len(columns)), each.columns)
                for each in Edges(sheet, shifts).proposals()
                if each.likeness > _CONVINCING and each.columns.offsets[0] > _NARROWEST * columns.offsets[0]
            ]
            columns = max([(_CONVINCING + _FAMILIAR, columns), *ranked], key=lambda each: each[0])[1]
        return Graph(sheet, shifts, columns, self.hyphens)
