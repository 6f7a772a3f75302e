"""One run of `suchlike inspect`."""

from collections.abc import Iterable
from pathlib import Path

import suchlike
from suchlike.cli.record_job import RecordJob, working_on
from suchlike.wording import counted, named_pages


class InspectJob(RecordJob):
    def run(self, path: str, pages: Iterable[int] | None, output: Path, *, learning: bool) -> None:
        with working_on(path) as progress:
            source = Path(path).read_bytes() if learning and _is_pipe(path) else path  # it is read twice
            if learning:
                self._wrapper_for(suchlike.Document.read(source, progress=progress))
            seen = suchlike.inspect(source, wrapper=self.wrapper, pages=pages, progress=progress)
        self._note_textless(seen.document)
        found = ""
        if seen.records is not None:
            self.failed = not seen.records
            self._report_drift(seen.records)
            found = f" The document has {counted(len(seen.records), 'record')}."
        with self._ending():
            seen.save(output)
            self._summarise(f"Drew {_shown(seen)} in {output}.{found}")


def _is_pipe(path: str) -> bool:
    try:
        return Path(path).is_fifo()
    except OSError:  # the library will say what is wrong with the name
        return False


def _shown(seen: "suchlike.Inspection") -> str:
    count = len(seen.document.pages)
    if seen.document.medium == "html":
        return "the page"
    return named_pages(seen.pages) + f" of {count:,} (choose others with --pages)" * (len(seen.pages) < count)
