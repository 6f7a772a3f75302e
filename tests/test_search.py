"""Branch and bound against trying everything."""

import math
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.records.search import DELETED, EdgeCosts, Option, cheapest

costs = st.integers(0, 40).map(lambda quarters: quarters / 4)


@st.composite
def nodes(draw):
    """Words 0 to 2 stand on line 0, 3 to 5 on line 1, and so on. Nodes often want the same word."""
    words = draw(st.lists(st.integers(0, 8), max_size=4, unique=True))
    return [Option(draw(costs), DELETED, 0), *(Option(draw(costs), word, word // 3) for word in words)]


def total(match, rows, edges):
    cost = sum(option.cost for option in match)
    for (first, second), (row, next_row) in zip(pairwise(match), pairwise(rows), strict=True):
        kept = [option for option in (first, second) if option.word != DELETED]
        if len(kept) == 1 and row == next_row:
            cost += edges.partial
        if len(kept) == 2 and row == next_row and first.line != second.line:
            cost += edges.split
        if len(kept) == 2 and second.word < first.word:
            cost += edges.swap
    return cost


def is_one_to_one(match):
    words = [option.word for option in match if option.word != DELETED]
    return len(words) == len(set(words))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(nodes(), st.integers(0, 2)), min_size=1, max_size=5), st.builds(EdgeCosts, costs, costs, costs)
)
def test_the_search_finds_the_same_least_cost_as_brute_force(graph, edges):
    options, rows = [each for each, _ in graph], sorted(row for _, row in graph)
    cost, match = cheapest(options, rows, edges)
    assert cost == pytest.approx(min(total(each, rows, edges) for each in product(*options) if is_one_to_one(each)))
    assert is_one_to_one(match)
    assert total(match, rows, edges) == pytest.approx(cost)


def test_a_whole_row_is_deleted_more_cheaply_than_half_of_one():
    gone = [Option(1, DELETED, 0)]
    edges = EdgeCosts(split=1, swap=1, partial=5)
    assert cheapest([gone, gone], [0, 0], edges)[0] == 2
    assert cheapest([[Option(1, 7, 0)], gone], [0, 0], edges)[0] == 7


def test_many_nodes_in_close_ties_do_not_explode():
    options = [[Option(1, DELETED, 0), Option(0, 2 * at, at), Option(0.01, 2 * at + 1, at)] for at in range(200)]
    cost, match = cheapest(options, [0] * 200, EdgeCosts(0.3, 0.3, 0.3))
    assert cost == pytest.approx(199 * 0.3)
    assert [option.word for option in match] == list(range(0, 400, 2))


def test_many_nodes_that_want_the_word_of_a_later_one_that_must_have_it_do_not_explode():
    others = [Option(1 + word / 100, word, 0) for word in range(1, 40)]
    wanting, anchor = [Option(9, DELETED, 0), Option(0, 0, 0), *others], [Option(0, 0, 0), Option(math.inf, DELETED, 0)]
    _, match = cheapest([*[wanting] * 30, anchor], [0] * 31, EdgeCosts(0.3, 0.3, 0.1))
    assert [option.word for option in match].index(0) == 30
