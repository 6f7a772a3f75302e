"""A process that does one document's jobs, and can be killed without harm to anything else."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from suchlike.errors import SuchlikeError
from suchlike.ui.requests import File, Request

_GLANCE = 0.05  # seconds between looks at whether the page still waits
_GRACE = 1.5  # seconds in which a cancelled job may stop by itself, and so keep what its process holds
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # as for the command
_SPAWN = multiprocessing.get_context("spawn")

Gone = Callable[[], Awaitable[bool]]


class LostError(Exception):
    """The process crashed or hung. The message completes "The reader ..."."""


class CancelledError(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.progress: tuple[int, int] | None = None
        self._process: Any = None

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        if not self.running:
            self._pipe, theirs = _SPAWN.Pipe()
            self._cancelled = _SPAWN.RawValue("b", 0)
            self._process = _SPAWN.Process(target=_serve, args=(theirs, self._cancelled), daemon=True)
            self._process.start()
            theirs.close()

    def stop(self) -> None:
        if self.running:
            self._process.kill()
            self._process.join()
            self._process = None

    async def run(self, request: Request, files: list[File], gone: Gone, patience: float) -> bytes:
        """The job's result. It is cancelled once nobody waits for it, and lost after `patience` seconds of silence."""
        async with self.lock:
            if await gone():
                raise CancelledError
            self.start()
            self._cancelled.value = 0
            try:
                await asyncio.to_thread(self._pipe.send, (request, files))
                return await self._result(gone, patience)
            except (EOFError, OSError):
                self.stop()
                raise LostError("crashed") from None
            finally:
                self.progress = None

    async def _result(self, gone: Gone, patience: float) -> bytes:
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            if await asyncio.to_thread(self._pipe.poll, _GLANCE):
                message = await asyncio.to_thread(self._pipe.recv)
                if isinstance(message, bytes):
                    return message
                if isinstance(message, Exception):
                    raise message
                self.progress, deadline = message, time.monotonic() + patience
            if not self._cancelled.value and await gone():
                self._cancelled.value, patience, deadline = 1, _GRACE, time.monotonic() + _GRACE
        self.stop()
        raise CancelledError if self._cancelled.value else LostError(f"gave no sign for {patience:g} seconds")


def _serve(pipe: Any, cancelled: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends its workers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    from suchlike.ui.jobs.dispatch import dispatch

    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def progress(done: int, total: int) -> None:
        if cancelled.value:
            raise CancelledError
        pipe.send((done, total))

    with suppress(EOFError, OSError):
        while True:
            request, files = pipe.recv()
            try:
                pipe.send(dispatch(request, files, progress))
            except (SuchlikeError, CancelledError) as error:
                pipe.send(error)
            except Exception as error:
                pipe.send(SuchlikeError(f"{files[0].name} met a bug in suchlike: {error!r}."))


def _end_with_parent() -> None:
    """A server that is killed cannot end a worker that hangs."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
