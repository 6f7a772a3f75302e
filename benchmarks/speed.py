"""CPU time and peak memory of each feature, through the command and the library, beside its peers.

    uv run --group bench python -m benchmarks.speed                     # short and long PDFs and web pages
    uv run --group bench python -m benchmarks.speed huge-html --jobs tables
    uv run --group bench python -m benchmarks.speed reports/ --like example.csv

Each job is a process of its own. A command's time and a peer's are the whole process; the library's is the call alone,
without start-up. Peak memory is always the whole process's. A peer that is not installed is left out. Without --like,
the wrapper for your own documents is discovered. Needs Linux or macOS.
"""

import argparse
import json
import os
import platform
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from benchmarks.inputs import RECIPES, Input
from benchmarks.jobs import JOBS, Job, Peer
from benchmarks.usage import Cap, Usage, run

# As on a user's machine, modules are compiled once. Idle BLAS threads would count as work.
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
MEDIA = {".pdf": "pdf", ".html": "html", ".htm": "html"}
INTERFACES = ("command", "library", "peers")
PEER = "import sys, {module}\nfrom contextlib import suppress\nfor path in sys.argv[1:]:\n    {work}"
LIBRARY = """
import sys, time
from suchlike import {names}
like, wrapper, labelled, out, *paths = sys.argv[1:]
start = time.process_time()
for document in paths:
    {call}
print(time.process_time() - start)
"""
_CALLED = re.compile(r"(?<![.\w])(Document|Wrapper|convert|evaluate|inspect|learn|tables|train)[.(]")
_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL | re.IGNORECASE)


class Bench:
    """The jobs on one input."""

    def __init__(self, given: Input, scratch: Path, options: argparse.Namespace) -> None:
        self._given, self._scratch, self._options = given, scratch, options
        self._medium = MEDIA[given.documents[0].suffix.lower()]
        self._cap = Cap(options.seconds, options.megabytes)
        self._wrapper, self._labelled = scratch / "wrapper.json", scratch / "labelled.jsonl"

    def rows(self, name: str) -> Iterator[str]:
        job, command = JOBS[name], None
        if self._medium not in job.media or ("LIKE" in job.command and not self._given.like):
            return
        self._prepare(job)
        for way, arguments in self._ways(job):
            usage = min(run(arguments, ENVIRONMENT, self._cap) for _ in range(self._options.repeats))
            command = usage if way == "command" else command
            yield f"| {name} | {way} | {_figures(usage, command)} |"

    def _prepare(self, job: Job) -> None:
        first, like = self._given.documents[0], self._given.like
        if "WRAPPER" in job.command and not self._wrapper.exists():
            example: list[str | Path] = ["--like", like] if like else []
            run(["-m", "suchlike", "learn", first, *example, "-o", self._wrapper], ENVIRONMENT, self._cap)
        if "LABELLED" in job.command:  # only the time counts, so the labels need not be right
            tables = _TABLE.findall(first.read_text(encoding="utf-8", errors="replace"))
            lines = (json.dumps({"html": html, "kind": "data"}) for html in tables)
            self._labelled.write_text("\n".join(lines), encoding="utf-8")

    def _ways(self, job: Job) -> Iterator[tuple[str, list[str | Path]]]:
        documents = self._given.documents if "ALL" in job.command else self._given.documents[:1]
        like, wanted = self._given.like or "", self._options.through
        if "command" in wanted:
            files: dict[str, list[str | Path]] = {"ALL": [*documents], "FIRST": [*documents], "LIKE": [like]}
            files |= {"WRAPPER": [self._wrapper], "LABELLED": [self._labelled]}
            words = (f"{self._scratch}/{word}" if word.startswith("OUT") else word for word in job.command.split())
            yield "command", ["-m", "suchlike", *(each for word in words for each in files.get(word, [word]))]
        if "library" in wanted and job.call:
            program = LIBRARY.format(names=", ".join(_CALLED.findall(job.call)), call=job.call)
            yield "library", ["-c", program, like, self._wrapper, self._labelled, self._scratch / "out", *documents]
        if "peers" in wanted:
            for peer in filter(self._can_run, job.peers):
                yield peer.name, ["-c", PEER.format(module=peer.module, work=peer.work), *documents]

    def _can_run(self, peer: Peer) -> bool:
        return self._medium in peer.media and bool(find_spec(peer.module))


def _figures(usage: Usage, command: Usage | None) -> str:
    compared = command and not command.failure and not usage.failure
    ratio = f"{usage.seconds / command.seconds:.2f}" if command and compared else ""
    return f"{usage.seconds:.2f} | {ratio} | {usage.megabytes:.0f} | {usage.failure}"


def _inputs(name: str, scratch: Path, options: argparse.Namespace) -> Iterator[tuple[str, Input, list[str]]]:
    """Each with its title and the jobs that suit it."""
    if recipe := RECIPES.get(name):
        size = recipe.size * options.scale
        with ProcessPoolExecutor(1) as maker:  # which keeps this process small
            given = maker.submit(recipe.make, scratch / name, size).result()
        yield f"{name}: {recipe.about.format(size)}", given, list(recipe.jobs or JOBS)
        return
    paths = sorted(Path(name).rglob("*")) if Path(name).is_dir() else [Path(name)]
    for medium in ("pdf", "html"):
        if documents := [path for path in paths if MEDIA.get(path.suffix.lower()) == medium]:
            jobs = [job for job in JOBS if job != "box"]  # the box is round a record of the generated register
            yield f"{name}: {len(documents)} in {medium.upper()}", Input(documents, options.like), jobs


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    usual = [name for name, recipe in RECIPES.items() if not recipe.jobs]
    parser.add_argument("inputs", nargs="*", default=usual, help=f"files, folders, or any of: {', '.join(RECIPES)}")
    parser.add_argument("--like", type=Path, help="an example file for the first of your own documents")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, help="by default, those that suit the input")
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--scale", type=float, default=1, help="of the generated documents' sizes")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each job, of which the fastest counts")
    parser.add_argument("--seconds", type=int, help="stop a job after so much CPU time")
    parser.add_argument("--megabytes", type=int, help="refuse a job more address space (Linux)")
    options = parser.parse_args()
    if missing := [name for name in options.inputs if name not in RECIPES and not Path(name).exists()]:
        parser.error(f"no such input: {', '.join(missing)}")
    if options.repeats < 1:
        parser.error("give --repeats of 1 or more")
    return options


def main() -> None:
    options = _options()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in options.inputs:
        with tempfile.TemporaryDirectory() as folder:
            for title, given, jobs in _inputs(name, Path(folder), options):
                print(f"\n{title}\n\n| Job | Through | CPU s | × command | Peak MB | Failure |")
                print("|---|---|--:|--:|--:|---|")
                bench = Bench(given, Path(tempfile.mkdtemp(dir=folder)), options)
                for job in options.jobs or jobs:
                    for row in bench.rows(job):
                        print(row, flush=True)


if __name__ == "__main__":
    main()
