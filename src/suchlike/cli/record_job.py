"""What the runs of `extract`, `learn` and `inspect` share: a wrapper, given or learned, and what is said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import suchlike
from suchlike.batch.result import Notes, Result
from suchlike.batch.run import Run
from suchlike.cli.batch_job import BatchJob
from suchlike.cli.lesson import Teacher
from suchlike.cli.messages import say
from suchlike.common import MEDIA
from suchlike.errors import ExampleError
from suchlike.wording import counted, named_pages

if TYPE_CHECKING:
    from suchlike.write.rows import Entry

_MOST_NAMED = 10  # documents, in a sentence of the summary


@dataclass
class Places:
    """Some to name, and a count of the rest."""

    named: list[str] = field(default_factory=list)
    more: int = 0

    def add(self, place: str) -> None:
        if len(self.named) < _MOST_NAMED:
            self.named.append(place)
        else:
            self.more += 1

    def __bool__(self) -> bool:
        return bool(self.named)

    def __str__(self) -> str:
        return "; ".join(self.named + [f"and in {counted(self.more, 'more document')}"] * bool(self.more))


@dataclass
class RecordJob(BatchJob):
    teacher: Teacher
    wrapper: "suchlike.Wrapper | None" = None
    notes: Notes = field(default_factory=Notes)
    textless: Places = field(default_factory=Places)

    @property
    def media(self) -> list[str]:
        return [MEDIA[self.wrapper.medium]] if self.wrapper else list(MEDIA.values())

    def _learning(self, run: Run, *, placed: bool = False, extracting: bool = True) -> "Iterator[Result[Entry]]":
        """The results of the documents up to the one that gives the wrapper."""
        from suchlike.batch.learning import Learning

        work = Learning(teacher=self.teacher, pages=self.settings.pages, placed=placed, extracting=extracting)
        try:
            for self.wrapper, self.notes, result, misfit in work.lessons(run):
                self._tell(self.notes.said)
                if misfit:
                    say(f"Warning: {misfit} Trying the first file of the other kind instead.")
                yield result
        except ExampleError as error:
            self._tell(getattr(error, "__notes__", []))
            raise

    def _tell(self, lines: list[str]) -> None:
        for line in lines:
            say(line)

    def _report_drift(self, source: str, drift: list[str]) -> None:
        if drift:
            self.complain(f"{source}: {'; '.join(drift)}.")

    def _note_textless(self, source: str, pages: list[int]) -> None:
        if pages:
            self.textless.add(f"{named_pages(pages)} of {source}")

    def _summarise(self, summary: str) -> None:
        if self.textless:
            from suchlike.read.ocr.need import ocr_advice

            summary += f" No text on {self.textless}.{ocr_advice()}"
        if self.notes.unfilled:
            summary += f" Always empty, as in the example: {', '.join(self.notes.unfilled)}."
        say(summary)

    def _last_words(self) -> None:
        if self.wrapper and self.wrapper.doubts:
            self.failed = True
            stored = f"{'; '.join(self.wrapper.doubts)}. Check the records, or learn from another row."
            for warning in self.notes.failures or [stored]:
                say(f"Warning: {warning}")
