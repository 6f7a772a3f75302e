"""A person's request into library calls."""

import gc
import io
import os
import signal
import sys
from pathlib import Path

# NumPy's BLAS starts a thread for each core as it loads, and they spin while idle. Our matrices are too small to share.
_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # with the freeze, this saves about 5% of a run
_SPARE_BYTES = 30_000_000  # glibc heeds a block of up to 32 MiB


def main() -> None:
    """Set up the process, and run the command."""
    for name in _THREAD_VARIABLES:
        os.environ.setdefault(name, "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Once so large a block is freed, glibc reuses the memory of freed arrays, and does not fault it in afresh for each.
    bytes(_SPARE_BYTES)
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115 - None when started without one
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwinding removes a partial output

    from suchlike.cli.commands import commands

    try:
        commands(prog_name="suchlike")
    finally:
        _drop_unwritable_output()
        gc.freeze()  # spares the collections at exit


def _drop_unwritable_output() -> None:
    """After a closed pipe or a full disk, Python would try the write again as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
