"""Labelled tables into scores: by cross-validation, or of a saved model."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from suchlike.attributes.lexicon import UNKNOWN, Lexicon
from suchlike.attributes.words import words_of
from suchlike.errors import ModelError
from suchlike.tabular import METHODS
from suchlike.tabular.grids import Grids
from suchlike.tabular.model import Model
from suchlike.tabular.paper import by_cell_weights, cell_weights
from suchlike.tabular.recognise import recognise, usual_threshold
from suchlike.tabular.teaching.fitting import Step, fit_model
from suchlike.tabular.teaching.folds import folds_of, usual_unit
from suchlike.tabular.teaching.samples import Given, Sample, in_parts, meets_paper, read_samples, shuffled, warn
from suchlike.tabular.teaching.scores import Score, Scores
from suchlike.tabular.teaching.training import lack_of, lessons, silent
from suchlike.tabular.teaching.weights import Segment, weights_of
from suchlike.tabular.verdicts import Verdict

SWEEP = (0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1)  # the paper's Table 1
SHARES = (1, 1 / 2, 1 / 4, 1 / 8, 1 / 16)  # of the training data, along the curve
_NO_LEXICON = Lexicon([], np.zeros((0, len(UNKNOWN))))
Part = tuple[Sequence[Sample], Grids]


class _Trial(NamedTuple):
    """One method at one threshold."""

    method: str
    setting: str
    threshold: float | None = None  # None for the method's own


def evaluate(
    tables: Given | Iterable[Given],
    *,
    by: str | None = None,
    methods: Collection[str] = METHODS,
    paper: bool = False,
    labels: Collection[str] = (),
    curve: bool = False,
    model: Model | str | os.PathLike[str] | None = None,
    progress: Step | None = None,
) -> Scores:
    """The accuracy of each method in five-fold cross-validation `by` "table" or "site", or else that of a `model`.

    Each fold's model is trained from nothing, since the shipped one may have seen the tables. `paper` keeps the tables
    that pass the paper's filter, and `labels` those whose labels have one of some origins. `curve` adds scores for
    less training data.

    >>> evaluate("labelled.jsonl", by="site")[0].structure
    0.912
    """
    if by not in (None, "table", "site") or not methods or not set(methods) <= set(METHODS):
        raise ValueError(f"by must be table or site, and methods some of {', '.join(METHODS)}")
    if model is not None and (by or curve):
        raise ValueError("a given model is not trained, so by and curve do not apply")
    samples, segment, step = _chosen(read_samples(tables), paper, labels), cache(words_of), progress or silent
    if model is None:
        by = by or usual_unit(samples)
        return Scores(_cross_validated(folds_of(samples, by), methods, curve, segment, step), by)
    tally = _Tally(_trials(methods, sweep=True), segment)
    tally.add(model if isinstance(model, Model) else Model.load(model), in_parts(samples, partial(step, "scoring")))
    return Scores(tally.scores(None))


def _chosen(samples: list[Sample], paper: bool, labels: Collection[str]) -> list[Sample]:
    if not (labelled := [each for each in samples if each.kind]):
        raise ModelError('No table has a "kind" to compare with. Give labelled JSON Lines.')
    if len(labelled) < len(samples):
        warn(f"{len(samples) - len(labelled):,} of {len(samples):,} tables have no labels, and are left out.")
    chosen = [each for each in labelled if not labels or each.labels in labels]
    if not chosen:
        origins = ", ".join(sorted({repr(each.labels) for each in labelled}))
        raise ModelError(f'No table has such "labels". They have {origins}.')
    if paper and not (chosen := [each for each in chosen if meets_paper(each.html)]):
        raise ModelError("No table passes the paper's filter. Leave out --paper.")
    return chosen


def _trials(methods: Collection[str], *, sweep: bool) -> list[_Trial]:
    swept = [_Trial("influence", "sweep", threshold) for threshold in SWEEP] * sweep
    trials = [_Trial("model", "fixed"), *swept, _Trial("influence", "trained"), _Trial("simple", "fixed")]
    return [trial for trial in trials if trial.method in methods]


def _cross_validated(
    folds: list[list[Sample]], methods: Collection[str], curve: bool, segment: Segment, step: Step
) -> list[Score]:
    tests = [list(in_parts(fold)) for fold in folds]
    others = [shuffled(chain(*folds[:at], *folds[at + 1 :])) for at in range(len(folds))]
    shares, scores = SHARES[: None if curve else 1], list[Score]()
    for number, share in enumerate(shares):
        taught = [each[: round(len(each) * share)] for each in others]
        if share < 1 and min(map(len, taught)) < len(folds):
            break
        if "model" in methods and (lack := next(filter(None, map(lack_of, taught)), None)):
            if share == 1:
                warn(f"The model method is left out. In one fold, {lack}. --model scores a saved model instead.")
            methods = set(methods) - {"model"}
        if not methods:
            break
        tally = _Tally(_trials(methods, sweep=share == 1), segment)
        for at, (samples, parts) in enumerate(zip(taught, tests, strict=True)):
            step("cross-validating", number * len(folds) + at, len(shares) * len(folds))
            tally.add(_trained(samples, methods, segment), parts)
        scores += tally.scores(round(sum(map(len, taught)) / len(taught)))
    if not scores:
        raise ModelError("There are too few tables to cross-validate the model method. Label more.")
    return scores


def _trained(samples: list[Sample], methods: Collection[str], segment: Segment) -> Model:
    """Only as far as the methods need."""
    batches = lessons(samples, silent)
    weights, threshold = weights_of(batches, segment) if set(methods) != {"model"} else ({}, 0)
    lexicon, networks = fit_model(batches, silent) if "model" in methods else (_NO_LEXICON, {})
    return Model.of(weights, threshold, lexicon, networks)


class _Tally:
    def __init__(self, trials: list[_Trial], segment: Segment) -> None:
        self._trials, self._segment = trials, segment
        self._thresholds: dict[_Trial, list[float]] = defaultdict(list)
        self._rights: dict[_Trial, list[tuple[bool, bool]]] = defaultdict(list)

    def add(self, model: Model, parts: Iterable[Part]) -> None:
        thresholds = {each: each.threshold or usual_threshold(model, each.method) for each in self._trials}
        for trial, threshold in thresholds.items():
            self._thresholds[trial].append(threshold)
        for samples, grids in parts:
            cells = cache(partial(cell_weights, grids, model.weights, self._segment))
            for trial, threshold in thresholds.items():
                if trial.method == "model":
                    verdicts = recognise(grids, model)
                else:
                    verdicts = by_cell_weights(grids, cells(), trial.method, threshold)
                self._rights[trial] += map(_right, verdicts.tables, samples)

    def scores(self, trained_on: int | None) -> Iterator[Score]:
        for trial, rights in self._rights.items():
            threshold = round(float(np.mean(self._thresholds[trial])), 4)
            kind, structure = np.mean(rights, axis=0).tolist()
            yield Score(trial.method, threshold, trial.setting, trained_on, len(rights), kind, structure)


def _right(verdict: Verdict, sample: Sample) -> tuple[bool, bool]:
    """In kind, and in structure too. Lines that the label leaves unknown are not compared."""
    lines = (verdict.attribute_rows, sample.attribute_rows), (verdict.attribute_cols, sample.attribute_cols)
    kind = verdict.kind == sample.kind
    return kind, kind and all(wanted is None or set(found) == set(wanted) for found, wanted in lines)
