"""A job's documents, shared out among the workers, and their results in order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Generic, Self, TypeVar

from suchlike.batch.inputs import Input, Inputs
from suchlike.batch.result import Result, blamed_on
from suchlike.batch.work import Work, work_on
from suchlike.batch.workers import LostError, Pending, Workers
from suchlike.common import Progress
from suchlike.read.source import Opened

T = TypeVar("T")

# Groups do not depend on the number of workers, so that not even the rounding of a score can.
_MOST_TOGETHER = 16  # documents in a task
_FEWEST_GROUPS = 16
_GROUP_BYTES = 2_000_000  # a larger file has work enough for a task of its own
_OWN_PARTS = 5  # of a document that one worker keeps to itself, if there are documents enough for the others


@dataclass
class _Slot(Generic[T]):
    input: Input
    key: str
    result: Result[T] | None


class Run:
    """Without `isolated`, all is done in this process. With it, only a job of one task is."""

    def __init__(self, inputs: Inputs, workers: Workers, *, isolated: bool = True) -> None:
        self.inputs, self.workers, self._isolated = inputs, workers, isolated
        self.rest: Iterator[Input] = iter(inputs)
        """Those not yet taken."""
        self.several = len(inputs) != 1
        """Whether there may be more documents than one. It is settled once the run is entered."""
        self.listener: Progress | None = None
        """Hears how many documents are done."""
        self._done = 0

    def __enter__(self) -> Self:
        try:
            self.workers.connect()
            if first := next(self.rest, None):
                self.several |= not first.named
                self.rest = chain([first], self.rest)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.workers.close()
        finally:
            self.inputs.spool.close()

    def results(self, work: Work[T]) -> Iterator[Result[T]]:
        """Read the `parts` of each before asking for the next."""
        waiting: deque[tuple[list[_Slot[T]], Pending[list[Result[T]]] | None]] = deque()
        for group in self._groups(work):
            waiting.append((group, self._submit(work, group)))
            if len(waiting) >= self.workers.ahead:
                yield from self._gather(work, *waiting.popleft())
        while waiting:
            yield from self._gather(work, *waiting.popleft())

    def share_out(self, work: Work[Any], document: Opened) -> None:
        """Start the workers, if there is anything that a crash could spoil besides this document."""
        if self.several and self._isolated:
            if self.workers.here:
                work.prepare(document)
            self._keep_journal()
            self.workers.spread(len(self.inputs) if len(self.inputs) > 1 else self.workers.jobs)

    def key(self, document: Opened) -> str:
        """What names a document in the journal. It changes if the document does."""
        if not (journal := self.workers.journal):
            return ""
        return f"{document.name} {journal.stamp(document.content, lasting=not self.inputs.spool.holds(document))}"

    def delivered(self, work: Work[T], found: Input, result: Result[T], key: str = "") -> Iterator[Result[T]]:
        """The one result. When the next is asked for, its document is let go."""
        if found.document and result.waiting and not result.error:
            result.parts = self._streamed(work, found.document, result, key)
        yield result
        if found.document:
            self.inputs.spool.release(found.document)
        self._done += 1
        if self.listener:
            self.listener(self._done, max(len(self.inputs), self._done + 1))

    def _keep_journal(self) -> None:
        if self.workers.journal:
            self.workers.journal.active = True

    def _streamed(self, work: Work[T], document: Opened, result: Result[T], key: str) -> Iterator[list[T]]:
        parts = -(-len(result.waiting) // work.part_pages) - len(result.begun)
        self._keep_journal()
        if self._isolated and min(parts, self.workers.jobs) > 1:
            work.prepare(document)
            self.workers.spread(parts)
        with blamed_on(result):
            yield from work.stream(document, result, self.workers, key)

    def _groups(self, work: Work[T]) -> Iterator[list[_Slot[T]]]:
        group: list[_Slot[T]] = []
        size = 0
        for number, found in enumerate(self.rest):
            group.append(self._slot(work, found))
            size += found.document.size if found.document else 0
            if size > _GROUP_BYTES or len(group) >= min(
                max(len(self.inputs), number) // _FEWEST_GROUPS, _MOST_TOGETHER
            ):
                yield group
                group, size = [], 0
        if group:
            yield group

    def _slot(self, work: Work[T], found: Input) -> _Slot[T]:
        if not found.document:
            return _Slot(found, "", Result(found.name, error=found.error))
        if not (found.named or work.takes(found.media)):
            return _Slot(found, "", Result(found.name, passed_over=True))
        key, journal = self.key(found.document), self.workers.journal
        recalled = journal.recall(key) if journal else None
        return _Slot(found, key, recalled if isinstance(recalled, Result) else None)

    def _submit(self, work: Work[T], group: list[_Slot[T]]) -> Pending[list[Result[T]]] | None:
        if not (documents := [each.input.document for each in group if each.input.document and not each.result]):
            return None
        self.share_out(work, documents[0])
        plenty = self._isolated and self.workers.jobs > 1 and len(self.inputs) >= self.workers.ahead > 1
        return self.workers.submit(partial(work_on, work, documents, _OWN_PARTS * plenty), documents[0])

    def _gather(
        self, work: Work[T], group: list[_Slot[T]], pending: Pending[list[Result[T]]] | None
    ) -> Iterator[Result[T]]:
        if pending:
            self._fill(work, [each for each in group if not each.result], pending)
        for each in group:
            assert each.result
            yield from self.delivered(work, each.input, each.result, each.key)

    def _fill(self, work: Work[T], group: list[_Slot[T]], pending: Pending[list[Result[T]]]) -> None:
        """If a worker is lost, its documents are tried one by one. Failures stay out of the journal, to be retried."""
        try:
            results = pending.result()
        except LostError as error:
            if len(group) > 1:
                for slot, alone in [(each, self._submit(work, [each])) for each in group]:
                    assert alone
                    self._fill(work, [slot], alone)
                return
            results = [Result(group[0].input.name, error=str(error))]
        for slot, result in zip(group, results, strict=True):
            slot.result = result
            if self.workers.journal and not result.error:
                self.workers.journal.keep(slot.key, result)
