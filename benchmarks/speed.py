"""CPU time and peak memory of the command and the library, beside PDFium merely loading the text.

    uv run python -m benchmarks.speed                                # generated reports: one page, and a long one
    uv run python -m benchmarks.speed report.pdf --like example.csv  # or one of your own

Each job is a process of its own. The command's time is the whole process; the library's is the call
alone, without start-up and imports. Peak memory is always the whole process's. Needs Linux or macOS.
"""

import argparse
import os
import platform
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from examples.make_report import COUNTIES, make_report

EXAMPLE = Path(__file__).parents[1] / "examples" / "example.csv"
LONG_COUNTIES = 700  # about 500 pages
BYTES_PER_MAXRSS = 1 if sys.platform == "darwin" else 1024
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as on a user's machine, modules are compiled once
ONE_THREAD = {**ENVIRONMENT, "OPENBLAS_NUM_THREADS": "1"}  # the command sets this itself

PDFIUM = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    page.get_textpage().close()
    page.close()
"""
LIBRARY = """
import sys, time
from suchlike import Wrapper, inspect, learn
document, like, wrapper = sys.argv[1:]
start = time.process_time()
{}
print(time.process_time() - start)
"""
CALLS = {
    "learn": "learn(document, like=like)",
    "extract, saved wrapper": "list(Wrapper.load(wrapper).extract(document))",
    "inspect": "inspect(document, wrapper=Wrapper.load(wrapper))",
}


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(arguments: Sequence[str | Path], environment: dict[str, str]) -> Usage:
    """Run Python. A program that prints a number has timed itself."""
    with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as said:
        process = subprocess.Popen([sys.executable, *arguments], stdout=printed, stderr=said, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        said.seek(0)
        if process.returncode:
            sys.exit(said.read().decode())
        seconds = float(printed.read() or usage.ru_utime + usage.ru_stime)
    return Usage(seconds, usage.ru_maxrss * BYTES_PER_MAXRSS / 1e6)


def measure(document: Path, like: Path, scratch: Path, repeats: int) -> Iterator[tuple[str, Usage]]:
    def best(*arguments: str | Path, environment: dict[str, str] = ONE_THREAD) -> Usage:
        return min(run(arguments, environment) for _ in range(repeats))

    wrapper, rows, picture = scratch / "wrapper.json", scratch / "rows.csv", scratch / "report.html"
    commands: dict[str, list[str | Path]] = {
        "learn": ["learn", document, "--like", like, "-o", wrapper],
        "learn and extract": ["extract", document, "--like", like, "-o", rows],
        "extract, saved wrapper": ["extract", document, "--wrapper", wrapper, "-o", rows],
        "inspect": ["inspect", document, "--wrapper", wrapper, "-o", picture],
    }
    yield "PDFium loads the text", best("-c", PDFIUM, document)
    for name, arguments in commands.items():
        yield f"command: {name}", best("-m", "suchlike", *arguments, environment=ENVIRONMENT)
    for name, call in CALLS.items():
        yield f"library: {name}", best("-c", LIBRARY.format(call), document, like, wrapper)


def generated(scratch: Path) -> list[Path]:
    first = dict(list(COUNTIES.items())[:2])
    homes = [home for each in list(COUNTIES.values())[1:] for home in each]
    dice = random.Random(0)
    more = {
        f"District {number}": [home._replace(beds=dice.randint(4, 150)) for home in dice.sample(homes, 10)]
        for number in range(1, LONG_COUNTIES + 1)
    }
    make_report(short := scratch / "one-page.pdf", first)
    make_report(long := scratch / "long.pdf", first | more)
    return [short, long]


def count_pages(document: Path) -> int:
    """In another process, since a child's peak memory is never reported as less than its parent's."""
    program = "import sys, pypdfium2; print(len(pypdfium2.PdfDocument(sys.argv[1])))"
    return int(subprocess.check_output([sys.executable, "-c", program, document]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("document", nargs="?", type=Path)
    parser.add_argument("--like", type=Path, help="the document's example file")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each job, of which the fastest counts")
    options = parser.parse_args()
    if bool(options.document) != bool(options.like) or options.repeats < 1:
        parser.error("give a document together with --like, and --repeats of 1 or more")

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        for document in [options.document] if options.document else generated(Path(folder)):
            title = f"{document.name} (pages: {count_pages(document)})"
            print(f"\n| {title:31} | CPU s | × PDFium | Peak MB |\n|{'-' * 33}|------:|---------:|--------:|")
            floor = 0.0
            for name, usage in measure(document, options.like or EXAMPLE, Path(folder), options.repeats):
                floor = floor or usage.seconds
                print(f"| {name:31} | {usage.seconds:5.2f} | {usage.seconds / floor:8.1f} | {usage.megabytes:7.0f} |")


if __name__ == "__main__":
    main()
