"""Error-tolerant sub-graph matching by branch and bound.

Each node of the example takes one of its candidate words or is deleted. The cost of a match is the sum
of its node edits and edge edits; the search returns a match of least cost.
"""

import math
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from suchlike.limits import DEFAULT_LIMITS

DELETED = -1
_HARD = 4  # searches' worth of states, after which the rest of a passage gets little: such a template fits badly
_LITTLE = 25  # times fewer states


@dataclass
class Effort:
    """How many states a search may visit before its best match so far stands. Only dozens of like fields come near."""

    states: int = DEFAULT_LIMITS.effort
    spent: bool = False  # whether any search was cut short
    visited: int = 0  # by all searches so far

    @property
    def allowance(self) -> int:
        return self.states if self.visited < _HARD * self.states else self.states // _LITTLE


effort: ContextVar[Effort] = ContextVar("effort")


class Option(NamedTuple):
    cost: float
    word: int  # or DELETED
    line: int


class EdgeCosts(NamedTuple):
    split: float  # neighbours in a row now stand on different lines
    swap: float  # neighbours in reading order have changed places
    partial: float  # a row keeps one of two neighbours; a whole row's deletion edits no edge inside it


def edge_cost(costs: EdgeCosts, same_row: Any, word: Any, line: Any, next_word: Any, next_line: Any) -> Any:
    """The cost of the edge between two nodes that follow each other in the example: of one, or of arrays of them."""
    both = (word != DELETED) & (next_word != DELETED)
    one = (word == DELETED) != (next_word == DELETED)
    return (
        costs.split * (both & same_row & (line != next_line))
        + costs.swap * (both & (next_word < word))
        + costs.partial * (one & same_row)
    )


def _ranked(nodes: Sequence[Sequence[Option]]) -> list[list[Option]]:
    """Each node's options, cheapest first. None takes the only word of a node that cannot be deleted.

    So no branch is a dead end, and the first descent gives a match.
    """
    possible = [sorted(option for option in options if option.cost < math.inf) for options in nodes]
    needed = {options[0].word for options in possible if len(options) == 1} - {DELETED}
    return [[each for each in options if len(options) == 1 or each.word not in needed] for options in possible]


def cheapest(
    nodes: Sequence[Sequence[Option]], rows: Sequence[int], costs: EdgeCosts, allowed: Effort | None = None
) -> tuple[float, list[Option]]:
    """A match of least cost, in which no word serves two nodes. Nodes come in the example's reading order."""
    ranked = _ranked(nodes)
    # No edge costs less than nothing, so the cheapest option of each node still to place is a lower bound.
    bounds = [*reversed(list(accumulate(options[0].cost for options in reversed(ranked)))), 0.0]
    best: tuple[float, list[Option]] = (math.inf, [])
    chosen: list[Option] = []
    allowed = allowed or Effort()
    most = allowed.allowance
    # What is still to pay depends on the choices so far only through the last one and the words still wanted.
    wanted = [
        {option.word for options in ranked[depth:] for option in options} - {DELETED} for depth in range(len(ranked))
    ]
    reached: dict[tuple[int, Option, frozenset[int]], float] = {}

    def branch(depth: int, cost: float, used: frozenset[int]) -> None:
        nonlocal best
        if depth == len(ranked):
            best = (cost, chosen.copy())
            return
        if len(reached) > most and best[1]:
            allowed.spent = True
            return
        used &= wanted[depth]
        if chosen:
            if reached.get(state := (depth, chosen[-1], used), math.inf) <= cost:
                return
            reached[state] = cost
        for option in ranked[depth]:
            so_far = cost + option.cost
            if so_far + bounds[depth + 1] >= best[0]:
                break
            if chosen:
                so_far += edge_cost(costs, rows[depth] == rows[depth - 1], *chosen[-1][1:], *option[1:])
            if option.word not in used and so_far + bounds[depth + 1] < best[0]:
                chosen.append(option)
                branch(depth + 1, so_far, used | {option.word})
                chosen.pop()

    branch(0, 0.0, frozenset())
    allowed.visited += len(reached)
    return best
