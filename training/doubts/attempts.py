"""Wrappers learned from random rows of the cases, as a user would learn them."""

import random
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import suchlike
from training.cases import Case
from training.truth import Row

_LONGEST = 100  # pages: a longer document takes long to match, and teaches no more
_ALL_FIELDS = 0.85  # the share of attempts that type every field
_FULLEST = 0.8  # the share whose example is one of the fullest rows


@dataclass(frozen=True)
class Attempt:
    case: Case
    wrapper: suchlike.Wrapper


def attempts(case: Case, count: int, kept: Path) -> Iterator[Attempt]:
    """Learning is slow, so the wrappers are kept in a folder."""
    if max(len(truth.pages) for truth in case.truths) > _LONGEST:
        return
    kept.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        path = kept / f"{case.folder.name}-{number}.json"
        if not path.exists():
            example = _example(case.truths[0].rows, random.Random(path.name))
            with warnings.catch_warnings(action="ignore"), suppress(suchlike.ExampleError):
                suchlike.learn(suchlike.Document(path.stem, case.truths[0].pages), like=example).save(path)
        if path.exists():
            yield Attempt(case, suchlike.Wrapper.load(path))


def _example(rows: list[Row], dice: random.Random) -> Row:
    most = max(sum(map(bool, row.values())) for row in rows)
    fullest = [row for row in rows if sum(map(bool, row.values())) == most]
    row = dice.choice(fullest if dice.random() < _FULLEST else rows)
    if dice.random() < _ALL_FIELDS:
        return row
    key = max(row, key=lambda name: len({each[name] for each in rows}) * all(each[name] for each in rows))
    return {name: value for name, value in row.items() if name == key or dice.random() < 0.5}
