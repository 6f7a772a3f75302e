"""A document's name and bytes, from a path, bytes or a binary file."""

import os
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from suchlike.errors import DocumentError
from suchlike.limits import Limits

PDF_MARK = b"%PDF"
_IMAGE_MARKS = {"PNG": (b"\x89PNG",), "JPEG": (b"\xff\xd8\xff",), "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")}
_CHUNK_BYTES = 1 << 20
HEADER_BYTES = 1024  # how far into a file readers look for "%PDF"


@dataclass(frozen=True)
class File:
    """A document with the settings for reading it. It serves wherever a path does.

    >>> suchlike.tables(suchlike.File("statement.pdf", password="1234"))
    """

    content: str | os.PathLike[str] | bytes | BinaryIO = field(repr=False)
    _: KW_ONLY
    name: str = ""
    password: str | None = field(default=None, repr=False)
    limits: Limits = field(default_factory=Limits)


Source = str | os.PathLike[str] | bytes | BinaryIO | File


class Opened(NamedTuple):
    name: str
    content: Path | bytes
    head: bytes
    file: File  # its settings

    @classmethod
    def of(cls, source: "Source | Opened") -> "Opened":
        if isinstance(source, Opened):
            return source
        file = source if isinstance(source, File) else File(source)
        name = file.name or _name(file.content)
        return cls(name, *_content(file.content, name, file.limits), replace(file, content=b""))

    @property
    def image_format(self) -> str | None:
        return next((name for name, mark in _IMAGE_MARKS.items() if self.head.startswith(mark)), None)

    @property
    def is_pdf(self) -> bool:
        """By its content. A file that is named as one but holds no markup is a damaged one.

        An image file counts too, since it is opened as a PDF of its pictures.
        """
        if self.image_format:
            return True
        markup = self.head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        return not markup and (PDF_MARK in self.head or self.name.lower().endswith(".pdf"))

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def read(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content


def chunks(read: Callable[[int], bytes], name: str, limits: Limits) -> Iterator[bytes]:
    """All that a stream gives, unless that is too much."""
    size = 0
    while chunk := read(_CHUNK_BYTES):
        limits.check_size(size := size + len(chunk), name)
        yield chunk


def _name(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "<bytes>"


def _content(
    source: str | os.PathLike[str] | bytes | BinaryIO, name: str, limits: Limits
) -> tuple[Path | bytes, bytes]:
    """The content and its first bytes. A file on disk stays there, however large it is."""
    try:
        if isinstance(source, str | os.PathLike):
            path = Path(source)
            if path.is_dir():
                raise DocumentError(f"{name} is a folder. Name a file inside it.")
            with path.open("rb") as file:
                if path.is_file():
                    limits.check_size(path.stat().st_size, name)
                    return path.absolute(), file.read(HEADER_BYTES)
                data = _whole(file, name, limits)  # a pipe can be read only once
        else:
            data = source if isinstance(source, bytes) else _whole(source, name, limits)
    except FileNotFoundError:
        raise DocumentError(f"{name} does not exist. Check the path.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DocumentError(f"{name} cannot be read ({reason}). Check the path and its permissions.") from None
    limits.check_size(len(data), name)
    return data, data[:HEADER_BYTES]


def _whole(file: BinaryIO, name: str, limits: Limits) -> bytes:
    if not isinstance(file.read(0), bytes):
        raise DocumentError(f'{name} is open as text. Open it with mode "rb".')
    if file.seekable():
        file.seek(0)
    return b"".join(chunks(file.read, name, limits))
