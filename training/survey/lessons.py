"""Generated pages into the network's inputs and right answers."""

from typing import NamedTuple

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.sheet import Sheet
from suchlike.layout.survey.evidence import evidence
from suchlike.layout.survey.fragments import Fragments
from suchlike.layout.survey.ink import Ink
from suchlike.layout.survey.judge import HEADER, OUTPUTS, ROLE, ROLES, SAME_BLOCK, SAME_TABLE, SPANS
from suchlike.layout.words import Words
from suchlike.read.pdf import Pdf
from training.pages import Piece, make_page

PAGES = 6  # in a lesson, which is one step of the descent
_OTHER_BLOCKS = 0.3  # the weight of a paragraph's links, where a cell's have 1


class Lesson(NamedTuple):
    features: Floats
    neighbours: Ints
    line: Ints
    answers: Floats
    weights: Floats


def lesson(number: int) -> Lesson:
    pages, pieces = [], []
    for seed in range(number * PAGES, (number + 1) * PAGES):
        data, drawn = make_page(seed)
        with Pdf(data) as pdf:
            if (page := pdf.page(1)).texts and not page.turns:
                pages.append(page)
                pieces.append(drawn)
    fragments = Fragments(Sheet(Words.of(pages)))
    own = [piece for at, drawn in enumerate(pieces) for piece in _pieces(fragments.boxes[fragments.page == at], drawn)]
    answers, weights = _answers(own, fragments.neighbours)
    # A dense page teaches little more than a sparse one.
    weights *= (100 / (np.bincount(fragments.page)[fragments.page, None] + 30)) ** 0.6
    features = evidence(fragments, Ink(fragments))
    halves = (np.ascontiguousarray(each, np.float16) for each in (features, answers, weights))
    return Lesson(next(halves), fragments.neighbours.astype(np.int32), fragments.line, *halves)


def _pieces(boxes: Floats, pieces: list[Piece]) -> list[Piece]:
    """The piece that overlaps each box most."""
    drawn = np.array([piece.box for piece in pieces])
    overlap = np.minimum(boxes[:, None, 2:], drawn[:, 2:]) - np.maximum(boxes[:, None, :2], drawn[:, :2])
    return [pieces[at] for at in (overlap.clip(0).prod(axis=2) + overlap.min(axis=2) / 1000).argmax(axis=1)]


def _answers(pieces: list[Piece], neighbours: Ints) -> tuple[Floats, Floats]:
    role, block, table, colspan, rowspan, header = np.array(
        [(ROLES.index(each.role), each.block, each.table, each.colspan, each.rowspan, each.header) for each in pieces]
    ).T
    tabular, there = (role == ROLES.index("table"))[:, None], neighbours >= 0
    answers, weights = np.zeros((2, len(pieces), OUTPUTS))
    answers[:, ROLE], weights[:, ROLE] = role[:, None] == np.arange(len(ROLES)), 0.3
    weights[:, ROLES.index("table")] = 2
    answers[:, SAME_TABLE] = tabular & tabular[neighbours, 0] & (table[neighbours] == table[:, None])
    answers[:, SAME_BLOCK] = (block[neighbours] == block[:, None]) & (table[neighbours] == table[:, None])
    weights[:, SAME_TABLE] = there * tabular
    weights[:, SAME_BLOCK] = there * np.where(tabular, 1, _OTHER_BLOCKS * (role != ROLES.index("figure"))[:, None])
    answers[:, SPANS], weights[:, SPANS] = np.column_stack([colspan, rowspan]) > 1, tabular * 0.5
    answers[:, HEADER], weights[:, HEADER] = header, tabular[:, 0] * 0.5
    return answers, weights
