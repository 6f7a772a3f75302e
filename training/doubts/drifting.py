"""How often drift is reported: of other documents and altered tables it should be, and of true siblings not."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import suchlike
from suchlike.layout.spelling import squeeze
from suchlike.read.page import Page
from training.cases import Case
from training.doubts.alterations import alterations
from training.doubts.attempts import attempts
from training.truth import Row

_OTHERS = 3  # documents that each wrapper is tried on
_PAGES = 6  # of each document that is not the case's own
_RIGHT = 0.9  # the share of its records with which a document counts as having come out right


def report_drift(cases: list[Case], kept: Path) -> None:
    rng, tallies = np.random.default_rng(0), defaultdict[str, list[tuple[bool, bool]]](list)
    for case in cases:
        for attempt in attempts(case, 1, kept):
            for kind, pages, rows in _documents(case, cases, rng):
                records = attempt.wrapper.extract(suchlike.Document(kind, pages))
                right = {tuple(squeeze(row[name]) for name in records.fields) for row in rows}
                count = sum(tuple(squeeze(value or "") for value in each.values()) in right for each in records)
                drifted = not records or len(records.doubts) > len(attempt.wrapper.doubts)
                doubted = drifted or sum(bool(each.doubts) for each in records) > len(records) / 2
                tallies[f"{kind}, {'right' if count > _RIGHT * len(records) else 'wrong'}"].append((drifted, doubted))
    print(f"{'':16} documents  reported or empty  or mostly doubted")
    for kind, found in sorted(tallies.items()):
        print(f"{kind:16} {len(found):9}", *(f"{count:18}" for count in np.sum(found, axis=0)))


def _documents(case: Case, cases: list[Case], rng: np.random.Generator) -> Iterator[tuple[str, list[Page], list[Row]]]:
    for kind, truth in zip(("own", "sibling"), case.truths, strict=False):
        yield kind, truth.pages, truth.rows
    for index in rng.permutation(len(cases))[:_OTHERS]:
        if cases[index] is not case:
            yield "other", cases[index].truths[0].pages[:_PAGES], []
    if case.usable and len(case.truths[0].pages) <= 2 * _PAGES:
        yield from ((kind, pages, case.truths[0].rows) for kind, pages in alterations(case, rng))
