"""One run of a command: its library calls, what they came to, and the exit code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import suchlike
from suchlike.cli.messages import blamed_on, say
from suchlike.cli.options import Examples
from suchlike.cli.outcome import NothingToWriteError, Outcome
from suchlike.cli.progress import Report, progress_bar
from suchlike.errors import DocumentError
from suchlike.files import replacing
from suchlike.wording import counted, named_documents, named_pages
from suchlike.write.rows import WRITERS, Writer


@dataclass
class Job(Outcome):
    examples: Examples | None
    wrapper: "suchlike.Wrapper | None" = None
    documents: int = 0  # that gave records
    records: int = 0
    doubted: int = 0
    textless: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # of the wrapper

    def learn(self, path: str, output: Path) -> None:
        with _working_on(path) as progress:
            document = suchlike.Document.read(path, progress=progress)
            wrapper = self._wrapper_for(document)
        self._note_textless(document)
        with self._ending():
            wrapper.save(output)
            self._summarise(f"Saved a wrapper of {', '.join(wrapper.fields)} to {output}.")

    def extract(self, paths: list[str], output: Path, form: str, *, sourced: bool) -> None:
        with self._ending():
            with replacing(output) as file:
                self._extract_all(paths, WRITERS[form](file, sourced=sourced))
            origin = named_documents(paths, self.documents)
            hint = " (--format table shows them)" if self.doubted and form == "csv" else ""
            doubted = f"{self.doubted:,}" if self.doubted else "none"
            self._summarise(f"{counted(self.records, 'record')} from {origin}, {doubted} with doubts{hint}.")

    def inspect(self, path: str, pages: Iterable[int] | None, output: Path) -> None:
        with _working_on(path) as progress:
            seen = suchlike.inspect(path, wrapper=self.wrapper, like=self.examples, pages=pages, progress=progress)
        self._note_textless(seen.document)
        count, found = len(seen.document.pages), ""
        shown = named_pages(seen.pages) + f" of {count:,} (choose others with --pages)" * (len(seen.pages) < count)
        if seen.records is not None:
            self.doubts, self.failed = seen.records.doubts, not seen.records
            found = f" The document has {counted(len(seen.records), 'record')}."
        with self._ending():
            seen.save(output)
            self._summarise(f"Drew {shown} in {output}.{found}")

    def _extract_all(self, paths: list[str], writer: Writer) -> None:
        for number, path in enumerate(paths, 1):
            try:
                self._extract_one(path, f"{number}/{len(paths)} " * (len(paths) > 1), writer)
            except DocumentError as error:
                self.complain(str(error))
        if not self.records:
            raise NothingToWriteError
        writer.finish()

    def _extract_one(self, path: str, place: str, writer: Writer) -> None:
        with _working_on(path, place) as progress:
            document = suchlike.Document.read(path, progress=progress)
            records = self._wrapper_for(document).extract(document)
        if not records:
            blank = f" It has no text on {named_pages(document.textless)}." if document.textless else ""
            raise DocumentError(f"No records found in {path}.{blank} Try an example from this document.")
        writer.write(records)
        self._note_textless(document)
        self.documents += 1
        self.records += len(records)
        self.doubted += sum(bool(record.doubts) for record in records)

    def _wrapper_for(self, document: "suchlike.Document") -> "suchlike.Wrapper":
        self.wrapper = self.wrapper or suchlike.learn(document, like=self.examples or [])
        self.doubts = self.wrapper.doubts
        return self.wrapper

    def _note_textless(self, document: "suchlike.Document") -> None:
        if document.textless:
            self.textless.append(f"{named_pages(document.textless)} of {document.name}")

    def _summarise(self, summary: str) -> None:
        if self.textless:
            summary += f" No text on {'; '.join(self.textless)}."
        examples = self.examples or [{}]
        if unfilled := [name for name in examples[0] if not any(example[name] for example in examples)]:
            summary += f" Always empty, as in the example: {', '.join(unfilled)}."
        say(summary)

    def _last_words(self) -> None:
        if self.doubts:
            self.failed = True
            say(f"Warning: {'; '.join(self.doubts)}. Check the records, or learn from another row.")


@contextmanager
def _working_on(path: str, place: str = "") -> Iterator[Report | None]:
    with blamed_on(path), progress_bar(place + Path(path).name) as progress:
        yield progress
