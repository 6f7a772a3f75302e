"""How well each method did."""

from collections.abc import Iterable
from typing import NamedTuple


class Score(NamedTuple):
    method: str
    threshold: float  # the mean over the folds, if it is trained
    setting: str  # where the threshold came from: "fixed", "trained" (equation 6) or "sweep"
    trained_on: int | None  # tables, in the mean fold; None for a saved model
    tested_on: int
    kind: float  # the share of tables rightly called data or layout
    structure: float  # the share with the right kind and exactly the right attribute lines


class Scores(list[Score]):
    """A score for each method and threshold, and then those for less training data."""

    def __init__(self, scores: Iterable[Score], by: str | None = None) -> None:
        super().__init__(scores)
        self.by = by  # "site" or "table", or None for a saved model

    def __repr__(self) -> str:
        return "<Scores" + "".join(f"\n  {' '.join(filter(None, row))}" for row in [Score._fields, *self.rows()]) + ">"

    def rows(self) -> list[list[str]]:
        """As text, under the names of `Score`."""
        return [
            [method, f"{threshold:.4f}", setting, str(trained_on or ""), str(tested), f"{kind:.3f}", f"{structure:.3f}"]
            for method, threshold, setting, trained_on, tested, kind, structure in self
        ]
