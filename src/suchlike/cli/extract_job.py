"""One run of `suchlike extract`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import suchlike
from suchlike.cli.conversions import report_conversions
from suchlike.cli.messages import say
from suchlike.cli.outcome import NothingToWriteError
from suchlike.cli.record_job import RecordJob, working_on
from suchlike.errors import DocumentError, ExampleError
from suchlike.files import replacing
from suchlike.folders import SUFFIXES, find_documents, is_folder
from suchlike.wording import counted, named_documents, named_pages
from suchlike.write.rows import WRITERS, Writer

_MEDIA = {"pdf": "PDF", "html": "HTML"}
_MOST_NAMED = 10  # documents with unclaimed text, in the summary


@dataclass(kw_only=True)
class ExtractJob(RecordJob):
    names: Sequence[str]  # of files and folders, as they were typed
    form: str
    convert: bool
    strict: bool
    media: list[str] = field(default_factory=lambda: list(_MEDIA.values()))  # that the example may be from
    tried: list[str] = field(default_factory=list)
    passed_over: int = 0  # files of the other medium
    documents: int = 0  # that gave records
    records: int = 0
    doubted: int = 0
    excluded: int = 0
    unclaimed: list[str] = field(default_factory=list)

    def find(self) -> list[str]:
        return find_documents(self.names, self._media(), self.complain)

    def run(self, paths: list[str], output: Path) -> None:
        sourced = len(self.names) > 1 or is_folder(self.names[0])
        with self._ending():
            with replacing(output) as file:
                writer = WRITERS[self.form](file, sourced=sourced, convert=self.convert)
                self._extract_all(paths, writer)
            if self.convert:
                report_conversions(writer.columns)
            self._summarise(self._summary())

    def _media(self) -> list[str]:
        return [_MEDIA[self.wrapper.medium]] if self.wrapper else self.media

    def _of_one_medium(self, paths: list[str]) -> Iterator[tuple[int, str]]:
        """Which medium that is may be known only once the first document is read. A named file is always tried."""
        named = set(self.names)
        for number, path in enumerate(paths, 1):
            if path in named or _medium_of(path) in self._media():
                self.tried.append(path)
                yield number, path
            else:
                self.passed_over += 1

    def _extract_all(self, paths: list[str], writer: Writer) -> None:
        for number, path in self._of_one_medium(paths):
            try:
                self._extract_one(path, f"{number}/{len(paths)} " * (len(paths) > 1), writer)
            except DocumentError as error:
                self.complain(str(error))
            except ExampleError as error:
                self._turn_to_other_medium(error, paths[number:])
        if not self.records:
            raise NothingToWriteError
        writer.finish()

    def _turn_to_other_medium(self, error: ExampleError, rest: list[str]) -> None:
        """A stray page in a folder of PDFs, such as an index, must not hide the example."""
        path = self.tried.pop()
        others = {*map(_medium_of, rest)} & {*self.media} - {_medium_of(path)}
        if path in self.names or not others:
            raise error
        self.media, self.passed_over = list(others), self.passed_over + 1
        say(f"Warning: {error} Trying the first {self.media[0]} file instead.")

    def _extract_one(self, path: str, place: str, writer: Writer) -> None:
        with working_on(path, place) as progress:
            document = suchlike.Document.read(path, progress=progress)
            records = self._wrapper_for(document).extract(document)
            doubted, unclaimed = sum(bool(record.doubts) for record in records), records.unclaimed
        if not records:
            raise DocumentError(f"No records found in {path}.{_why_none(document, records)}")
        self._report_drift(records)
        self.doubted += doubted  # before a closed pipe can end the run, so that --strict still fails
        if unclaimed:
            self.unclaimed.append(f"on {named_pages(unclaimed)} of {path}" if records.medium == "pdf" else f"in {path}")
        writer.write(records)
        self._note_textless(document)
        self.documents += 1
        self.records += len(records)
        self.excluded += records.excluded

    def _summary(self) -> str:
        origin = named_documents(self.tried, self.documents)
        hint = " (--format table shows them)" if self.doubted and self.form == "csv" else ""
        doubted = f"{self.doubted:,}" if self.doubted else "none"
        summary = f"{counted(self.records, 'record')} from {origin}, {doubted} with doubts{hint}."
        if self.excluded:
            summary += f" Left out {counted(self.excluded, 'record')} that failed a condition."
        if self.unclaimed:
            more = len(self.unclaimed) - _MOST_NAMED
            places = self.unclaimed[:_MOST_NAMED] + [f"and in {counted(more, 'more document')}"] * (more > 0)
            summary += f" Record-like text that no match took is {'; '.join(places)}."
        if self.passed_over:
            other, own = ("web page", "PDF") if self._media() == ["PDF"] else ("PDF", "web page")
            summary += f" Passed over {counted(self.passed_over, other)}, as the example is from a {own}."
        return summary

    def _last_words(self) -> None:
        super()._last_words()
        if self.strict and (self.doubted or self.unclaimed):
            self.failed = True
            say(f"Error: --strict allows no {'doubts' if self.doubted else 'unclaimed text'}. See 'suchlike inspect'.")


def _medium_of(path: str) -> str:
    return next((medium for medium in _MEDIA.values() if path.lower().endswith(SUFFIXES[medium])), "")


def _why_none(document: "suchlike.Document", records: "suchlike.Records") -> str:
    if records.excluded:
        return f" The conditions left out {counted(records.excluded, 'record')}."
    blank = f" It has no text on {named_pages(document.textless)}." if document.textless else ""
    return f"{blank} Try an example from this document."
