"""What a Python process costs. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

BYTES_PER_MAXRSS = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(arguments: Sequence[str | Path], environment: Mapping[str, str]) -> Usage:
    """Run Python. A program that prints a number has timed itself.

    A child's peak memory is never reported as less than its parent's, so the caller should stay small.
    """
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
