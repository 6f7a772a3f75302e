"""CPU time and peak memory of the command and the library, beside PDFium or Lexbor merely loading the text.

    uv run python -m benchmarks.speed                                # generated PDFs and web pages, small and large
    uv run python -m benchmarks.speed report.pdf --like example.csv  # or one of your own, of either kind

Each job is a process of its own. The command's time is the whole process; the library's is the call
alone, without start-up and imports. Peak memory is always the whole process's. Needs Linux or macOS.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import Input, generated
from benchmarks.usage import Usage, run

ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as on a user's machine, modules are compiled once
ONE_THREAD = {**ENVIRONMENT, "OPENBLAS_NUM_THREADS": "1"}  # the command sets this itself

PDFIUM = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    page.get_textpage().close()
    page.close()
"""
LEXBOR = """
import sys, pathlib, selectolax.lexbor
selectolax.lexbor.LexborHTMLParser(pathlib.Path(sys.argv[1]).read_bytes()).text()
"""
LIBRARY = """
import sys, time
from suchlike import {imports}
document, like, wrapper = sys.argv[1:]
start = time.process_time()
{call}
print(time.process_time() - start)
"""


class Job(NamedTuple):
    name: str
    command: str  # without the document; LIKE, WRAPPER and OUT.* stand for files
    imports: str
    call: str
    pdf_only: bool = False


JOBS = [
    Job("learn", "learn --like LIKE -o WRAPPER", "learn", "learn(document, like=like)"),
    Job(
        "learn and extract",
        "extract --like LIKE -o OUT.csv",
        "Document, learn",
        "list(learn(read := Document.read(document), like=like).extract(read))",
    ),
    Job(
        "extract, saved wrapper",
        "extract --wrapper WRAPPER -o OUT.csv",
        "Wrapper",
        "list(Wrapper.load(wrapper).extract(document))",
    ),
    Job(
        "discover and extract",
        "extract -o OUT.csv",
        "Document, learn",
        "list(learn(read := Document.read(document)).extract(read))",
    ),
    Job(
        "inspect",
        "inspect --wrapper WRAPPER -o OUT.html",
        "Wrapper, inspect",
        "inspect(document, wrapper=Wrapper.load(wrapper))",
    ),
    Job("tables", "tables -o OUT.csv", "tables", "[table.records() for table in tables(document)]"),
    Job("convert", "convert -o OUT.md", "convert", "convert(document).to_markdown()", pdf_only=True),
]


def measure(given: Input, scratch: Path, repeats: int) -> Iterator[tuple[str, Usage]]:
    """First the floor, then each job through the command, then each through the library."""

    def best(*arguments: str | Path, environment: dict[str, str] = ONE_THREAD) -> Usage:
        return min(run(arguments, environment) for _ in range(repeats))

    document, wrapper, pdf = given.document, scratch / "wrapper.json", is_pdf(given.document)
    files = {"LIKE": given.like, "WRAPPER": wrapper}
    jobs = [job for job in JOBS if pdf or not job.pdf_only]
    yield f"{'PDFium' if pdf else 'Lexbor'} loads the text", best("-c", PDFIUM if pdf else LEXBOR, document)
    for job in jobs:
        words = [scratch / word if word.startswith("OUT.") else files.get(word, word) for word in job.command.split()]
        yield f"command: {job.name}", best("-m", "suchlike", *words, document, environment=ENVIRONMENT)
    for job in jobs:
        program = LIBRARY.format(imports=job.imports, call=job.call)
        yield f"library: {job.name}", best("-c", program, document, given.like, wrapper)


def is_pdf(document: Path) -> bool:
    return document.suffix.lower() == ".pdf"


def size(document: Path) -> str:
    """Pages are counted in another process, which keeps this one small."""
    if not is_pdf(document):
        return f"{document.stat().st_size / 1000:.0f} kB"
    program = "import sys, pypdfium2; print(len(pypdfium2.PdfDocument(sys.argv[1])))"
    return f"pages: {int(subprocess.check_output([sys.executable, '-c', program, document]))}"


def report(given: Input, scratch: Path, repeats: int) -> None:
    title = f"{given.document.name} ({size(given.document)})"
    print(f"\n| {title:31} | CPU s | × loading | Peak MB |\n|{'-' * 33}|------:|----------:|--------:|")
    floor = 0.0
    for name, usage in measure(given, scratch, repeats):
        floor = floor or usage.seconds
        print(f"| {name:31} | {usage.seconds:5.2f} | {usage.seconds / floor:9.1f} | {usage.megabytes:7.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("document", nargs="?", type=Path)
    parser.add_argument("--like", type=Path, help="the document's example file")
    parser.add_argument("--only", choices=("small", "large"), help="time the generated documents of this size alone")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each job, of which the fastest counts")
    options = parser.parse_args()
    if bool(options.document) != bool(options.like) or options.repeats < 1:
        parser.error("give a document together with --like, and --repeats of 1 or more")

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        if options.document:
            report(Input(options.document, options.like), Path(folder), options.repeats)
            return
        for each in [options.only] if options.only else ["small", "large"]:
            for given in generated(Path(folder), large=each == "large"):
                report(given, Path(folder), options.repeats)


if __name__ == "__main__":
    main()
