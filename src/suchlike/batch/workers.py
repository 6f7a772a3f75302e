"""Where tasks run: in this process, in a pool, or on an executor."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from suchlike.batch.watchdog import watched
from suchlike.common import Progress
from suchlike.errors import DocumentError, SuchlikeError
from suchlike.read.source import Opened

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from suchlike.batch.journal import Journal
    from suchlike.batch.pool import Pool

T = TypeVar("T")


class LostError(DocumentError):
    """A task's worker crashed, hung or was killed."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Tasks run in this process until `spread` is called."""

    def __init__(self, jobs: int = 1, *, executor: "Executor | None" = None, scheduler: str | None = None) -> None:
        self.jobs, self._executor, self._scheduler = jobs, executor, scheduler
        self._pool: Pool | None = None
        self._stack = ExitStack()
        self.journal: Journal | None = None
        self.listener: Progress | None = None
        """Hears how many pages of a document are done."""
        self.last_words: Callable[[str], None] | None = None
        """If it is set, a hang in this very process ends it, after this has been told why."""

    def connect(self) -> None:
        if self._scheduler:
            from suchlike.batch.cluster import cluster

            self._executor, threads = self._stack.enter_context(cluster(self._scheduler))
            self.jobs = max(self.jobs, threads)

    def close(self) -> None:
        self._stack.close()

    @property
    def here(self) -> bool:
        return not (self._executor or self._pool)

    @property
    def ahead(self) -> int:
        """How many tasks to have under way, so that none of the workers waits for its next."""
        return 1 if self.here or self.jobs == 1 else 2 * self.jobs

    def tell(self, done: int, total: int) -> None:
        if self.listener:
            self.listener(done, total)

    def spread(self, tasks: int) -> None:
        """Have processes enough for so many tasks."""
        size = min(self.jobs, tasks)
        if not self._executor and not (self._pool and self._pool.size >= size):
            self._start(max(size, min(self.jobs, 2 * self._pool.size)) if self._pool else size)

    def submit(self, function: Callable[[], T], document: Opened, key: str = "") -> "Pending[T]":
        """The document gives the name and the limit. A result that has a `key` is kept in the journal."""
        return Pending(self, function, document, key)

    def map(self, tasks: Iterable[tuple[Callable[[], T], str]], document: Opened) -> Iterator[T]:
        """The results of functions with their keys, in order."""
        waiting: deque[Pending[T]] = deque()
        try:
            for function, key in tasks:
                waiting.append(self.submit(function, document, key))
                if len(waiting) >= self.ahead:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for each in waiting:
                each.cancel()

    def _start(self, size: int) -> None:
        from suchlike.batch.pool import Pool

        self._pool = Pool(size)
        self._stack.callback(self._pool.stop)

    def _send(self, function: Callable[[], T], seconds: int) -> "Future[T] | None":
        if self._executor:
            try:  # only Dask is known to replace a worker that ends itself
                return self._executor.submit(_Task(function, seconds, fatal=bool(self._scheduler)))
            except Exception as error:  # as an OSError, so that the journal is kept
                raise SuchlikeError(f"The workers take no more tasks: {error!r}.") from ConnectionError(error)
        if self._pool and not self._pool.sound:
            self._start(self._pool.size)
        return self._pool.submit(_Task(function, seconds, fatal=True)) if self._pool else None


class _Task:
    """A plain class, since Dask looks for tasks of its own inside tuples, dataclasses and partial functions."""

    def __init__(self, function: Callable[[], Any], seconds: int, *, fatal: bool) -> None:
        self._function, self._seconds, self._fatal = function, seconds, fatal

    def __call__(self) -> Any:
        with watched(self._seconds, (lambda: None) if self._fatal else None, quiet=True):
            return self._function()


class Pending(Generic[T]):
    def __init__(self, workers: Workers, function: Callable[[], T], document: Opened, key: str) -> None:
        self._workers, self._function, self._key = workers, function, key
        self._name, self._limits = document.name, document.file.limits
        self._recalled = cast("T | None", workers.journal.recall(key) if workers.journal and key else None)
        self._future = workers._send(function, self._limits.seconds) if self._recalled is None else None

    def cancel(self) -> None:
        if self._future:
            self._future.cancel()

    def result(self) -> T:
        if self._recalled is not None:
            return self._recalled
        result = self._awaited(self._future, again=bool(self._workers._pool)) if self._future else self._run()
        if self._key and self._workers.journal:
            self._workers.journal.keep(self._key, result)
        return result

    @property
    def _overdue(self) -> str:
        return self._limits.refusal("seconds", f"{self._name} made no progress for too many seconds")

    def _run(self) -> T:
        say = self._workers.last_words
        with watched(self._limits.seconds, partial(say, self._overdue) if say else None, self._workers.listener):
            return self._function()

    def _awaited(self, future: "Future[T]", *, again: bool) -> T:
        """A task whose worker died gets a second try, as the system may have killed it for another's greed."""
        from suchlike.batch.pool import timed_out

        try:
            return future.result()
        except SuchlikeError:
            raise
        except Exception as error:
            if timed_out(error):
                raise LostError(self._overdue) from None
            if again and (retried := self._workers._send(self._function, self._limits.seconds)):
                return self._awaited(retried, again=False)
            if os.environ.get("SUCHLIKE_DEBUG"):
                raise
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise LostError(f"{self._name} crashed its worker, or used up its memory or time ({cause}).") from error
