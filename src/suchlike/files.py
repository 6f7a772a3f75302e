"""Writing a file so that it is replaced only when complete."""

import errno
import os
import stat
import struct
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from suchlike.errors import SuchlikeError

STANDARD_OUTPUT = Path("-")
DATABASE_MARK = int.from_bytes(b"such")  # the application id of the SQLite databases that we write
# Of SQLite's header: its text, 1 unless a log may hold newer changes, and the schema's version, the user's and the id.
_DATABASE_HEADER = struct.Struct(">16s2xB21xI16xI4xI")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` if the block succeeds.

    A link is followed. Standard output, pipes and devices cannot be replaced, and are written directly.
    """
    try:
        with _opened(path) as file:
            yield file
            file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if path == STANDARD_OUTPUT else path
        reason = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror or error
        raise SuchlikeError(f"Cannot write to {name}: {reason}.") from error


@contextmanager
def staged(file: BinaryIO) -> Iterator[Path]:
    """A path in a scratch folder, for a library that must seek or needs a name. If it succeeds, `file` gets a copy."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory(prefix="suchlike-") as folder:
        yield (path := Path(folder, "output"))
        with path.open("rb") as content:
            shutil.copyfileobj(content, file)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise SuchlikeError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _opened(path: Path) -> AbstractContextManager[BinaryIO]:
    if path == STANDARD_OUTPUT:
        return nullcontext(sys.stdout.buffer)
    try:
        status = path.stat()
    except FileNotFoundError:
        return _swapped_in(path.resolve(), mode=None)
    for descriptor in (1, 2):
        # With `-o /dev/stdout >> log`, the name leads to a file that the shell has opened for appending.
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return os.fdopen(descriptor, "wb", closefd=False)
    if not stat.S_ISREG(status.st_mode):
        return path.open("wb")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    if _is_users_database(path):
        raise FileExistsError(errno.EEXIST, "it is a database that may hold other tables. Choose another name")
    return _swapped_in(path.resolve(), mode=stat.S_IMODE(status.st_mode))


def _is_users_database(path: Path) -> bool:
    """Whether it is an SQLite database that we did not write, or whose tables were added to or altered since."""
    with suppress(PermissionError, struct.error), path.open("rb") as file:
        text, unlogged, schema, as_written, mark = _DATABASE_HEADER.unpack(file.read(_DATABASE_HEADER.size))
        return bool(text == b"SQLite format 3\0" and (unlogged, schema, mark) != (1, as_written, DATABASE_MARK))
    return False


@contextmanager
def _swapped_in(path: Path, mode: int | None) -> Iterator[BinaryIO]:
    partial = path.with_name(f".suchlike-{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as file:
            if mode is not None:
                partial.chmod(mode)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
