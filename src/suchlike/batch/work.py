"""What is to be made of each document, and the task that makes it of several."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from suchlike.batch.result import Part, Result, blamed_on, noting_warnings
from suchlike.batch.watchdog import beat
from suchlike.batch.workers import Workers
from suchlike.errors import DocumentError
from suchlike.parts import PART_PAGES, parts_of
from suchlike.read.source import Opened

if TYPE_CHECKING:
    from suchlike.read.pdf import Pdf

T = TypeVar("T")
U = TypeVar("U")

TOGETHER = 40  # pages that are finished in one go, since each go has the fixed cost of several
_PAGE_BYTES = 12_000  # of a web page, that count as one


@dataclass(frozen=True, kw_only=True)
class Work(Generic[T]):
    """A short document is read alone, and finished with its neighbours. A long one is streamed in parts."""

    part_pages: ClassVar[int] = PART_PAGES
    pages: Collection[int] | None = None

    def prepare(self, document: Opened) -> None:
        """Load what such a document needs, so that forked workers share it."""

    def takes(self, media: set[str]) -> bool:
        return True

    def open(self, document: Opened) -> "Pdf":
        from suchlike.read.pdf import Pdf

        return Pdf(document)

    def read_pdf(self, pdf: Any, numbers: Sequence[int], result: Result[T]) -> Any:
        raise NotImplementedError

    def read_web(self, document: Opened, result: Result[T]) -> Any:
        raise DocumentError(f"{document.name} is not a PDF. Check the file, or print it to PDF first.")

    def finish(self, read: list[tuple[Any, Result[T]]]) -> None:
        """Fill in the results. It may be called again for each alone, if it fails for them together."""

    def stream(self, document: Opened, result: Result[T], workers: Workers, key: str) -> Iterator[list[T]]:
        """The parts of a long document, whose `result` is filled in on the way. `key` names it in the journal."""
        raise NotImplementedError

    def in_parts(
        self, task: Callable[[Sequence[int]], Part[U]], document: Opened, result: Result[T], workers: Workers, key: str
    ) -> Iterator[U]:
        """What a task makes of each part of a long document, where no part needs another."""
        parts, done = parts_of(result.waiting, self.part_pages), 0
        made = workers.map(((partial(task, part), f"{key} {part[0]}") for part in parts), document)
        for (content, textless, said), part in zip(made, parts, strict=True):
            result.textless += textless
            result.warn(said)
            workers.tell(done := done + len(part), result.pages)
            yield content


def work_on(work: Work[T], documents: list[Opened], most_parts: int) -> list[Result[T]]:
    """A document of more than `most_parts` comes back undone, for all the workers to share."""
    results: list[Result[T]] = []
    read: list[tuple[Any, Result[T]]] = []
    pages = 0.0
    for document in documents:
        result: Result[T] = Result(document.name)
        results.append(result)
        with noting_warnings() as said, blamed_on(result):
            if (content := _read(work, document, result)) is not None:
                read.append((content, result))
                pages += result.pages if document.is_pdf else document.size / _PAGE_BYTES
            elif 0 < len(result.waiting) <= most_parts * work.part_pages:
                result.parts = list(work.stream(document, result, Workers(), ""))
                result.waiting = ()
        result.warn(said)
        beat()
        if pages > TOGETHER:
            _finish(work, read)
            read, pages = [], 0
    _finish(work, read)
    return results


def _read(work: Work[T], document: Opened, result: Result[T]) -> Any:
    if not document.is_pdf and not document.head:
        raise DocumentError(f"{document.name} is empty. Fetch or save it again.")
    if not document.is_pdf:
        result.pages = 1
        return work.read_web(document, result)
    from suchlike.read.document import chosen_numbers

    with work.open(document) as pdf:
        result.pages = len(numbers := chosen_numbers(pdf, work.pages))
        if len(numbers) <= work.part_pages:
            return work.read_pdf(pdf, numbers, result)
    result.waiting = numbers
    return None


def _finish(work: Work[T], read: list[tuple[Any, Result[T]]]) -> None:
    if not read:
        return
    with noting_warnings() as said, blamed_on(together := Result[T](read[0][1].source)):
        work.finish(read)
    if len(read) == 1:
        read[0][1].error = read[0][1].error or together.error
        read[0][1].warn(said)
    elif together.error or said:  # whose it is shows when each comes alone
        for each in read:
            _finish(work, [each])
    beat()
