"""The workers: for each document one for each lane, so that pictures keep coming during a long match."""

from suchlike.errors import DocumentError
from suchlike.ui.requests import Request
from suchlike.ui.shelf import Entry
from suchlike.ui.worker import Gone, LostError, Worker

_MOST_RUNNING = 6  # the lanes of two documents; the others start again from what they had read
_THOUGHT = 10  # times the patience with one page, for steps that cannot report progress


class Crew:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._workers: dict[tuple[str, str], Worker] = {}  # the last used comes last

    async def run(self, request: Request, entries: list[Entry], gone: Gone) -> bytes:
        async def unwanted() -> bool:
            return bool(entry.failure) or await gone()

        entry, patience = entries[0], self._patience * (1 if request.reads else _THOUGHT)
        if failure := next((each.failure for each in entries if each.failure), ""):
            raise DocumentError(failure)
        worker = self._worker(entry.key, request.lane)
        try:
            return await worker.run(request, [each.file for each in entries], unwanted, patience)
        except LostError as error:
            advice = "Open it in a viewer, save a copy and try that. Your other documents are unharmed."
            entry.failure = entry.failure or f"The reader {error} on {entry.file.name}. {advice}"
            raise DocumentError(entry.failure) from None

    def progress(self, key: str) -> dict[str, tuple[int, int] | None]:
        return {lane: worker.progress for (owner, lane), worker in self._workers.items() if owner == key}

    def dismiss(self, key: str | None = None) -> None:
        """End one document's workers, or all."""
        for place in [place for place in self._workers if key in (None, place[0])]:
            self._workers.pop(place).stop()

    def _worker(self, key: str, lane: str) -> Worker:
        worker = self._workers.pop((key, lane), None) or Worker()
        running = [each for each in self._workers.values() if each.running]
        for each in running[: max(len(running) + 1 - _MOST_RUNNING, 0)]:
            if not each.lock.locked():
                each.stop()
        self._workers[key, lane] = worker
        return worker
