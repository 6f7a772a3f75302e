"""One run of `suchlike inspect`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import suchlike
from suchlike.batch.inputs import Inputs
from suchlike.batch.result import Result, blamed_on
from suchlike.batch.watchdog import beat
from suchlike.cli.messages import Misuse
from suchlike.cli.outcome import NothingToWriteError
from suchlike.cli.record_job import RecordJob
from suchlike.files import STANDARD_OUTPUT
from suchlike.read.source import Opened
from suchlike.wording import counted, named_pages


class InspectJob(RecordJob):
    def run(self, inputs: Inputs, output: Path, *, learning: bool) -> None:
        with self._ending():
            seen = self._inspection(inputs, learning=learning)
            self._note_textless(seen.document.name, seen.document.textless)
            found = ""
            if seen.records is not None:
                self.failed |= not seen.records
                own = self.wrapper.doubts if self.wrapper else []
                self._report_drift(seen.records.source, [each for each in seen.records.doubts if each not in own])
                found = f" The document has {counted(len(seen.records), 'record')}."
            seen.save(output)
            self._summarise(f"Drew {_shown(seen)} in {output}.{found}")

    def _inspection(self, inputs: Inputs, *, learning: bool) -> "suchlike.Inspection":
        with self.running(inputs, STANDARD_OUTPUT) as run, self.showing_progress(run, "Inspecting"):
            for found in run.rest:
                if run.several and next(run.rest, None):
                    raise Misuse(f"{self.names[0]} holds several documents, and inspect draws one. Name that one.")
                with blamed_on(result := Result[None](found.name, error=found.error)):
                    if document := found.document:
                        return run.workers.submit(partial(self._inspected, document, learning), document).result()
                self.account(result)
        raise NothingToWriteError

    def _inspected(self, document: Opened, learning: bool) -> "suchlike.Inspection":
        source = replace(document.file, content=document.content, name=document.name)
        if learning:
            try:
                self.wrapper = self.teacher.teach(suchlike.Document.read(source, progress=beat), self.notes)
            finally:
                self._tell(self.notes.said)
        return suchlike.inspect(source, wrapper=self.wrapper, pages=self.settings.pages, progress=beat)


def _shown(seen: "suchlike.Inspection") -> str:
    count = len(seen.document.pages)
    if seen.document.medium == "html":
        return "the page"
    return named_pages(seen.pages) + f" of {count:,} (choose others with --pages)" * (len(seen.pages) < count)
