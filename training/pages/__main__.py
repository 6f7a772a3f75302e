"""Write generated pages and their tables: python -m training.pages FOLDER --count 100"""

import argparse
import json
from pathlib import Path

from training.pages import make_page, tables_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pages", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, required=True, help="how many pages to write")
    parser.add_argument("--seed", type=int, default=0, help="the first page's seed; the others count up from it")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        content, pieces = make_page(seed)
        path = arguments.folder / f"page-{seed:06}.pdf"
        path.write_bytes(content)
        path.with_suffix(".json").write_text(json.dumps({"tables": tables_of(pieces)}), encoding="utf-8")


if __name__ == "__main__":
    main()
