"""Time and memory of long documents and large batches. Needs Linux or macOS, two cores and an idle machine.

python -m benchmarks.batch [--scale 0.1] [long | workers | many | others]...

It exits with 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from benchmarks.usage import BYTES_PER_MAXRSS

PAGES, FILES = 6_400, 10_000
MOST_RATIO, MOST_MEGABYTES, LEAST_SPEEDUP, MOST_GROWTH = 11, 400, 1.7, 1.15
EXAMPLE = Path(__file__).parents[1] / "examples" / "example.csv"
# In a process of its own, since a child's peak memory is never reported as less than its parent's.
MAKE = """
import sys, pypdfium2
from pathlib import Path
from benchmarks.inputs import many_counties
from examples.make_report import make_report
pages, folder = int(sys.argv[1]), Path(sys.argv[2])
make_report(folder / "small.pdf", many_counties(0))
make_report(folder / "seed.pdf", many_counties(pages // 6))
seed = pypdfium2.PdfDocument(folder / "seed.pdf")
for name, times in ("tenth", 1), ("long", 10):
    document = pypdfium2.PdfDocument.new()
    for _ in range(times):
        document.import_pages(seed, list(range(pages // 10)))
    document.save(folder / f"{name}.pdf")
"""
Verdicts = Iterator[tuple[str, bool]]


class Run(NamedTuple):
    seconds: float  # by the clock
    megabytes: float  # of the largest process
    first: float  # seconds until the first output
    checksum: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB, first output after {self.first:.1f} s"


def run(*arguments: str | Path) -> Run:
    command, started, first, checksum = [sys.executable, "-m", "suchlike", *arguments], time.monotonic(), 0.0, 0
    with tempfile.TemporaryFile() as said, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=said) as process:
        assert process.stdout
        while chunk := process.stdout.read(1 << 12):
            first, checksum = first or time.monotonic() - started, crc32(chunk, checksum)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            said.seek(0)
            sys.exit(said.read().decode())
    return Run(time.monotonic() - started, usage.ru_maxrss * BYTES_PER_MAXRSS / 1e6, first, checksum)


class Bench:
    def __init__(self, folder: Path, scale: float) -> None:
        self._folder, self._files, self._pages = folder, round(FILES * scale), round(PAGES * scale)
        subprocess.run([sys.executable, "-c", MAKE, str(self._pages), folder], check=True)
        run("learn", folder / "small.pdf", "--like", EXAMPLE, "-o", folder / "wrapper.json")
        self._wrapped: list[str | Path] = ["extract", "--wrapper", folder / "wrapper.json"]
        self._shared: Run | None = None

    def long(self) -> Verdicts:
        typed: list[str | Path] = ["extract", "--like", EXAMPLE]
        for name, command in {"wrapper": self._wrapped, "example": typed}.items():
            tenth, whole = (run(*command, self._folder / f"{each}.pdf", "-j", "2") for each in ("tenth", "long"))
            self._shared = self._shared or whole
            ratio = whole.seconds / tenth.seconds
            met = ratio <= MOST_RATIO and whole.megabytes < MOST_MEGABYTES
            yield f"Long PDF, by {name}: {whole}; {ratio:.1f} times its tenth", met

    def workers(self) -> Verdicts:
        one = run(*self._wrapped, self._folder / "long.pdf", "-j", "1")
        two = self._shared or run(*self._wrapped, self._folder / "long.pdf", "-j", "2")
        speedup, same = one.seconds / two.seconds, one.checksum == two.checksum
        met = speedup >= LEAST_SPEEDUP and same
        yield f"Long PDF, one worker: {one}; two give {speedup:.2f} times that, same output: {same}", met

    def many(self) -> Verdicts:
        """Matching costs a small file several times what its tables do, so `extract` gets a tenth as many."""
        folders = {count: self._copies(count) for count in (self._files // 100, self._files // 10, self._files)}
        for command, count in ((["tables", "--format", "jsonl"], self._files), (self._wrapped, self._files // 10)):
            few, all_ = (run(*command, folders[each], "-j", "2") for each in (count // 10, count))
            met = all_.megabytes <= MOST_GROWTH * few.megabytes
            yield f"{count:,} files, {command[0]}: {all_}; a tenth of them take {few.megabytes:.0f} MB", met

    def others(self) -> Verdicts:
        """The register is one table, which is held whole, so every hundredth page is left out to end it."""
        broken = ",".join(f"{start}-{min(start + 98, self._pages)}" for start in range(1, self._pages, 100))
        for command in (["tables", "--format", "jsonl", "--pages", broken], ["convert"]):
            whole = run(*command, self._folder / "long.pdf", "-j", "2")
            yield f"Long PDF, {command[0]}: {whole}", whole.megabytes < MOST_MEGABYTES

    def _copies(self, count: int) -> Path:
        (folder := self._folder / f"{count}-files").mkdir()
        for number in range(count):
            (folder / f"{number}.pdf").hardlink_to(self._folder / "small.pdf")
        return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["long", "workers", "many"], help="Also: others, for tables and convert."
    )
    parser.add_argument("--scale", type=float, default=1, help="Of the numbers of pages and files.")
    options, missed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.scale)
        for part in options.parts:
            for line, met in getattr(bench, part)():
                print("met   " if met else "MISSED", line, flush=True)
                missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
