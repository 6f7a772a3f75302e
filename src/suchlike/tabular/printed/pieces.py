"""The part of a table that one page prints, with its cells' text and looks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suchlike.arrays import Floats, Ints, table
from suchlike.layout.survey.judge import HEADER
from suchlike.layout.survey.survey import Survey
from suchlike.network import chance
from suchlike.read.page import Page
from suchlike.tabular.printed.contents import lists_contents
from suchlike.tabular.printed.grid import Placed, extents, hull, place, shape_of
from suchlike.tabular.printed.margins import Margins, margins_of
from suchlike.tabular.printed.regions import find_cells, find_regions
from suchlike.tabular.printed.spans import grow_spans

LOOKS = ("th", "bold", "italic", "coloured", "shaded")
_BULLET = re.compile(r"[•▪●◦■\uf020-\uf0ff]")
_UNSPACED = re.compile(r"(?:\S-|[\u3000-\u30ff\u3400-\u9fff])$")
_NEW_PARAGRAPH_EM = 1.9
_FEWEST_RULES = 5  # more than a frame: vertical lines of prose stand in rank and file, so only rules show a table


@dataclass
class Piece:
    page: Page
    members: Ints  # fragments of the page's survey
    score: float
    places: Ints  # for each cell: first column, first row, and the column and row after the last
    boxes: Floats
    texts: list[str]
    looks: Floats  # a column for each of `LOOKS`
    margins: Margins
    caption: str

    @cached_property
    def _extents(self) -> Floats:
        return extents(self.boxes, self.places, 0)

    @property
    def middles(self) -> Floats:
        """Of its columns."""
        middles: Floats = self._extents.mean(axis=1)
        return middles

    @property
    def cuts(self) -> Floats:
        """Between its columns."""
        return np.sort(self._extents[1:, 0] + self._extents[:-1, 1]) / 2

    @cached_property
    def shape(self) -> tuple[int, int]:
        return shape_of(self.places)

    @cached_property
    def box(self) -> Floats:
        return hull(self.boxes)


def find_pieces(survey: Survey, *, whole: bool = False) -> Iterator[Piece]:
    """With `whole`, all the text is one table."""
    regions: list[Ints] = [np.flatnonzero(~survey.fragments.typed_rule)] if whole else find_regions(survey)
    if not any(map(len, regions)):
        return
    fragments, cells = survey.fragments, find_cells(survey, regions)
    styles = np.array([(each.bold, each.italic, each.colour > 0) for each in fragments.sheet.words.styles])
    shaded = survey.ink.shades[1].cover(fragments.page, *fragments.middles) > 0
    looks = table(survey.odds[:, HEADER] > 0, styles[fragments.style], shaded)
    for members in regions:
        page = survey.pages[fragments.page[members[0]]]
        if page.vertical and not (whole or len(page.drawing.lines) >= _FEWEST_RULES):
            continue
        placed = place(survey, members, cells)
        if placed.shape[1] < 2:
            continue
        grow_spans(survey, placed)
        placed = placed.in_order()  # a cell may have grown upwards
        order = np.argsort(placed.cell, kind="stable")
        firsts = members[order[placed.cell[order].searchsorted(np.arange(len(placed.places)))]]
        score = float(chance(survey.odds_of("table")[members]).mean())
        texts = _texts(survey, placed, order, firsts)
        if not whole and lists_contents(placed, texts):
            continue
        margins = margins_of(survey, members, hull(placed.boxes))
        caption = " ".join(fragments.texts[each] for each in margins.caption.tolist())
        yield Piece(page, members, score, placed.places, placed.boxes, texts, looks[firsts], margins, caption)


def _texts(survey: Survey, placed: Placed, order: Ints, firsts: Ints) -> list[str]:
    """Wrapped lines are rejoined. A paragraph or a bullet starts a new one."""
    fragments, spelled = survey.fragments, survey.fragments.texts
    texts = list(map(spelled.__getitem__, firsts.tolist()))
    members, cells = placed.members[order], placed.cell[order]
    drops = np.diff(fragments.boxes[members, 1]) / fragments.em[members[1:]]
    later = np.flatnonzero(cells[1:] == cells[:-1])
    steps = (each[later].tolist() for each in (members, members[1:], cells, drops))
    for one, other, cell, drop in zip(*steps, strict=True):
        before, text = spelled[one], spelled[other]
        texts[cell] += (joint(before, text, drop) if drop > 0.5 else " ") + text
    return texts


def joint(line: str, following: str, drop_em: float = 1) -> str:
    if drop_em > _NEW_PARAGRAPH_EM or _BULLET.match(following):
        return "\n"
    return "" if _UNSPACED.search(line[-2:]) else " "
