"""Array types, and the few array idioms that several steps share."""

from collections.abc import Hashable, Iterable
from itertools import repeat
from math import isqrt
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)
_SPARSE = 32  # unused numbers for each key, beyond which sorting the keys is quicker than counting them


def intern(items: Iterable[Item], known: dict[Item, int]) -> Ints:
    """A number for each item, the same for equal items. New ones are added to `known`."""
    return np.fromiter(map(known.setdefault, items, map(len, repeat(known))), np.int32)


def changes(values: NDArray[Any]) -> Flags:
    """True at the first item, and wherever an item differs from the one before."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """In order. `np.unique` hashes them first, which takes several times as long."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def among(values: NDArray[Any], others: NDArray[Any]) -> Flags:
    """`np.isin` for numbers, which on short arrays spends most of its time choosing a method."""
    ordered = np.sort(others, axis=None)
    if not len(ordered):
        return np.zeros(values.shape, bool)
    found: Flags = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def median(values: NDArray[Any]) -> Any:
    """Of at least one value. `np.median` loads `numpy.ma`, which takes longer than matching a page."""
    ordered = np.sort(values)
    return (ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def numbered(keys: Ints) -> Ints:
    """A number for each key, the same for equal keys, and small enough to count by."""
    low, high = int(keys.min(initial=0)), int(keys.max(initial=0))
    return keys - low if high - low < _SPARSE * len(keys) else np.unique(keys, return_inverse=True)[1]


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of each range `start <= number < stop`, as (which range, number)."""
    lengths = np.maximum(stops - starts, 0)
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) - (lengths.cumsum() - lengths - starts)[owner]


def over_ranges(operation: np.ufunc, values: NDArray[Any], firsts: Ints, lasts: Ints) -> NDArray[Any]:
    """Reduce `values[first : last + 1]` for each pair. `values` must reach beyond every `last`."""
    if not len(firsts):
        return values[:0]
    return operation.reduceat(values, np.column_stack([firsts, lasts + 1]).ravel())[::2]


def run_down(operation: np.ufunc, grid: NDArray[Any]) -> None:
    """`operation.accumulate` in place. That goes down each column alone; blocks of rows take a quarter of the time."""
    step = isqrt(len(grid)) + 1
    for row in range(1, step):
        later = grid[row::step]
        operation(later, grid[row - 1 :: step][: len(later)], out=later)
    for row in range(step, len(grid), step):
        operation(grid[row : row + step], grid[row - 1], out=grid[row : row + step])


def latest(flags: Flags) -> Ints:
    """For each place, the last flagged place before it, or -1."""
    places = np.where(flags, np.arange(len(flags)), -1)
    return np.concatenate([[-1], np.maximum.accumulate(places)[:-1]])


def roots(parents: Ints) -> Ints:
    """The end of each chain of parents. A root is its own parent."""
    while not np.array_equal(further := parents[parents], parents):
        parents = further
    return parents


def components(count: int, ones: Ints, others: Ints) -> Ints:
    """For each of some items, the first of those that a chain of pairs joins it to."""
    first: Ints = np.arange(count)
    while (apart := first[ones] != first[others]).any():
        ones, others = first[ones[apart]], first[others[apart]]
        np.minimum.at(first, np.maximum(ones, others), np.minimum(ones, others))
        first = roots(first)
    return first


def tally(keys: Ints) -> Ints:
    """How often each item's key occurs."""
    numbers = numbered(keys)
    return np.bincount(numbers)[numbers]


def table(*columns: NDArray[Any] | float) -> Floats:
    """Columns, blocks of columns and constants side by side. The first gives the number of rows."""
    blocks = {at: each.T for at, each in enumerate(columns) if isinstance(each, np.ndarray) and each.ndim == 2}
    width = len(columns) - len(blocks) + sum(map(len, blocks.values()))
    result, row = np.empty((width, len(np.asarray(columns[0]))), np.float32), 0
    for at, column in enumerate(columns):
        if (block := blocks.get(at)) is not None:
            result[row : row + len(block)] = block
            row += len(block)
        else:
            result[row] = column
            row += 1
    return result.T
