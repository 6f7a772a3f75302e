"""Damaged files through the commands: each must end soon, in a whole result or a plain message.

    python -m benchmarks.damage [--cases 2000] [--first 0] [--keep FOLDER]

A case's number is its seed. Each runs in a fork of one warm process, so this needs Linux or macOS.
"""

import argparse
import json
import os
import random
import re
import shutil
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from click.testing import CliRunner

from benchmarks.damaged import damaged, make_originals
from suchlike.cli.commands import commands

SECONDS = 20  # for a command that takes well under one
_BEFORE = b"the earlier output"
_NOISE = re.compile(r"Traceback|met a bug|\S+\.py:\d+: \w*Warning")
_ENDINGS = {".html": b"</html>\n", ".md": b"\n", ".csv": b"\n"}


class Trial(NamedTuple):
    original: str
    command: str  # in which `{}` is the damaged copy, and the last word is the output


TRIALS = [
    Trial("report.pdf", "extract {} --wrapper pdf.json -o out.json"),
    Trial("plain.pdf", "extract {} --wrapper pdf.json --convert -o out.json"),
    Trial("plain.pdf", "extract {} --like example.csv -o out.csv"),
    Trial("plain.pdf", "tables {} -o out.json"),
    Trial("article.pdf", "tables {} --all -o out.md"),
    Trial("article.pdf", "convert {} -o out.html"),
    Trial("article.pdf", "convert {} --figures -o out.json"),
    Trial("small.html", "extract {} --wrapper html.json -o out.json"),
    Trial("small.html", "extract {} --like example.csv -o out.csv"),
    Trial("page.html", "tables {} --all --links -o out.json"),
    Trial("page.html", "tables {} --convert -o out.csv"),
    Trial("pdf.json", "extract report.pdf --wrapper {} -o out.json"),
    Trial("pdf.json", "extract report.pdf --wrapper {} --convert -o out.csv"),
    Trial("html.json", "extract small.html --wrapper {} -o out.json"),
    Trial("model.json", "tables page.html --model {} -o out.json"),
    Trial("model.json", "tables page.html --model {} --method influence -o out.json"),
    Trial("example.xlsx", "extract report.pdf --like {} -o out.json"),
]


def run_case(number: int) -> tuple[int, str]:
    """The exit code, and the fault if there was one. The damaged copy is left in the current folder."""
    original, command = TRIALS[number % len(TRIALS)]
    (copy := Path(f"damaged-{original}")).write_bytes(damaged(Path(original).read_bytes(), random.Random(number)))
    words = command.format(copy).split()
    (output := Path(words[-1])).write_bytes(_BEFORE)
    with tempfile.TemporaryFile() as said:
        if not (child := os.fork()):
            _be_command(words, said.fileno())
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child, signal.SIGKILL)  # any workers that it left
        said.seek(0)
        return code, _fault(code, said.read().decode(errors="replace"), output)


def _be_command(words: list[str], errors: int) -> NoReturn:
    os.setpgid(0, 0)
    os.dup2(errors, 2)
    signal.alarm(SECONDS)
    code = 1
    try:
        commands(words, prog_name="suchlike")
    except SystemExit as ending:
        code = int(ending.code or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stderr.flush()
        os._exit(code)


def _fault(code: int, said: str, output: Path) -> str:
    content = output.read_bytes()
    if code < 0:
        return "a hang" if code == -signal.SIGALRM else f"a crash, by signal {-code}"
    if noise := _NOISE.search(said):
        return " ".join(said[noise.start() :].splitlines()[:1] + said.splitlines()[-1:])
    if code and not re.search("^(Error|Warning): ", said, re.MULTILINE):
        return f"exit code {code} without a message"
    if any(Path().glob(".suchlike-*")) or not (bool(code) if content == _BEFORE else _is_whole(content, output.suffix)):
        return "a half-written output"
    return ""


def _is_whole(content: bytes, suffix: str) -> bool:
    try:
        return content.endswith(_ENDINGS[suffix]) if suffix in _ENDINGS else bool(json.loads(content))
    except ValueError:
        return False


def _warm_up() -> None:
    """Load all that the commands need, and show that the originals are sound."""
    for original, command in TRIALS:
        if (result := CliRunner().invoke(commands, command.format(original), catch_exceptions=False)).exit_code:
            sys.exit(result.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--keep", type=lambda name: Path(name).resolve(), help="a folder for the files with faults")
    options, outcomes = parser.parse_args(), Counter[str]()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_originals()
        _warm_up()
        for number in range(options.first, options.first + options.cases):
            code, fault = run_case(number)
            outcomes["faults" if fault else "refused" if code else "read"] += 1
            if fault:
                original, command = TRIALS[number % len(TRIALS)]
                print(f"{number}: {command.format(original)}: {fault}", flush=True)
                if options.keep:
                    shutil.copytree(".", options.keep / str(number), dirs_exist_ok=True)
    print(", ".join(f"{outcomes[name]:,} {name}" for name in ("read", "refused", "faults")))
    sys.exit(bool(outcomes["faults"]))


if __name__ == "__main__":
    main()
