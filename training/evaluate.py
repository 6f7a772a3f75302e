"""Exact-row F1 from one typed example, case by case: a row counts only if every field of it is right."""

import argparse
import multiprocessing
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from statistics import fmean

import suchlike
from suchlike.layout.spelling import squeeze
from suchlike.records import costs
from suchlike.records.wrapper import Wrapper
from training.cases import Case, case_folders

Key = tuple[str, ...]
Row = Mapping[str, str | None]


def _bag(rows: Iterable[Row]) -> Counter[Key]:
    return Counter(tuple(squeeze(value or "") for value in row.values()) for row in rows)


def _corrected(document: suchlike.Document, rows: list[Row], example: Row, fixes: int) -> tuple[Wrapper, list[Row]]:
    """Each fix types the first row that is missing or wrong or, if there is none, rejects the first that is extra."""
    like, unlike = [example], list[Row]()
    while True:
        with warnings.catch_warnings(action="ignore", category=suchlike.SuchlikeWarning):
            wrapper = suchlike.learn(document, like=like, unlike=unlike)
        found = list[Row](wrapper.extract(document)) if len(like) + len(unlike) <= fixes else rows
        for wrong, right, fixed in ((rows, _bag(found + like), like), (found, _bag(rows + unlike), unlike)):
            if row := next((row for row in wrong if not _bag([row]).keys() <= right.keys()), None):
                fixed.append(row)
                break
        else:
            return wrapper, like


def _score(args: argparse.Namespace, folder: Path) -> tuple[float, list[str]]:
    """The mean over the document and its sibling, and some lines that show the errors."""
    case = Case.load(folder, args.cache)
    rows = list[Row](case.truths[0].rows)
    example = rows[case.example]
    if args.any_row is not None:
        most = max(sum(map(bool, row.values())) for row in rows)
        fullest = [row for row in rows if sum(map(bool, row.values())) == most]
        example = random.Random(f"{args.any_row}{folder.name}").sample(fullest, 1)[0]
    documents = [suchlike.Document(folder.name, truth.pages) for truth in case.truths]
    try:
        wrapper, like = _corrected(documents[0], rows, example, args.fixes)
    except suchlike.ExampleError as error:
        return 0, [str(error)]
    scores, notes = [], [f"anchor {wrapper.template.anchor}, {len(wrapper.frame.columns)} columns", *wrapper.doubts]
    for document, truth, given in zip(documents, case.truths, (_bag(like), Counter()), strict=False):
        found, wanted = _bag(wrapper.extract(document)) - given, _bag(truth.rows) - given
        if found or wanted:
            scores.append(2 * (found & wanted).total() / (found.total() + wanted.total()))
        notes += _errors(found - wanted, wanted - found, list(example), args.errors)
    return fmean(scores or [0]), notes


def _errors(extra: Counter[Key], missing: Counter[Key], fields: list[str], most: int) -> list[str]:
    notes = [f"{extra.total()} extra, {missing.total()} missing"] if extra or missing else []
    for row in list(extra)[:: len(extra) // most + 1] if most else []:
        nearest = max(
            missing,
            key=lambda other: sum(len(a) ** 0.5 for a, b in zip(row, other, strict=True) if a == b),
            default=row,
        )
        wrong = [
            f"{name}: {a[-40:]!r} for {b[-40:]!r}" for name, a, b in zip(fields, row, nearest, strict=True) if a != b
        ]
        notes.append("  " + "; ".join(wrong) if 0 < len(wrong) <= len(row) / 2 else "  + " + "|".join(row)[:150])
    if missing.total() > extra.total() and most:
        notes += ["  - " + "|".join(row)[:150] for row in list(missing)[:: len(missing) // most + 1]]
    return notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="a folder of cases")
    parser.add_argument("--only", default="*", metavar="GLOB")
    parser.add_argument("--any-row", type=int, metavar="SEED", help="draw the example at random")
    parser.add_argument("--fixes", type=int, default=0, metavar="N", help="correct up to this many errors")
    parser.add_argument("--errors", type=int, default=0, metavar="N", help="show this many wrong rows of each case")
    parser.add_argument("--costs", type=Path, default=costs.COSTS_FILE)
    parser.add_argument("--cache", type=Path, default=Path("build/truth"))
    args = parser.parse_args()

    costs.COSTS_FILE = args.costs
    folders = [folder for folder in case_folders(args.cases) if folder.match(args.only)]
    scores = []
    with multiprocessing.get_context("fork").Pool() as pool:
        for place, (score, notes) in enumerate(pool.imap(partial(_score, args), folders)):
            scores.append(score)
            if score < 1:
                print(f"{score:.3f} [{place % 2}] {folders[place].name}", *notes[: 99 * args.errors], sep="\n    ")
    halves = " ".join(f"{fmean(scores[half::2] or [0]):.3f}" for half in (0, 1))
    print(f"mean {fmean(scores):.3f}, at even and odd places {halves}, perfect {fmean(s == 1 for s in scores):.2f}")


if __name__ == "__main__":
    main()
