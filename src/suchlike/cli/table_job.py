"""One run of `suchlike tables`: what it found in each document, and where that went."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from suchlike.cli import options
from suchlike.cli.conversions import report_conversions
from suchlike.cli.messages import blamed_on, say, saying_warnings
from suchlike.cli.outcome import NothingToWriteError, Outcome
from suchlike.cli.progress import Report, progress_bar
from suchlike.errors import DocumentError
from suchlike.files import make_folder, replacing
from suchlike.naming import LONGEST_STEM, Names
from suchlike.wording import counted, named_documents
from suchlike.write.tables import CONVERTING, SUFFIXES, WRITERS, asides, check_fit

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.tabular.find import Found
    from suchlike.tabular.query import Query
    from suchlike.tabular.table import Table


@dataclass
class TableJob(Outcome):
    query: "Query"
    form: str
    convert: bool = False
    documents: int = 0  # that gave tables
    tables: int = 0
    with_asides: int = 0
    barren: Counter[str] = field(default_factory=Counter)  # documents, by why they gave none

    def run(self, paths: list[str], output: Path, *, split: bool) -> None:
        with self._ending():
            bar = nullcontext() if options.is_terminal(output) else progress_bar("Finding tables", "document")
            with saying_warnings(), bar as progress:
                found = self._find_all(paths, progress)
                if split:
                    self._write_each(found, output, paths)
                else:
                    self._write_all(found, output)
            self._summarise(paths, split=split)

    def _write_all(self, tables: Iterable["Table"], output: Path) -> None:
        with replacing(output) as file:
            if self.convert:
                CONVERTING[self.form](tables, file, _converted)
            else:
                WRITERS[self.form](tables, file)

    def _write_each(self, tables: Iterable["Table"], folder: Path, inputs: list[str]) -> None:
        suffix = next(suffix for suffix, form in SUFFIXES.items() if form == self.form)
        at_risk = [path for path in inputs if path.lower().endswith(suffix)]
        names = Names(str.casefold)
        for table in tables:
            make_folder(folder)
            name = f"{Path(table.source).stem[:LONGEST_STEM]}-{table.index}"
            output = folder / (name + names.suffix(name) + suffix)
            options.protect(at_risk, output)
            self._write_all([table], output)

    def _find_all(self, paths: list[str], progress: Report | None) -> Iterator["Table"]:
        for number, (path, found) in enumerate(zip(paths, self.query.find(paths), strict=True), 1):
            try:
                with blamed_on(path):
                    tables = self._choose(path, found, alone=len(paths) == 1)
            except DocumentError as error:
                self.complain(str(error))
                continue
            self.documents += bool(tables)
            self.tables += len(tables)
            yield from tables
            if progress:
                progress(number, len(paths))
        if not self.tables:
            if self.barren:
                self.complain(f"Nothing found in {counted(len(paths), 'document')}: {self._barren()}.")
            raise NothingToWriteError

    def _choose(self, path: str, found: "Found | Exception", *, alone: bool) -> list["Table"]:
        if isinstance(found, Exception):
            raise found
        if chosen := self.query.choose(found):
            return list(filter(self._admits, chosen))
        if alone:
            raise DocumentError(f"{path} has {self._lack(found)}.")
        self.barren[self._lack(found)] += 1
        return []

    def _admits(self, table: "Table") -> bool:
        self.with_asides += bool(asides(table))  # reads the table while a fault can still be laid to its document
        try:
            check_fit(table, self.form)
        except DocumentError as error:
            self.complain(str(error))
            return False
        return True

    def _lack(self, found: "Found") -> str:
        if not found.total:
            return "no tables"
        if not found.tables:
            return "only layout tables (--all shows them)"
        filters = [f"--index {index}" for index in self.query.indexes or ()]
        wanted = filter(None, [" or ".join(filters), self.query.match and f"--match {self.query.match!r}"])
        lack = f"no {'' if self.query.layout else 'data '}table that fits {' and '.join(wanted)}"
        return lack + " (--all includes layout tables)" * (not self.query.layout)

    def _barren(self) -> str:
        return ", ".join(f"{count:,} {'has' if count == 1 else 'have'} {lack}" for lack, count in self.barren.items())

    def _summarise(self, paths: list[str], *, split: bool) -> None:
        origin = named_documents(paths, self.documents)
        summary = f"{counted(self.tables, 'table')} from {origin}{'; ' * bool(self.barren)}{self._barren()}."
        if self.form == "csv" and self.tables > 1 and not split:
            summary += " For plain CSV, choose one with --index, or give -o FOLDER/ for a file each."
        elif self.form == "csv" and self.with_asides:
            summary += " Plain CSV leaves out captions, titles and notes; the other formats keep them."
        say(summary)


def _converted(table: "Table") -> list["Column"]:
    from suchlike.conventions.column import convert_rows

    columns = convert_rows(table.columns, table.rows)
    report_conversions(columns, table.label)
    return columns
