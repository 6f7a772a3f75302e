"""What a method concludes about each table."""

from typing import NamedTuple

from suchlike.arrays import Floats


class Verdict(NamedTuple):
    kind: str
    score: float
    attribute_rows: list[int]
    attribute_cols: list[int]


class Verdicts(NamedTuple):
    tables: list[Verdict]
    likelihood: Floats  # of each cell
