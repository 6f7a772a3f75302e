"""The model's three questions, each asked with the answers to those before: which rows, which columns, what kind."""

from collections.abc import Generator

import numpy as np

from suchlike.arrays import Floats
from suchlike.network import chance
from suchlike.tabular.features import Cells

INPUTS = {"rows": 369, "cols": 412, "kind": 269}
_WORDING = 18  # the first features of a cell: the weights of its words, and the gist of its shape


def stages(cells: Cells) -> Generator[Floats, Floats, None]:
    """Yields each stage's features, and is sent its log odds."""
    rows, cols, tables = cells.rows, cells.cols, cells.table_features()
    row_means = rows.means(cells.features, np.ones(len(cells.text)))
    row_odds = yield rows.features(row_means, tables)

    heading = chance(row_odds)
    headings = rows.pooled(row_means, heading)
    tables = np.hstack([tables, rows.verdicts(row_odds)])
    # A column is judged by its cells under the headings, and by its own heading.
    col_means = cols.means(cells.features, 1.01 - heading[rows.of])
    headed = heading[rows.of] + 1e-6
    strength = np.minimum(np.bincount(cols.of, headed), 1)[:, None]
    col_heads = np.hstack([cols.means(cells.features[:, :_WORDING], headed) * strength, strength], dtype=np.float32)
    col_odds = yield np.hstack([cols.features(col_means, tables), col_heads, cols.shifted(col_heads, 1)])

    key = chance(col_odds)
    pools = [headings, cols.pooled(col_means, key), cols.pooled(col_means, (1 - key) * cols.size)]
    yield np.hstack([*pools, rows.pooled(rows.places[:, :11], 1 - heading), tables, cols.verdicts(col_odds)])
