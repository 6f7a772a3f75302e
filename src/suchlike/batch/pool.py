"""Worker processes on this machine. The only place that meets pebble."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import pebble

from suchlike.batch.watchdog import EXPIRED

T = TypeVar("T")


class Pool:
    """It outlives the death of a worker, which fails only that worker's task."""

    def __init__(self, size: int) -> None:
        # A fork shares the libraries that are already loaded, but macOS's own do not survive one.
        method = multiprocessing.get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else "spawn")
        context: Any = multiprocessing.get_context(method)
        self.size = size
        self._pool = pebble.ProcessPool(size, initializer=_prepare, initargs=gc.get_threshold(), context=context)

    @property
    def sound(self) -> bool:
        """It breaks if a worker is killed while none has a task."""
        return bool(self._pool.active)

    def submit(self, task: Callable[[], T]) -> "Future[T]":
        return self._pool.schedule(task)

    def stop(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def timed_out(error: BaseException) -> bool:
    return isinstance(error, pebble.ProcessExpired) and error.exitcode == EXPIRED


def _prepare(*thresholds: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler would wait for native code to return
    gc.freeze()  # a collection would write to, and so copy, all the memory that a fork shares
    gc.set_threshold(*thresholds)
