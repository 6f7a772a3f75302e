"""One run of `suchlike convert`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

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
_TOGETHER = 16  # documents: enough to fill several surveys
_SMALL_BYTES = 2_000_000  # a larger file mostly has pages enough to fill its own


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
            texts = (text for batch in _batches(paths) for text in self._texts(batch))
            for target, text in zip(targets, texts, strict=True):
                if text is not None:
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

    def _texts(self, paths: list[str]) -> list[str | None]:
        """None for a document that fails. It is found by converting them again, one by one."""
        from suchlike.write.conversion import convert_together

        label = Path(paths[0]).name + f" and {len(paths) - 1} more" * (len(paths) > 1)
        try:
            with blamed_on(paths[0]), progress_bar(label) as progress:
                conversions = convert_together(paths, pages=self.pages, figures=self.figures, progress=progress)
                texts = [getattr(conversion, f"to_{self.form}")() for conversion in conversions]
        except DocumentError as error:
            if len(paths) > 1:
                return [text for path in paths for text in self._texts([path])]
            self.complain(str(error))
            return [None]
        for conversion in conversions:
            if conversion.textless:
                say(f"Warning: No text on {named_pages(conversion.textless)} of {conversion.source}.")
            self.documents += 1
            self.converted += len(conversion.pages)
        return texts


def _batches(paths: list[str]) -> Iterator[list[str]]:
    """A large file comes alone, and so does a pipe, which cannot be read again."""
    for small, group in groupby(paths, _is_small):
        while batch := list(islice(group, _TOGETHER if small else 1)):
            yield batch


def _is_small(path: str) -> bool:
    return os.path.isfile(path) and Path(path).stat().st_size < _SMALL_BYTES  # noqa: PTH113 - it raises nothing
