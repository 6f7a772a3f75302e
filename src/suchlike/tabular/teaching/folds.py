"""Labelled tables into the folds of a cross-validation."""

from collections import defaultdict
from collections.abc import Sequence

from suchlike.errors import ModelError
from suchlike.tabular.teaching.samples import Sample, shuffled

COUNT = 5


def usual_unit(samples: Sequence[Sample]) -> str:
    return "site" if len({sample.site for sample in samples if sample.site}) >= COUNT else "table"


def folds_of(samples: Sequence[Sample], by: str) -> list[list[Sample]]:
    """A site's tables, or copies of one table, stay together. The largest groups are dealt first, to even the folds."""
    groups = defaultdict(list)
    for sample in shuffled(samples):
        groups[sample.site if by == "site" else sample.html].append(sample)
    if len(groups) < COUNT:
        advice = 'Give each table its "site", or use --by table.' if by == "site" else "Label more."
        raise ModelError(f"Cross-validation by {by} needs {COUNT} different {by}s, not {len(groups)}. {advice}")
    folds: list[list[Sample]] = [[] for _ in range(COUNT)]
    for group in sorted(groups.values(), key=len, reverse=True):
        min(folds, key=len).extend(group)
    return folds
