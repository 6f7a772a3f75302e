"""One run of `suchlike extract`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from suchlike.batch.inputs import Inputs
from suchlike.batch.result import Result
from suchlike.batch.run import Run
from suchlike.cli import options
from suchlike.cli.conversions import report_conversions
from suchlike.cli.messages import say
from suchlike.cli.outcome import NothingToWriteError
from suchlike.cli.record_job import Places, RecordJob
from suchlike.errors import DocumentError
from suchlike.wording import counted, named_pages
from suchlike.write.rows import WRITERS, Entry, Writer


@dataclass(kw_only=True)
class ExtractJob(RecordJob):
    form: str
    convert: bool
    strict: bool
    records: int = 0
    doubted: int = 0
    excluded: int = 0
    unclaimed: Places = field(default_factory=Places)

    def run(self, inputs: Inputs, output: Path) -> None:
        taught = self.teacher.rows, self.wrapper and vars(self.wrapper)
        with self._ending():
            with self.running(inputs, output, taught=taught) as run, self.writing(output) as file:
                writer = WRITERS[self.form](file, sourced=run.several or len(self.names) > 1, convert=self.convert)
                with self.showing_progress(
                    run, "Extracting", shown=self.form == "table" or not options.is_terminal(output)
                ):
                    for result in self._results(run, placed=writer.placed):
                        self._write(result, writer)
                if not self.records:
                    raise NothingToWriteError
                writer.finish()
            if self.convert:
                report_conversions(writer.columns)
            self._summarise(self._summary())

    def _results(self, run: Run, *, placed: bool) -> Iterator[Result[Entry]]:
        from suchlike.batch.extraction import Extraction

        if not self.wrapper:
            yield from self._learning(run, placed=placed)
        if self.wrapper:
            yield from run.results(Extraction(wrapper=self.wrapper, pages=self.settings.pages, placed=placed))

    def _write(self, result: Result[Entry], writer: Writer) -> None:
        written = 0
        try:
            for entries in result.parts:
                assert self.wrapper
                writer.add(self.wrapper.fields, entries)
                written += len(entries)
        except DocumentError as error:  # the format cannot hold them
            result.error, result.count, result.doubted = str(error), written, min(result.doubted, written)
        finally:  # even if a closed pipe ends the run, so that it hides no failure
            self._tally(result)

    def _tally(self, result: Result[Entry]) -> None:
        self.account(result)
        if not result.count:
            return
        self._report_drift(result.source, result.drift)
        self._note_textless(result.source, result.textless)
        if result.unclaimed:
            paged = self.media == ["PDF"]
            self.unclaimed.add(
                f"on {named_pages(result.unclaimed)} of {result.source}" if paged else f"in {result.source}"
            )
        self.records += result.count
        self.doubted += result.doubted
        self.excluded += result.excluded

    def _summary(self) -> str:
        hint = " (--format table shows them)" if self.doubted and self.form == "csv" else ""
        doubted = f"{self.doubted:,}" if self.doubted else "none"
        summary = f"{counted(self.records, 'record')} from {self.origin}, {doubted} with doubts{hint}."
        if self.excluded:
            summary += f" Left out {counted(self.excluded, 'record')} that failed a condition."
        if self.unclaimed:
            summary += f" Record-like text that no match took is {self.unclaimed}."
        if self.passed_over:
            other, own = ("web page", "PDF") if self.media == ["PDF"] else ("PDF", "web page")
            summary += f" Passed over {counted(self.passed_over, other)}, as the example is from a {own}."
        return summary

    def _last_words(self) -> None:
        super()._last_words()
        if self.strict and (self.doubted or self.unclaimed):
            self.failed = True
            say(f"Error: --strict allows no {'doubts' if self.doubted else 'unclaimed text'}. See 'suchlike inspect'.")
