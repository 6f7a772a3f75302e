"""Write generated cases: python -m training.reports FOLDER --count 100"""

import argparse
from pathlib import Path

from training.reports import write_case


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reports", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, required=True, help="how many cases to write")
    parser.add_argument("--seed", type=int, default=0, help="the first case's seed; the others count up from it")
    arguments = parser.parse_args()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        write_case(arguments.folder, seed)


if __name__ == "__main__":
    main()
