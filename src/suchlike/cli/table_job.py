"""One run of `suchlike tables`: what it found in each document, and where that went."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from suchlike.batch.inputs import Inputs
from suchlike.batch.result import Result
from suchlike.cli import options
from suchlike.cli.batch_job import BatchJob, stem_of
from suchlike.cli.conversions import report_conversions
from suchlike.cli.messages import say
from suchlike.cli.outcome import NothingToWriteError
from suchlike.errors import DocumentError
from suchlike.files import make_folder
from suchlike.naming import Names
from suchlike.wording import counted
from suchlike.write.tables import CONVERTING, SUFFIXES, WRITERS, asides, check_fit

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.tabular.query import Query
    from suchlike.tabular.table import Table

T = TypeVar("T")


@dataclass
class TableJob(BatchJob):
    query: "Query"
    form: str
    convert: bool = False
    tables: int = 0
    with_asides: int = 0
    barren: Counter[str] = field(default_factory=Counter)  # documents, by why they gave none

    def run(self, inputs: Inputs, output: Path, *, split: bool, taught: object) -> None:
        from suchlike.batch.tables import Search
        from suchlike.write.table_json import json_line

        pages = [self.query.box[0]] if self.query.box else self.settings.pages
        with self._ending():
            with (
                self.running(inputs, output, folder=split, taught=taught) as run,
                self.showing_progress(run, "Finding tables", shown=not options.is_terminal(output)),
            ):
                if self.form == "jsonl" and not split:
                    with self.writing(output) as file:
                        lines = run.results(Search(query=self.query, pages=pages, render=json_line))
                        file.writelines(self._found(lines, several=run.several))
                else:
                    results = run.results(Search(query=self.query, pages=pages, render=_read_through))
                    tables = filter(self._admits, self._found(results, several=run.several))
                    if split:
                        self._write_each(tables, output, inputs.paths)
                    else:
                        self._write_all(tables, output)
            self._summarise(split=split)

    def _write_all(self, tables: Iterable["Table"], output: Path) -> None:
        with self.writing(output) as file:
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
            name = f"{stem_of(table.source)}-{table.index}"
            output = folder / (name + names.suffix(name) + suffix)
            options.protect(at_risk, output)
            self._write_all([table], output)

    def _found(self, results: Iterable[Result[T]], *, several: bool) -> Iterator[T]:
        """Among several documents, one without a wanted table is no failure."""
        for result in results:
            for part in result.parts:
                self.tables += len(part)
                yield from part
            if result.lack and several:
                self.barren[result.lack] += 1
            elif result.lack:
                result.error = f"{result.source} has {result.lack}."
            self.account(result)
        if not self.tables:
            if self.barren:
                self.complain(f"Nothing found in {counted(self.tried, 'document')}: {self._barren()}.")
            raise NothingToWriteError

    def _admits(self, table: "Table") -> bool:
        try:
            check_fit(table, self.form)
        except DocumentError as error:
            self.complain(str(error))
            self.tables -= 1
            return False
        self.with_asides += bool(asides(table))
        return True

    def _barren(self) -> str:
        return ", ".join(f"{count:,} {'has' if count == 1 else 'have'} {lack}" for lack, count in self.barren.items())

    def _summarise(self, *, split: bool) -> None:
        summary = f"{counted(self.tables, 'table')} from {self.origin}{'; ' * bool(self.barren)}{self._barren()}."
        if self.form == "csv" and self.tables > 1 and not split:
            summary += " For plain CSV, choose one with --index, or give -o FOLDER/ for a file each."
        elif self.form == "csv" and self.with_asides:
            summary += " Plain CSV leaves out captions, titles and notes; the other formats keep them."
        say(summary)


def _read_through(table: "Table") -> "Table":
    """A table is read when first asked, which should be while a fault can still be laid to its document."""
    asides(table)
    return table


def _converted(table: "Table") -> list["Column"]:
    from suchlike.conventions.column import convert_rows

    columns = convert_rows(table.columns, table.rows)
    report_conversions(columns, table.label)
    return columns
