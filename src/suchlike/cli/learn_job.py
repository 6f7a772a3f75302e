"""One run of `suchlike learn`."""

from pathlib import Path

import suchlike
from suchlike.cli.record_job import RecordJob, working_on


class LearnJob(RecordJob):
    def run(self, path: str, output: Path) -> None:
        with working_on(path) as progress:
            document = suchlike.Document.read(path, progress=progress)
            wrapper = self._wrapper_for(document)
        self._note_textless(document)
        with self._ending():
            wrapper.save(output)
            self._summarise(f"Saved a wrapper of {', '.join(wrapper.fields)} to {output}.")
