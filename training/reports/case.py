"""A case on disk: the document, its answers and sometimes a sibling."""

import csv
import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from training.reports.dice import Dice
from training.reports.document import Document, compose
from training.reports.families import family_of
from training.reports.ink import MisfitError

SIBLING_ATTEMPTS = 3


def _first_fit(family: str, seed: int) -> tuple[Dice, Document]:
    for attempt in count():
        dice = Dice(f"{seed}.{attempt}")
        with suppress(MisfitError):
            return dice, compose(family, dice, dice.stream("data"))
    raise AssertionError


def _sibling(family: str, dice: Dice, document: Document) -> Document | None:
    drifted = dice.chance("drifted", 0.5)
    for attempt in range(SIBLING_ATTEMPTS):
        drift = Dice(f"{dice.seed}/drift {attempt}")
        with suppress(MisfitError):
            sibling = compose(family, Dice(dice.seed), drift.stream("data"), drift if drifted else None)
            if sibling.names != document.names:
                continue
            dice.traits.update(
                {"sibling_drifted" if drifted else "sibling"}, (t for t in drift.traits if "sibling" in t)
            )
            return sibling
    return None


def _save(document: Document, pdf: Path, answers: Path) -> None:
    pdf.write_bytes(document.pdf)
    with answers.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([document.names, *document.rows])


def write_case(folder: Path | str, seed: int) -> Path:
    """Writes the case of this seed to `folder/<family>-<seed>/`, and returns that path."""
    family = family_of(seed)
    dice, document = _first_fit(family, seed)
    case = Path(folder) / f"{family}-{seed}"
    case.mkdir(parents=True, exist_ok=True)
    _save(document, case / "document.pdf", case / "expected.csv")
    if (len(document.rows) == 1 or dice.chance("sibling", 0.33)) and (sibling := _sibling(family, dice, document)):
        _save(sibling, case / "sibling.pdf", case / "sibling.csv")
    full = [index for index, row in enumerate(document.rows) if all(row)]
    dice.stream("examples").shuffle(full)
    about = {"title": document.title, "traits": sorted(dice.traits), "examples": (full * 3)[:3]}
    (case / "case.json").write_text(json.dumps(about, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    return case
