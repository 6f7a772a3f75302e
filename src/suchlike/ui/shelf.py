"""The documents that the user opened. Each is a private copy, known to the page only by a random key."""

import shutil
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from starlette.exceptions import HTTPException

from suchlike.escaping import printable
from suchlike.read.source import Opened
from suchlike.ui.requests import File


@dataclass
class Entry:
    key: str
    file: File
    work: bytes = b"null"  # what the page saved, to carry on after a reload
    failure: str = ""  # why it is read no more


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entries: dict[str, Entry] = {}

    def __getitem__(self, key: str) -> Entry:
        if key not in self.entries:
            raise HTTPException(404, "That document is not open. Open it again.")
        return self.entries[key]

    def copy(self, path: str) -> None:
        content = Opened.of(path).read()
        entry = self._new(path)
        entry.file.path.write_bytes(content)
        self.entries[entry.key] = entry

    async def receive(self, name: str, chunks: AsyncIterator[bytes]) -> Entry:
        entry = self._new(name.replace("\\", "/").rpartition("/")[2] or "document")
        try:
            with entry.file.path.open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
        except BaseException:
            shutil.rmtree(entry.file.path.parent)
            raise
        self.entries[entry.key] = entry
        return entry

    def remove(self, key: str) -> None:
        shutil.rmtree(self.entries.pop(key).file.path.parent)

    def _new(self, name: str) -> Entry:
        (folder := self._folder / token_hex(8)).mkdir()
        return Entry(folder.name, File(printable(name), folder / "document"))
