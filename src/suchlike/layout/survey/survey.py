"""Pages into fragments, with the network's judgement of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.sheet import Sheet
from suchlike.layout.survey.evidence import evidence
from suchlike.layout.survey.fragments import Fragments
from suchlike.layout.survey.ink import Ink
from suchlike.layout.survey.judge import ROLE, ROLES, judge, shipped
from suchlike.layout.words import Words
from suchlike.read.page import Page

_WORDS_AT_ONCE = 8_000  # enough to spread the fixed cost, and few enough for the processor's cache


class Survey:
    """Of pages that have text."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self.fragments = fragments = Fragments(Sheet(Words.of(pages)))
        self.ink = Ink(fragments)
        self.odds: Floats = judge(shipped(), evidence(fragments, self.ink), fragments.neighbours, fragments.line)
        """A row for each fragment, with the columns that `judge` names."""

    def odds_of(self, role: str) -> Floats:
        return self.odds[:, ROLE][:, ROLES.index(role)]

    def links(self, question: slice, side: int, among: Flags) -> tuple[Ints, Ints, Floats]:
        """Fragments, their neighbours on one side, and the odds of a question about each pair.

        Where two are each other's neighbours, both have a say.
        """
        neighbours, odds, back = self.fragments.neighbours, self.odds[:, question], (side + 2) % 4
        ones = np.flatnonzero(among & (neighbours[:, side] >= 0) & among[neighbours[:, side]])
        others = neighbours[ones, side]
        own = odds[ones, side]
        return ones, others, np.where(neighbours[others, back] == ones, (own + odds[others, back]) / 2, own)


def surveys(pages: Iterator[Page]) -> Iterator[Survey]:
    """A few pages at a time, so that memory does not grow with the document."""
    waiting: list[Page] = []
    words = 0
    for page in pages:
        if page.texts:
            waiting.append(page)
            if (words := words + len(page.texts)) > _WORDS_AT_ONCE:
                yield Survey(waiting)
                waiting, words = [], 0
    if waiting:
        yield Survey(waiting)
