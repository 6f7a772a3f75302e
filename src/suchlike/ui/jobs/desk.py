"""What a job works with, and what a worker keeps from one job to the next."""

import os
import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar, cast

from suchlike.common import Progress
from suchlike.read.document import Document
from suchlike.ui.requests import File

Kept = TypeVar("Kept")
_shelves: dict[str, dict[Hashable, Any]] = {}


def kept(kind: str, key: Hashable, make: Callable[[], Kept], most: int = 1) -> Kept:
    """Made once, while it is among the `most` last used of its kind."""
    shelf = _shelves.setdefault(kind, {})
    shelf[key] = shelf.pop(key) if key in shelf else make()
    if len(shelf) > most:
        del shelf[next(iter(shelf))]
    return cast(Kept, shelf[key])


def source(file: File) -> BytesIO:
    """Its content under the name that the user knows."""
    content = BytesIO(file.path.read_bytes())
    content.name = file.name
    return content


@dataclass(frozen=True)
class Desk:
    files: list[File]  # the job's document, then the others that it needs
    progress: Progress

    @property
    def file(self) -> File:
        return self.files[0]

    def document(self, file: File | None = None) -> Document:
        return kept("document", file or self.file, lambda: self._read(file or self.file), most=2)

    def _read(self, file: File) -> Document:
        """A PDF's pages are stored in the server's private folder, for other workers and for this one's successor."""
        stored = file.path.with_name("pages")
        if stored.exists():
            return cast(Document, pickle.loads(stored.read_bytes()))
        document = Document.read(source(file), progress=self.progress)
        if document.medium == "pdf":
            (partial := stored.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(document))
            partial.replace(stored)
        return document
