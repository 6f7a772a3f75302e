"""The results of a job's finished tasks, on disk, so that a job that was stopped need not repeat them."""

import hashlib
import os
import pickle
import struct
import zlib
from contextlib import suppress
from dataclasses import is_dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from suchlike.errors import SuchlikeError

_MARK = b"suchlike journal 1\n"
_ENTRY = struct.Struct("<16sQI")  # the digest of its key, then the length and checksum of its content
_LEFTOVER = bytes(16)
_PLAIN = {
    *(("builtins", name) for name in ("range", "set", "frozenset", "slice")),
    ("collections", "Counter"),
    ("numpy", "dtype"),
    ("numpy", "ndarray"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "scalar"),
    ("numpy._core.numeric", "_frombuffer"),
}
# Classes from elsewhere in the package may open files or ports when they are made.
_RESULTS = ("batch.result", "layout.", "outline.", "read.page", "read.view", "records.", "tabular.", "write.rows")


def digest(content: bytes | str) -> bytes:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.blake2b(data, digest_size=16).digest()


class Journal:
    """Nothing is written until it is made `active`, and an entry that a kill cut short is ignored."""

    def __init__(self, path: Path, job: str, *, resume: bool) -> None:
        self.path, self._header = path, _MARK + digest(job)
        self.active = self._made_folder = False
        self.scope = ""
        """What all later results depend on besides their keys."""
        self._file: BinaryIO | None = None
        self._places: dict[bytes, tuple[int, int]] = {}
        self._unwritten: list[tuple[bytes, bytes]] = []
        if resume and os.path.lexists(path):
            self._reopen()

    @property
    def started(self) -> bool:
        return self._file is not None

    @staticmethod
    def stamp(content: bytes | Path, *, lasting: bool) -> str:
        """It changes if the content does. Of a `lasting` file, the size and the time are enough."""
        if isinstance(content, bytes):
            return digest(content).hex()
        try:
            if lasting:
                return f"{(status := content.stat()).st_size} {status.st_mtime_ns}"
            with content.open("rb") as file:
                return hashlib.file_digest(file, "blake2b").hexdigest()
        except OSError:  # reading it will say what is wrong
            return ""

    def recall(self, key: str) -> object:
        """None for what is not there."""
        if self._file and (place := self._places.get(digest(self.scope + key))):
            self._file.seek(place[0])
            with suppress(Exception):  # the task is then done again
                return _Loader(BytesIO(self._file.read(place[1]))).load()
        return None

    def keep(self, key: str, result: object) -> None:
        if self.active:
            self._append(digest(self.scope + key), pickle.dumps(result, pickle.HIGHEST_PROTOCOL))

    def clear_away(self, partial: Path) -> None:
        """Have an unfinished output removed on resuming, in case a kill leaves it behind."""
        self._unwritten.append((_LEFTOVER, os.fsencode(partial)))

    def _append(self, key: bytes, content: bytes) -> None:
        try:
            file = self._file = self._file or self._create()
            file.seek(0, os.SEEK_END)
            for name, data in [*self._unwritten, (key, content)]:
                file.write(_ENTRY.pack(name, len(data), zlib.crc32(data)) + data)
            self._unwritten.clear()
            file.flush()
        except OSError as error:
            raise SuchlikeError(f"Cannot write the journal {self.path}: {error.strerror}.") from error

    def close(self, *, finished: bool) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
            if finished:
                self.path.unlink(missing_ok=True)
                if self._made_folder and not any(self.path.parent.iterdir()):
                    self.path.parent.rmdir()

    def _create(self) -> BinaryIO:
        self._made_folder = not self.path.parent.exists()
        self.path.parent.mkdir(exist_ok=True)
        self.path.unlink(missing_ok=True)
        file = open(self.path, "x+b", opener=lambda path, flags: os.open(path, flags, 0o600))  # noqa: SIM115
        file.write(self._header)
        return file

    def _reopen(self) -> None:
        try:
            file = self.path.open("r+b")
        except OSError as error:
            raise SuchlikeError(f"Cannot read the journal {self.path}: {error.strerror}.") from error
        if (header := file.read(len(self._header))) != self._header:
            file.close()
            if self._header.startswith(header):  # the job was killed as it began
                return
            raise SuchlikeError(f"{self.path} is the journal of another job. Repeat that one, or leave out --resume.")
        end, size = file.tell(), self.path.stat().st_size
        while len(entry := file.read(_ENTRY.size)) == _ENTRY.size:
            key, length, checksum = _ENTRY.unpack(entry)
            if not 0 < length <= size - end or zlib.crc32(content := file.read(length)) != checksum:
                break
            if key == _LEFTOVER and (leftover := Path(os.fsdecode(content))).match(".suchlike-*.partial"):
                with suppress(OSError):
                    leftover.unlink()
            self._places[key], end = (end + _ENTRY.size, length), file.tell()
        file.truncate(end)
        self._file, self.active = file, True


class _Loader(pickle.Unpickler):
    """It makes only data, since a journal may come with a folder from anyone."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _PLAIN:
            return super().find_class(module, name)
        if module.startswith(tuple(f"suchlike.{each}" for each in _RESULTS)) and "." not in name:
            found = super().find_class(module, name)
            own = isinstance(found, type) and found.__module__ == module
            if own and (is_dataclass(found) or issubclass(found, tuple | msgspec.Struct)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")
