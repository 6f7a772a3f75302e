"""Fit every network, each on trials run through those fitted before it."""

import argparse
import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from suchlike.arrays import Floats
from suchlike.descent import Plan, averaged, fit
from suchlike.network import Network, save_networks
from suchlike.records import costs
from suchlike.records.costs import Networks
from training.cases import Case, case_folders
from training.lessons import assembly, corrections, example, starts
from training.lessons.lesson import Lesson
from training.trials import Trial, draw_trials

Teacher = Callable[[Trial, Networks], Iterator[Lesson]]

PLANS = {
    "glance": Plan((24,), 4, 0.0, 0.01, 1024),
    "columns": Plan((32,), 60, 0.05, 0.2, 128),
    "slide": Plan((48, 16), 25, 0.1, 0.2, 256),
    "locate": Plan((24, 12), 12, 0.05, 0.3, 256),
    "first": Plan((56, 24), 4, 0.15, 0.5),
    "second": Plan((48, 16), 4, 0.15, 0.7),
    "anchor": Plan((32, 16), 30, 0.05, 0.2, 128),
    "link": Plan((64, 24), 8, 0.08, 0.15),
    "along": Plan((40, 16), 8, 0.1, 0.1),
    "merit": Plan((16,), 50, 0.1, 0.3, 64),
    "correct": Plan((64, 24), 12, 0.15, 0.3),
    "wrap": Plan((64, 24), 10, 0.25, 0.15),
}
STAGES: list[list[Teacher]] = [
    [starts.glance, example.columns, example.slides, example.locations],
    [starts.first],
    [starts.second],
    [assembly.assembly],
    [example.merit],
    [corrections.corrections],
]

_IN_FULL = 2700  # trials, at most, that are learned from as the product does: that is slow, and merit needs few

# Workers are forked, and find these here without a copy.
_trials: list[Trial] = []
_networks: list[dict[str, Network]] = [{}, {}]  # for the trials of each fold
_lessons: dict[tuple[str, int], list[Lesson]] = defaultdict(list)  # by network and fold


def _teach(stage: int, index: int) -> tuple[list[Lesson], Any, Any]:
    trial = _trials[index]
    taught = [lesson for teacher in STAGES[stage] for lesson in teacher(trial, _networks[trial.fold])]
    return taught, trial.nodes, trial.candidates


def _gathered(name: str, *folds: int) -> tuple[Floats, Floats, Floats]:
    if not all(_lessons[name, fold] for fold in folds):
        raise ValueError(f"Too few cases to fit {name!r}. Give more.")
    _, features, answers, weights = zip(*(each for fold in folds for each in _lessons[name, fold]), strict=True)
    return np.concatenate(features), np.concatenate(answers), np.concatenate(weights)


def _fit(name: str, fold: int) -> tuple[Network, str]:
    """A network fitted to one fold, and its errors for each right answer: on that fold, and on the other."""
    fitted, errors = fit(*_gathered(name, fold), PLANS[name], seed=fold), []
    for features, answers, weights in (_gathered(name, fold), _gathered(name, 1 - fold)):
        step = len(answers) // 100_000 + 1
        wrong = (fitted(features[::step].astype(np.float32)) > 0) != (answers[::step] > 0.5)
        errors.append(f"{wrong @ weights[::step] / (answers[::step] @ weights[::step]):.3f}")
    return fitted, f"{name}: {len(answers):,} decisions, errors {' and '.join(errors)}"


def _fit_whole(name: str, seed: int) -> Network:
    return fit(*_gathered(name, 0, 1), PLANS[name], seed=seed)


def run(trials: list[Trial]) -> Networks:
    _trials[:] = trials
    whole: dict[str, Network] = {}
    processes = multiprocessing.get_context("fork")
    for stage in range(len(STAGES)):
        started = time.monotonic()
        _lessons.clear()
        drawn = np.random.default_rng(0).permutation(len(trials))  # a stride could miss one fold, as folds alternate
        chosen = sorted(drawn[: _IN_FULL if example.merit in STAGES[stage] else None].tolist())
        with processes.Pool() as pool:
            for index, outcome in zip(chosen, pool.imap(partial(_teach, stage), chosen, 8), strict=True):
                trial = trials[index]
                taught, trial.nodes, trial.candidates = outcome
                for lesson in taught:
                    _lessons[lesson.network, trial.fold].append(lesson)
        gathered = time.monotonic()
        with processes.Pool() as pool:
            for (name, fold), (fitted, report) in zip(
                sorted(_lessons), pool.starmap(_fit, sorted(_lessons), 1), strict=True
            ):
                _networks[1 - fold][name] = fitted
                print(report)
            for name in sorted({name for name, _ in _lessons}):
                whole[name] = averaged(pool.starmap(_fit_whole, [(name, seed) for seed in range(2)], 1))
        print(f"{gathered - started:.0f} s to run the trials, {time.monotonic() - gathered:.0f} s to fit", flush=True)
    return {name: whole[name] for name in PLANS}


def _source(text: str) -> tuple[Path, int]:
    folder, _, trials = text.rpartition(":")
    return Path(folder), int(trials)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=_source, metavar="CASES:TRIALS", help="a folder, and trials a case")
    parser.add_argument("--leave-out", type=int, choices=(0, 1), help="skip the last folder's even (0) or odd cases")
    parser.add_argument("--cache", type=Path, default=Path("build/truth"))
    parser.add_argument("-o", "--output", type=Path, default=costs.COSTS_FILE)
    args = parser.parse_args()

    sources = [(case_folders(folder), count) for folder, count in args.sources]
    if args.leave_out is not None:
        del sources[-1][0][args.leave_out :: 2]
    rng, trials = np.random.default_rng(0), []
    for folders, count in sources:
        with multiprocessing.get_context("fork").Pool() as pool:
            cases = [case for case in pool.map(partial(Case.load, cache=args.cache), folders, 1) if case.usable]
        print(f"{len(cases)} of {len(folders)} cases have their answers found on the page", flush=True)
        trials += [each for place, case in enumerate(cases) for each in draw_trials(case, count, place % 2, rng)]
    save_networks(run(trials), args.output)


if __name__ == "__main__":
    main()
