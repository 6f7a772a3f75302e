"""What the runs of `extract`, `learn` and `inspect` share: a wrapper, given or learned, and what is said of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import suchlike
from suchlike.cli.lesson import Teacher
from suchlike.cli.messages import blamed_on, say
from suchlike.cli.outcome import Outcome
from suchlike.cli.progress import Report, progress_bar
from suchlike.wording import named_pages


@dataclass
class RecordJob(Outcome):
    teacher: Teacher
    wrapper: "suchlike.Wrapper | None" = None
    textless: list[str] = field(default_factory=list)

    def _wrapper_for(self, document: "suchlike.Document") -> "suchlike.Wrapper":
        self.wrapper = self.wrapper or self.teacher.teach(document)
        return self.wrapper

    def _report_drift(self, records: "suchlike.Records") -> None:
        own = self.wrapper.doubts if self.wrapper else []
        if drift := [doubt for doubt in records.doubts if doubt not in own]:
            self.complain(f"{records.source}: {'; '.join(drift)}.")

    def _note_textless(self, document: "suchlike.Document") -> None:
        if document.textless:
            self.textless.append(f"{named_pages(document.textless)} of {document.name}")

    def _summarise(self, summary: str) -> None:
        if self.textless:
            summary += f" No text on {'; '.join(self.textless)}."
        if self.teacher.unfilled:
            summary += f" Always empty, as in the example: {', '.join(self.teacher.unfilled)}."
        say(summary)

    def _last_words(self) -> None:
        if self.wrapper and self.wrapper.doubts:
            self.failed = True
            stored = f"{'; '.join(self.wrapper.doubts)}. Check the records, or learn from another row."
            for warning in self.teacher.failures or [stored]:
                say(f"Warning: {warning}")


@contextmanager
def working_on(path: str, place: str = "") -> Iterator[Report | None]:
    with blamed_on(path), progress_bar(place + Path(path).name) as progress:
        yield progress
