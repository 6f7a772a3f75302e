"""Write generated tables as JSON Lines: python -m training.tables.made 20000 -o made.jsonl"""

import argparse
import json
from pathlib import Path

from training.tables.made import make_table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tables.made", description=__doc__)
    parser.add_argument("count", type=int, help="how many tables to write")
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    with arguments.output.open("w", encoding="utf-8") as output:
        for seed in range(arguments.count):
            print(json.dumps(make_table(seed), ensure_ascii=False), file=output)


if __name__ == "__main__":
    main()
