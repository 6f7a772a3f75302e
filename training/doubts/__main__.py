"""Fit the networks that doubt records, on the errors that some costs make on documents they never saw."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from suchlike.network import save_networks
from suchlike.records import costs
from suchlike.records.doubts import review
from training.cases import Case, case_folders
from training.doubts.attempts import attempts
from training.doubts.drifting import report_drift
from training.doubts.fitting import Outcome, doubted_shares, fit_all, judge, unclaimed_shares
from training.doubts.lessons import mark

_FOLDS = 3
_ATTEMPTS = {True: 3, False: 1}  # on each real case, and on each generated one
_AROUND = (-1, -0.5, -0.25, 0, 0.25, 0.5, 1)  # the thresholds that are shown, from the product's


def _outcomes(folders: list[Path], args: argparse.Namespace, *, real: bool) -> Iterator[Outcome]:
    rng = np.random.default_rng(0)
    for folder in (each for cases in folders for each in case_folders(cases)):
        for attempt in attempts(Case.load(folder, args.cache), _ATTEMPTS[real], args.wrappers):
            if passages := list(mark(attempt, rng)):
                yield Outcome(folder.name, real, passages)


def validate(outcomes: Sequence[Outcome]) -> None:
    """Print the figures for real documents, each judged by networks that were fitted without it."""
    judged = []
    for fold in range(_FOLDS):
        left_out = {each.case for each in outcomes if crc32(each.case.encode()) % _FOLDS == fold}
        networks = fit_all([each for each in outcomes if each.case not in left_out])
        judged += [judge(each, networks) for each in outcomes if each.case in left_out]
    judged = [each for each in judged if each.outcome.real] or judged
    for title, shares, threshold in (
        ("DOUBTED  wrong-doubted  right-undoubted", doubted_shares, review.DOUBTED),
        ("UNCLAIMED  pages-named  others-spared", unclaimed_shares, review.UNCLAIMED),
    ):
        print(title)
        for step in _AROUND:
            print(f"{threshold + step:7.2f}", *(f"{share:14.3f}" for share in shares(judged, threshold + step)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.doubts", description=__doc__)
    parser.add_argument("--costs", type=Path, required=True, help="costs fitted without any of these cases")
    parser.add_argument("--real", type=Path, nargs="*", default=[], metavar="CASES")
    parser.add_argument("--generated", type=Path, nargs="*", default=[], metavar="CASES")
    parser.add_argument("--drift", action="store_true", help="fit nothing; measure how well drift is reported")
    parser.add_argument("--cache", type=Path, default=Path("build/truth"))
    parser.add_argument("--wrappers", type=Path, default=Path("build/wrappers"), help="empty it when the costs change")
    parser.add_argument("-o", "--output", type=Path, default=review.DOUBTS_FILE)
    args = parser.parse_args()
    if not args.real and not args.generated:
        parser.error("give --real or --generated cases")

    costs.COSTS_FILE = args.costs
    if args.drift:
        for folder in (*args.real, *args.generated):
            print(folder)
            report_drift([Case.load(each, args.cache) for each in case_folders(folder)], args.wrappers)
        return
    outcomes = [*_outcomes(args.real, args, real=True), *_outcomes(args.generated, args, real=False)]
    validate(outcomes)
    save_networks(fit_all(outcomes), args.output)


if __name__ == "__main__":
    main()
