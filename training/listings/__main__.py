"""Write cases for the scorer: `python -m training.listings FOLDER --seeds 0 100`."""

import argparse
import csv
import json
from pathlib import Path

from training.listings.pages import listing


def write_case(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    own = listing(seed)
    for name, answers, page in (("document", "expected", own), ("sibling", "sibling", listing(seed, 1))):
        (folder / f"{name}.html").write_text(page.html, encoding="utf-8")
        with (folder / f"{answers}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(page.rows[0]))
            writer.writeheader()
            writer.writerows(page.rows)
    fullest = sorted(range(len(own.rows)), key=lambda row: -sum(map(bool, own.rows[row].values())))
    case = {"title": f"Listing {seed}", "truth": "generated", "traits": ["html", *own.traits], "examples": fullest[:3]}
    (folder / "case.json").write_text(json.dumps(case, indent=2), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 100), metavar=("FIRST", "STOP"))
    arguments = parser.parse_args()
    for each in range(*arguments.seeds):
        write_case(arguments.folder / "records" / f"listing-{each}", each)
