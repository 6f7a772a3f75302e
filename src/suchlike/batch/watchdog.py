"""Ending a process whose work has stopped making progress. Nothing gentler interrupts native code."""

import faulthandler
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from suchlike.common import Progress

EXPIRED = 1  # the exit code, which is also faulthandler's
_STANDARD_ERROR = 2
_LOOK_S = 0.25  # between looks at the clock


@dataclass
class _Pulse:
    listener: Progress | None = None
    last: float = field(default_factory=time.monotonic)


_pulse: ContextVar[_Pulse] = ContextVar("pulse")


def beat(done: int = 0, total: int = 0) -> None:
    """Say that the work goes on, and perhaps how many of a document's pages are done."""
    if pulse := _pulse.get(None):
        pulse.last = time.monotonic()
        if pulse.listener and total:
            pulse.listener(done, total)


@contextmanager
def watched(
    seconds: float, last_words: Callable[[], None] | None, listener: Progress | None = None, *, quiet: bool = False
) -> Iterator[None]:
    """Pass each `beat` to the listener. Given `last_words`, say them and exit after so long without one."""
    token, ended = _pulse.set(pulse := _Pulse(listener)), threading.Event()
    watcher = threading.Thread(target=_watch, args=(pulse, seconds, last_words, ended, quiet), daemon=True)
    try:
        if last_words:
            watcher.start()
        yield
    finally:
        _pulse.reset(token)
        ended.set()
        if watcher.is_alive():
            watcher.join()


def _watch(pulse: _Pulse, seconds: float, last_words: Callable[[], None], ended: threading.Event, quiet: bool) -> None:
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        while time.monotonic() - pulse.last <= seconds:
            # Code that never lets go of the interpreter stops this thread too, but not faulthandler's.
            # That can say only where the code hangs, which a worker leaves to the process that it works for.
            faulthandler.dump_traceback_later(
                seconds + 4 * _LOOK_S, exit=True, file=nowhere if quiet else _STANDARD_ERROR
            )
            if ended.wait(_LOOK_S):
                faulthandler.cancel_dump_traceback_later()
                return
        try:
            last_words()
        finally:
            os._exit(EXPIRED)
