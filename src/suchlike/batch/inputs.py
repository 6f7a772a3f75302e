"""What the user named, as one document after another."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from suchlike.batch.archives import is_archive, members
from suchlike.batch.spool import Spool
from suchlike.errors import DocumentError, SuchlikeError
from suchlike.folders import find_documents, is_address, media_of
from suchlike.read.source import File, Opened, Source, chunks

STANDARD_INPUT = "-"
Documents = Source | Iterable[Source]


class Input(NamedTuple):
    name: str
    document: Opened | None  # None if it cannot be had
    named: bool = False  # whether the user named this very one, and not a folder, a glob or an archive
    error: str = ""

    @property
    def media(self) -> set[str]:
        """What it is, and what its name claims."""
        return {"PDF" if self.document and self.document.is_pdf else "HTML", *media_of(self.name, b"")}


class Inputs:
    """Folders and globs are listed at once. Files are opened, fetched and unpacked only when their turn nears."""

    def __init__(self, documents: Documents, media: Sequence[str], settings: File) -> None:
        self._media = media
        self.spool = Spool()
        self.errors: list[str] = []
        """About folders and globs."""
        self._listed = list(self._list(list(_flattened(documents)), settings))

    def __len__(self) -> int:
        """An archive counts as one."""
        return len(self._listed)

    @property
    def paths(self) -> list[str]:
        return [content for content, _, _ in self._listed if isinstance(content, str)]

    def __iter__(self) -> Iterator[Input]:
        for content, settings, named in self._listed:
            file = replace(settings, content=content)
            found = self._fetched(file, named=named) if isinstance(content, str) else _input(file, named=named)
            if found.document and is_archive(found.document.head):
                yield from self._unpacked(found.document)
                self.spool.release(found.document)
            else:
                yield found

    def _list(self, sources: list[Source], settings: File) -> Iterator[tuple[str | bytes | BinaryIO, File, bool]]:
        """Each with its settings, and whether it was named. A file that is named twice comes once."""
        files = [each if isinstance(each, File) else replace(settings, content=each) for each in sources]
        names = {os.fspath(each.content) for each in files if isinstance(each.content, str | os.PathLike)}
        seen = set()
        for file in files:
            if not isinstance(file.content, str | os.PathLike):
                yield file.content, file, True
                continue
            for path in find_documents([os.fspath(file.content)], self._media, self.errors.append):
                if (real := path if is_address(path) else os.path.realpath(path)) not in seen:
                    seen.add(real)
                    yield path, replace(file, name="") if file.name and path not in names else file, path in names

    def _fetched(self, file: File, *, named: bool) -> Input:
        if is_address(name := str(file.content)):
            from suchlike.batch.download import download

            fetch = partial(download, name, self.spool, file.limits)
            return _input(replace(file, name=file.name or name), fetch, named=named)
        if name == STANDARD_INPUT:
            return _input(replace(file, name=file.name or "stdin"), partial(self._piped, file), named=named)
        return _input(file, named=named)

    def _piped(self, file: File) -> bytes | Path:
        if sys.stdin is None or sys.stdin.isatty():
            raise DocumentError("Nothing is piped to standard input. Name a file in place of -.")
        return self.spool.keep(chunks(sys.stdin.buffer.read, "stdin", file.limits))

    def _unpacked(self, archive: Opened) -> Iterator[Input]:
        found = None
        try:
            for name, content in members(archive, self._media, self.spool):
                found = _input(replace(archive.file, name=name), content)
                if found.document and is_archive(found.document.head):
                    self.spool.release(found.document)
                    found = Input(name, None, error=f"{name} is an archive in an archive. Unpack the outer one first.")
                yield found
            if found is None:
                raise DocumentError(f"{archive.name} holds no {' or '.join(self._media)} files.")
        except SuchlikeError as error:
            yield Input(archive.name, None, error=str(error))


def _input(file: File, fetch: Callable[[], bytes | Path] | None = None, *, named: bool = False) -> Input:
    name = file.name or (file.content if isinstance(file.content, str) else "<bytes>")
    try:
        document = Opened.of(replace(file, content=fetch()) if fetch else file)
    except DocumentError as error:
        return Input(name, None, named, str(error))
    except OSError as error:
        return Input(name, None, named, f"{name} cannot be kept in the temporary folder: {error.strerror}.")
    return Input(document.name, document, named)


def _flattened(documents: Documents) -> Iterator[Source]:
    if isinstance(documents, str | os.PathLike | File):
        yield documents
    elif isinstance(documents, bytes | bytearray | memoryview):
        yield bytes(documents)
    elif hasattr(documents, "read"):
        yield cast(BinaryIO, documents)
    else:
        for each in documents:
            yield from _flattened(each)
