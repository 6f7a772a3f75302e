"""The paper's two methods (Kitayama, Shimada and Endo, equations 3 to 5, and 7). Each finds one attribute line."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from suchlike.arrays import Floats, Ints, spread
from suchlike.attributes.words import cell_weight, words_of
from suchlike.tabular.grids import Grids
from suchlike.tabular.verdicts import Verdict, Verdicts

SIMPLE_THRESHOLD = 0.15  # the paper's, set by hand
_PRECISION = 9  # decimals: lines that tie on paper must tie here too


def by_paper(grids: Grids, weights: Mapping[str, float], method: str, threshold: float) -> Verdicts:
    return by_cell_weights(grids, cell_weights(grids, weights), method, threshold)


def cell_weights(grids: Grids, weights: Mapping[str, float], segment: Callable[[str], list[str]] = words_of) -> Floats:
    weigh = cache(lambda text: cell_weight(segment(text), weights))
    return np.fromiter(map(weigh, grids.texts), float, len(grids.texts))


def by_cell_weights(grids: Grids, cells: Floats, method: str, threshold: float) -> Verdicts:
    rows = _best_lines(grids, cells, method, grids.row, grids.rowspan, grids.heights)
    cols = _best_lines(grids, cells, method, grids.col, grids.colspan, grids.widths)
    verdicts = []
    for (row_score, row), (col_score, col) in zip(rows, cols, strict=True):
        score = max(row_score, col_score)
        lines = ([row], []) if row_score == score else ([], [col])
        verdicts.append(Verdict("data", score, *lines) if score > threshold else Verdict("layout", score, [], []))
    return Verdicts(verdicts, cells)


def _best_lines(
    grids: Grids, cells: Floats, method: str, along: Ints, extent: Ints, sizes: Ints
) -> list[tuple[float, int]]:
    """The score and position of each table's likeliest row, or column. A cell is in every line that it spans."""
    firsts = np.cumsum(sizes) - sizes
    cell, line = spread(firsts[grids.table] + along, firsts[grids.table] + along + extent)
    total, count = np.bincount(line, cells[cell], sizes.sum()), np.bincount(line, minlength=sizes.sum())
    scores = total / np.maximum(count, 1)  # (7)
    if method == "influence":
        whole, size = (np.repeat(np.bincount(grids.table, each, len(grids)), sizes) for each in (cells, None))
        others = (whole - total) / np.maximum(size - count, 1)  # (4)
        scores = (whole / np.maximum(size, 1) - others) * (size > count)  # (3) and (5)
    tables = np.split(scores.round(_PRECISION), firsts[1:])
    return [(float(each.max()), int(each.argmax())) if len(each) else (0.0, 0) for each in tables]
