"""One run of `suchlike convert`."""

from dataclasses import dataclass
from pathlib import Path

import suchlike
from suchlike.cli import options
from suchlike.cli.messages import blamed_on, say
from suchlike.cli.outcome import Outcome
from suchlike.cli.progress import progress_bar
from suchlike.errors import DocumentError
from suchlike.files import STANDARD_OUTPUT, make_folder, replacing
from suchlike.naming import LONGEST_STEM, Names
from suchlike.wording import counted, named_documents, named_pages

FORMS = {"html": ".html", "markdown": ".md", "json": ".json"}
SUFFIXES = {suffix: form for form, suffix in FORMS.items()} | {".htm": "html", ".markdown": "markdown"}


@dataclass
class ConvertJob(Outcome):
    form: str
    pages: list[int] | None
    figures: bool
    documents: int = 0  # that were written
    converted: int = 0  # pages

    def run(self, paths: list[str], output: Path, *, split: bool) -> None:
        with self._ending():
            targets = self._files_in(output, paths) if split else [output] * len(paths)
            for number, (path, target) in enumerate(zip(paths, targets, strict=True), 1):
                try:
                    text = self._convert(path, f"{number}/{len(paths)} " * (len(paths) > 1))
                except DocumentError as error:
                    self.complain(str(error))
                    continue
                if split:
                    make_folder(output)
                with replacing(target) as file:
                    file.write(text.encode())
            if self.documents and output != STANDARD_OUTPUT:
                origin = named_documents(paths, self.documents)
                say(f"Converted {counted(self.converted, 'page')} of {origin} into {output}.")

    def _files_in(self, folder: Path, paths: list[str]) -> list[Path]:
        names, stems = Names(str.casefold), (Path(path).stem[:LONGEST_STEM] for path in paths)
        targets = [folder / (stem + names.suffix(stem) + FORMS[self.form]) for stem in stems]
        options.protect(paths, *targets)
        return targets

    def _convert(self, path: str, place: str) -> str:
        with blamed_on(path), progress_bar(place + Path(path).name) as progress:
            conversion = suchlike.convert(path, pages=self.pages, figures=self.figures, progress=progress)
            text: str = getattr(conversion, f"to_{self.form}")()
        if conversion.textless:
            say(f"Warning: No text on {named_pages(conversion.textless)} of {path}.")
        self.documents += 1
        self.converted += len(conversion.pages)
        return text
