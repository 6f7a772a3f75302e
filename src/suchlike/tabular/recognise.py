"""Grids into verdicts, by any of the three methods."""

import numpy as np

from suchlike.arrays import Flags, Floats, among, changes
from suchlike.network import chance
from suchlike.tabular.features import Cells
from suchlike.tabular.grids import Grids
from suchlike.tabular.lines import Lines
from suchlike.tabular.model import Model
from suchlike.tabular.paper import SIMPLE_THRESHOLD, by_paper
from suchlike.tabular.stages import stages
from suchlike.tabular.verdicts import Verdict, Verdicts

_FULL = 0.6  # of the cells of the fullest row
_DECIMALS = 2  # coarse enough that a score does not depend on which tables were judged with it


def usual_threshold(model: Model, method: str) -> float:
    return {"model": 0.5, "influence": model.threshold, "simple": SIMPLE_THRESHOLD}[method]


def recognise(grids: Grids, model: Model, method: str = "model", threshold: float | None = None) -> Verdicts:
    """A table is data if its score exceeds the threshold."""
    if threshold is None:
        threshold = usual_threshold(model, method)
    if method != "model":
        return by_paper(grids, model.weights, method, threshold)
    if not any(grids.texts):
        return Verdicts([Verdict("layout", 0.0, [], []) for _ in range(len(grids))], np.zeros(len(grids.texts)))
    cells = Cells(grids)
    cells.weigh(model.lexicon)
    questions = stages(cells)
    row_odds = model.networks["rows"](next(questions))
    col_odds = model.networks["cols"](questions.send(row_odds))
    scores = chance(model.networks["kind"](questions.send(col_odds))) * (cells.rows.count > 0)
    rows = _positions(cells.rows, _with_repeats(cells, _without_strays(cells.rows, row_odds > 0)))
    verdicts = [
        Verdict("data", score, *lines) if score > threshold else Verdict("layout", score, [], [])
        for score, *lines in zip(
            scores.astype(float).round(_DECIMALS).tolist(), rows, _positions(cells.cols, col_odds > 0), strict=True
        )
    ]
    return Verdicts(verdicts, cells.likelihood)


def _without_strays(rows: Lines, headings: Flags) -> Flags:
    """A header further down renames the columns, so it must name most of them. A bold subtotal does not."""
    full = rows.size > _FULL * rows.highest(rows.size)[rows.table]
    run = np.cumsum(changes(headings) | (rows.rank == 0))
    first = np.full(len(rows.count), len(run) + 1)
    np.minimum.at(first, rows.table[headings], run[headings])
    kept: Flags = headings & ((run == first[rows.table]) | (np.bincount(run, full)[run] > 0))
    return kept


def _with_repeats(cells: Cells, headings: Flags) -> Flags:
    """A row that says what an attribute row says, in the same columns, is one too."""
    rows, scrambled = cells.rows, np.sin(cells.text * 1.0 + cells.grids.col[cells.filled] * 0.7071)
    signatures: Floats = np.bincount(rows.of, scrambled) + rows.table * 1j
    return among(signatures, signatures[headings])


def _positions(lines: Lines, chosen: Flags) -> list[list[int]]:
    positions: list[list[int]] = [[] for _ in lines.count]
    for table, position in zip(lines.table[chosen].tolist(), lines.position[chosen].tolist(), strict=True):
        positions[table].append(position)
    return positions
