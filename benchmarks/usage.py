"""What a Python process costs. Needs Linux or macOS."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

BYTES_PER_MAXRSS = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    failure: str  # first, so that the least of several runs is one that succeeded
    seconds: float
    megabytes: float


class Cap(NamedTuple):
    seconds: int | None = None  # of CPU
    megabytes: int | None = None  # of address space

    def impose(self) -> None:
        if self.seconds:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (self.seconds, self.seconds + 1))
        if self.megabytes:
            resource.setrlimit(resource.RLIMIT_AS, (self.megabytes * 10**6,) * 2)


def run(arguments: Sequence[str | Path], environment: Mapping[str, str], cap: Cap) -> Usage:
    """Run Python. A program that prints a number has timed itself.

    A child's peak memory is never reported as less than its parent's, so the caller should stay small.
    """
    with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as said:
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, stdout=printed, stderr=said, env=environment, preexec_fn=cap.impose)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        said.seek(0)
        seconds = float(printed.read() or usage.ru_utime + usage.ru_stime)
        failure = _failure(process.returncode, said.read().decode())
    return Usage(failure, seconds, usage.ru_maxrss * BYTES_PER_MAXRSS / 1e6)


def _failure(code: int, said: str) -> str:
    if code < 0:
        return signal.strsignal(-code) or f"signal {-code}"
    return f"exit {code}: {said.strip().rpartition(chr(10))[2]}" if code else ""
