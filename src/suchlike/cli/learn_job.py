"""One run of `suchlike learn`."""

from pathlib import Path

from suchlike.batch.inputs import Inputs
from suchlike.cli.outcome import NothingToWriteError
from suchlike.cli.record_job import RecordJob
from suchlike.files import STANDARD_OUTPUT


class LearnJob(RecordJob):
    def run(self, inputs: Inputs, output: Path) -> None:
        with self._ending():
            with self.running(inputs, STANDARD_OUTPUT) as run, self.showing_progress(run, "Learning"):
                for result in self._learning(run, extracting=False):
                    self.account(result)
                    self._note_textless(result.source, result.textless)
            if not self.wrapper:
                raise NothingToWriteError
            self.wrapper.save(output)
            self._summarise(f"Saved a wrapper of {', '.join(self.wrapper.fields)} to {output}.")
