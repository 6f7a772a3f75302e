"""Somewhere to keep a download, a pipe's content or a member of an archive."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from suchlike.read.source import Opened

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

_MOST_HELD = 8_000_000  # bytes: more would be dear to keep for each waiting file, and to send with each part


class Spool:
    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None

    def keep(self, chunks: Iterator[bytes]) -> bytes | Path:
        """In memory or, if it is large, in a file that only the user can read."""
        held = bytearray()
        for chunk in chunks:
            held += chunk
            if len(held) > _MOST_HELD:
                return self._written(chain([bytes(held)], chunks))
        return bytes(held)

    def holds(self, document: Opened) -> bool:
        content = document.content
        return isinstance(content, Path) and self._folder is not None and content.parent == Path(self._folder.name)

    def release(self, document: Opened) -> None:
        if isinstance(document.content, Path) and self.holds(document):
            document.content.unlink(missing_ok=True)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _written(self, chunks: Iterator[bytes]) -> Path:
        import tempfile

        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="suchlike-", ignore_cleanup_errors=True)
        with tempfile.NamedTemporaryFile(dir=self._folder.name, delete=False) as file:
            try:
                file.writelines(chunks)
            except BaseException:
                file.truncate(0)
                raise
        return Path(file.name)
