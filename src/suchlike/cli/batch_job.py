"""What the runs of all commands that read documents share: their inputs, workers, journal, progress and report."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, BinaryIO

import click

import suchlike
from suchlike.batch.inputs import Inputs
from suchlike.batch.result import Result
from suchlike.batch.run import Run
from suchlike.batch.workers import Workers, all_cores
from suchlike.cli import options, report
from suchlike.cli.messages import Misuse, say
from suchlike.cli.outcome import NothingToWriteError, Outcome
from suchlike.cli.progress import progress_bar
from suchlike.cli.reading import Settings
from suchlike.errors import SuchlikeError
from suchlike.files import STANDARD_OUTPUT, replacing
from suchlike.naming import LONGEST_STEM
from suchlike.read.source import File
from suchlike.wording import counted

if TYPE_CHECKING:
    from suchlike.batch.journal import Journal

_FREE_OPTIONS = {"jobs", "scheduler", "resume", "report", "password", "strict"}  # that change no result
_JOURNAL = ".suchlike-journal"
_UNFIT_FOR_NAME = re.compile(r'[<>:"|?*\\\x00-\x1f]')


@dataclass(kw_only=True)
class BatchJob(Outcome):
    names: Sequence[str]  # of the inputs, as they were typed
    settings: Settings
    tried: int = 0  # documents
    fruitful: int = 0
    passed_over: int = 0
    last_source: str = ""
    _report: report.Report | None = None
    _journal: "Journal | None" = None
    _partials: list[Path] = field(default_factory=list)

    def find(self, media: Sequence[str], output: Path, *others: str | None) -> Inputs:
        """The inputs, once it is sure that no output replaces one of them, or of the `others`."""
        given = self.settings
        inputs = Inputs(self.names, media, File(b"", password=given.password, limits=given.limits))
        options.protect([*inputs.paths, *others], *filter(None, [output, given.report]))
        if given.report:
            options.check_suffix(given.report, report.SUFFIXES)
            if os.path.realpath(given.report) == os.path.realpath(output):
                raise Misuse("The report would replace the output. Give --report another name.")
        if given.resume and not _is_lasting(output):
            raise Misuse("--resume needs a file or a folder to write to. Give -o.")
        for message in inputs.errors:
            self.complain(message)
        return inputs

    @contextmanager
    def running(self, inputs: Inputs, output: Path, *, folder: bool = False, taught: object = None) -> Iterator[Run]:
        """What the job was `taught` is whatever else than its options makes it this job and no other."""
        workers = Workers(self.settings.jobs or all_cores(), scheduler=self.settings.scheduler)
        workers.last_words = self._give_up
        with ExitStack() as stack:
            if _is_lasting(output):
                path = (
                    output / _JOURNAL if folder else output.with_name(f".{output.name[: 4 * LONGEST_STEM]}{_JOURNAL}")
                )
                workers.journal = stack.enter_context(self._journalled(path, taught))
            if listing := self.settings.report:
                stack.enter_context(self._reporting(listing))
            yield stack.enter_context(Run(inputs, workers))

    @contextmanager
    def showing_progress(self, run: Run, label: str, *, shown: bool = True) -> Iterator[None]:
        """By documents or, of a lone one, by pages."""
        name = label if run.several else PurePath(self.names[0]).name
        with progress_bar(name, "document" if run.several else "page") as progress:
            if shown and run.several:
                run.listener = progress
            elif shown:
                run.workers.listener = progress
            yield

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """As `replacing`, but the unfinished file is also cleared away after a hang, or on resuming after a kill."""
        with replacing(path) as file, ExitStack() as stack:
            if str(name := getattr(file, "name", "")).endswith(".partial"):
                self._partials.append(Path(name))
                stack.callback(self._partials.remove, Path(name))
                if self._journal:
                    self._journal.clear_away(Path(name))
            yield file

    def account(self, result: Result[Any]) -> None:
        """Say what became of a document whose parts have all been read."""
        for warning in result.warnings:
            say(f"Warning: {warning}")
        if result.error:
            self.complain(result.error)
        if result.passed_over:
            self.passed_over += 1
        else:
            self.tried, self.last_source = self.tried + 1, result.source
            self.fruitful += result.outcome == "done" or result.count > 0
        if self._report:
            self._report.add(result)

    @property
    def origin(self) -> str:
        """The one document, or such as `2 of 3 documents`."""
        if self.tried == 1:
            return self.last_source
        return f"{self.fruitful:,} of " * (self.fruitful < self.tried) + counted(self.tried, "document")

    @contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        """It is wanted most when nothing else could be written."""
        barren = None
        with self.writing(path) as file:
            self._report = report.Report(file, report.SUFFIXES.get(path.suffix.lower(), "csv"))
            try:
                yield
            except NothingToWriteError as error:
                barren = error
        if barren:
            raise barren

    @contextmanager
    def _journalled(self, path: Path, taught: object) -> Iterator["Journal"]:
        """The journal stays only if the job is stopped, or a disk fails it."""
        from suchlike.batch.journal import Journal

        given = {name: value for name, value in click.get_current_context().params.items() if name not in _FREE_OPTIONS}
        installed = Path(suchlike.__file__).stat().st_mtime_ns
        job = repr((type(self).__name__, sorted(given.items()), taught, installed))
        journal = self._journal = Journal(path, job, resume=self.settings.resume)
        stopped = False
        try:
            yield journal
        except (KeyboardInterrupt, SystemExit, SuchlikeError) as error:
            stopped = not isinstance(error, SuchlikeError) or isinstance(error.__cause__, OSError)
            if stopped and journal.started:
                say("To go on from here, repeat the command with --resume.")
            raise
        finally:
            journal.close(finished=not stopped)

    def _give_up(self, message: str) -> None:
        """The last words of a process that hangs."""
        say(f"Error: {message}")
        for path in self._partials:
            path.unlink(missing_ok=True)


def stem_of(source: str) -> str:
    """What a document's outputs are named after. An address or a member's name may hold anything."""
    stem = PurePath(source).stem[:LONGEST_STEM]
    return stem if os.path.exists(source) else _UNFIT_FOR_NAME.sub("_", stem)  # noqa: PTH110 - it raises nothing


def _is_lasting(output: Path) -> bool:
    """Unlike standard output, a pipe or a device."""
    special = os.path.exists(output) and not (output.is_file() or output.is_dir())  # noqa: PTH110
    return not (
        output == STANDARD_OUTPUT or special or output.is_relative_to("/dev/fd") or output.parent == Path("/dev")
    )
