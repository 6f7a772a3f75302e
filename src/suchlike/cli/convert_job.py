"""One run of `suchlike convert`."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from suchlike.batch.inputs import Inputs
from suchlike.batch.result import Result
from suchlike.cli import options
from suchlike.cli.batch_job import BatchJob, stem_of
from suchlike.cli.messages import Misuse, say
from suchlike.cli.outcome import NothingToWriteError
from suchlike.files import STANDARD_OUTPUT, make_folder
from suchlike.naming import Names
from suchlike.wording import counted

FORMS = {"html": ".html", "markdown": ".md", "json": ".json"}
SUFFIXES = {suffix: form for form, suffix in FORMS.items()} | {".htm": "html", ".markdown": "markdown"}
NEEDS_FOLDER = "Several documents need a folder for their files. Give -o FOLDER."


@dataclass
class ConvertJob(BatchJob):
    form: str
    figures: bool
    converted: int = 0  # pages

    def run(self, inputs: Inputs, output: Path, *, split: bool) -> None:
        from suchlike.batch.conversion import Converting

        work, names = Converting(form=self.form, figures=self.figures, pages=self.settings.pages), Names(str.casefold)
        at_risk = [path for path in inputs.paths if path.lower().endswith(FORMS[self.form])]
        if split and at_risk:  # refused before anything is written, as far as the names are known by now
            options.protect(at_risk, *map(partial(self._target, output, Names(str.casefold)), inputs.paths))
        shown = not options.is_terminal(output)
        with self._ending():
            with (
                self.running(inputs, output, folder=split) as run,
                self.showing_progress(run, "Converting", shown=shown),
            ):
                if run.several and not split:
                    raise Misuse(NEEDS_FOLDER)
                for result in run.results(work):
                    target = self._target(output, names, result.source) if split else output
                    options.protect(at_risk, target)
                    self._write(result, target, split=split)
                    self.account(result)
            if self.fruitful and output != STANDARD_OUTPUT:
                say(f"Converted {counted(self.converted, 'page')} of {self.origin} into {output}.")

    def _target(self, folder: Path, names: Names, source: str) -> Path:
        stem = stem_of(source)
        return folder / (stem + names.suffix(stem) + FORMS[self.form])

    def _write(self, result: Result[str], target: Path, *, split: bool) -> None:
        """A long document may yet fail while it is being written."""
        if result.error:
            return
        if split:
            make_folder(target.parent)
        with suppress(NothingToWriteError), self.writing(target) as file:
            file.writelines(text.encode() for text in chain.from_iterable(result.parts))
            if result.error:
                raise NothingToWriteError
            self.converted += result.pages
