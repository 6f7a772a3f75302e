"""Writing a file so that it is replaced only when complete."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from suchlike.errors import SuchlikeError

STANDARD_OUTPUT = Path("-")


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
    return _swapped_in(path.resolve(), mode=stat.S_IMODE(status.st_mode))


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
