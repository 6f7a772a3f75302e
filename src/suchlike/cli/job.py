"""One run of a command: its library calls, what they came to, and the exit code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import click

import suchlike
from suchlike.cli.messages import blamed_on, say
from suchlike.cli.options import Examples
from suchlike.cli.progress import Report, progress_bar
from suchlike.errors import DocumentError
from suchlike.write.rows import Writer
from suchlike.write.text import counted, named_pages


@dataclass
class Job:
    examples: Examples | None
    wrapper: "suchlike.Wrapper | None" = None
    failed: bool = False
    documents: int = 0  # that gave records
    records: int = 0
    doubted: int = 0
    textless: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # of the wrapper

    def complain(self, message: str) -> None:
        self.failed = True
        say(f"Error: {message}")

    def learn(self, path: str, output: Path) -> None:
        with _working_on(path) as progress:
            wrapper = self._wrapper_for(self._read(path, progress))
        wrapper.save(output)
        self._end(f"Saved a wrapper of {', '.join(wrapper.fields)} to {output}.")

    def extract(self, paths: list[str], writer: Writer) -> None:
        """Write the records of each document in turn. If there are none, exit, so that no output is replaced."""
        for number, path in enumerate(paths, 1):
            try:
                self._extract(path, f"{number}/{len(paths)} " * (len(paths) > 1), writer)
            except DocumentError as error:
                self.complain(str(error))
        if not self.records:
            raise click.exceptions.Exit(1)
        writer.finish()

    def summarise(self, paths: list[str]) -> None:
        share = f"{self.documents:,} of " * (self.documents < len(paths))
        origin = paths[0] if len(paths) == 1 else share + counted(len(paths), "document")
        self._end(f"{counted(self.records, 'record')} from {origin}, {self.doubted or 'none'} with doubts.")

    def inspect(self, path: str, pages: Iterable[int] | None, output: Path) -> None:
        with _working_on(path) as progress:
            seen = suchlike.inspect(path, wrapper=self.wrapper, like=self.examples, pages=pages, progress=progress)
        seen.save(output)
        self._note_textless(seen.document)
        count = len(seen.document.pages)
        shown = named_pages(seen.pages) + (f" of {count:,} (choose others with --pages)" * (len(seen.pages) < count))
        found = ""
        if seen.records is not None:
            self.doubts = seen.records.doubts
            found = f" The document has {counted(len(seen.records), 'record')}."
            self.failed = not seen.records
        self._end(f"Drew {shown} in {output}.{found}")

    def _extract(self, path: str, place: str, writer: Writer) -> None:
        with _working_on(path, place) as progress:
            document = self._read(path, progress)
            records = self._wrapper_for(document).extract(document)
        if not records:
            blank = f" It has no text on {named_pages(document.textless)}." if document.textless else ""
            raise DocumentError(
                f"No records found in {path}.{blank} If it is laid out differently, use a record of its own."
            )
        writer.write(records)
        self.documents += 1
        self.records += len(records)
        self.doubted += sum(bool(record.doubts) for record in records)

    def _read(self, path: str, progress: Report | None) -> "suchlike.Document":
        document = suchlike.Document.read(path, progress=progress)
        self._note_textless(document)
        return document

    def _note_textless(self, document: "suchlike.Document") -> None:
        if document.textless:
            self.textless.append(f"{named_pages(document.textless)} of {document.name}")

    def _wrapper_for(self, document: "suchlike.Document") -> "suchlike.Wrapper":
        self.wrapper = self.wrapper or suchlike.learn(document, like=self.examples or [])
        self.doubts = self.wrapper.doubts
        return self.wrapper

    def _end(self, summary: str) -> None:
        say(summary + (f" No text on {'; '.join(self.textless)}." if self.textless else ""))
        if self.doubts:
            say(f"Warning: {'; '.join(self.doubts)}. Check the records, or learn from another row.")
        if self.failed or self.doubts:
            raise click.exceptions.Exit(1)


@contextmanager
def _working_on(path: str, place: str = "") -> Iterator[Report | None]:
    with blamed_on(path), progress_bar(place + Path(path).name) as progress:
        yield progress
