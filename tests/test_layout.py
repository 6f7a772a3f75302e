"""The layout graph of generated pages."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike import Document
from suchlike.layout.columns import Edges
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.words import Words
from tests.pdfs import line, make_pdf, text


def sheet_of(*pages):
    return Sheet(Words.of(Document.read(make_pdf(*pages)).pages))


def spelled(graph, runs):
    return [" ".join(map(graph.words.spell, range(a, b + 1))) for a, b in zip(runs.first, runs.last, strict=True)]


def word(graph, wanted):
    return next(each for each in range(len(graph)) if graph.words.spell(each) == wanted)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.permutations([(row, column) for row in range(3) for column in range(3)]), st.floats(-0.9, 0.9))
def test_lines_do_not_depend_on_the_order_of_drawing(cells, jitter):
    graph = Graph(sheet_of([text(50 + 90 * c, 100 + 14 * r + jitter * c, f"r{r}c{c}") for r, c in cells]))
    assert spelled(graph, graph.lines) == [f"r{r}c0 r{r}c1 r{r}c2" for r in range(3)]


@pytest.mark.parametrize(("x", "ruled", "phrases"), [(76, False, 1), (76, True, 2), (110, False, 2)])
def test_a_wide_gap_or_a_rule_parts_phrases(x, ruled, phrases):
    graph = Graph(sheet_of([text(50, 100, "Alder"), text(x, 100, "Birch"), *[line(74.5, 90, 74.5, 104)] * ruled]))
    assert len(graph.phrases) == phrases


def test_blocks_are_wrapped_cells_and_not_whole_columns():
    cells = [text(50, 100, "Larkspur"), text(50, 112, "Meadows"), text(200, 100, "112")]
    graph = Graph(sheet_of([*cells, text(50, 124, "Mill"), text(200, 124, "16")]))
    heads = [graph.words.spell(graph.phrases.first[block]) for block in graph.block]
    assert heads == ["Larkspur", "112", "Larkspur", "Mill", "16"]


def test_adjacency_alignment_and_superiority():
    graph = Graph(
        sheet_of(
            [
                text(50, 80, "County", font="Helvetica-Bold", size=14),
                *(text(50, 100, "Alder"), text(200, 100, "Ten")),
                *(text(50, 114, "Birch"), text(206, 114, "Eleven")),
            ]
        )
    )
    alder, birch, eleven = (word(graph, each) for each in ("Alder", "Birch", "Eleven"))
    assert (graph.above[birch], graph.below[alder], graph.above[eleven]) == (alder, birch, word(graph, "Ten"))
    assert graph.aligned[graph.phrases.of[[birch, eleven]]].tolist() == [True, False]
    assert graph.superior.tolist() == [-1, 0, 0, 0, 0]


def test_running_headers_and_footers_are_flagged():
    bodies = (("Alder", "Ash"), ("Birch", "Beech"), ("Cedar", "Cherry"))
    pages = [
        [text(50, 40, "Annual report"), text(50, 100, first), text(50, 112, second), text(300, 760, f"Page {number}")]
        for number, (first, second) in enumerate(bodies, 1)
    ]
    assert Graph(sheet_of(*pages)).furniture.tolist() == [True, False, False, True] * 3


def test_columns_are_read_one_after_another_under_a_spanning_line():
    cells = [(50 + 260 * side, 100 + 14 * row, f"{'AB'[side]}{row}") for row in range(12) for side in (0, 1)]
    title = "A title that is long enough to run across both of the columns below it on the page"
    sheet = sheet_of([text(50, 70, title), *(text(x + dx, y, name) for x, y, name in cells for dx in (0, 190))])
    shifts = np.zeros(1, np.float32)
    graph = Graph(sheet, shifts, Edges(sheet, shifts).proposals()[0].columns)
    assert spelled(graph, graph.lines) == [title, *(f"{side}{row} {side}{row}" for side in "AB" for row in range(12))]
    assert graph.x0[word(graph, "B0")] == pytest.approx(graph.x0[word(graph, "A0")], abs=1)


def test_a_facing_page_is_laid_over_the_first():
    pages = [[text(x + shift, 100 + 14 * row, "Alder") for row in range(9) for x in (50, 230)] for shift in (0, 18)]
    sheet = sheet_of(*pages)
    assert sheet.shifts(sheet.landmarks(0)).tolist() == [0, 18]


def test_a_cell_that_fills_its_column_is_parted_from_the_next():
    cells = [("A", "1", "2", "3")] * 5 + [("B", "1", "2", "987654321")]
    page = [
        text(50, 100 + 12 * at, "{} {:>9} {:>9} {:>9}".format(*row), font="Courier") for at, row in enumerate(cells)
    ]
    graph = Graph(sheet_of(page))
    assert spelled(graph, graph.phrases)[-4:] == list(cells[-1])
