"""The documents that files and folders stand for."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

IMAGES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
SUFFIXES = {"PDF": (".pdf",), "HTML": (".html", ".htm", ".xhtml"), "JSON Lines": (".jsonl", ".ndjson", ".jsonl.gz")}
_STARTS = {
    "PDF": re.compile(rb"\s*%PDF-"),
    "HTML": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html)\b", re.I),
}
_SNIFFED_BYTES = 1024
_SPARE_COPIES = ("~", ".bak", ".orig", ".old", ".tmp", ".part", ".crdownload")


def find_documents(names: Iterable[str], media: Sequence[str], complain: Callable[[str], None]) -> list[str]:
    """Files as they are named or matched by a glob, and those of the `media` under folders. None comes twice."""
    found: dict[str, str] = {}
    for name in names:
        if is_address(name):
            found[name] = name
            continue
        if not (matches := sorted(glob.glob(name, recursive=True)) if is_glob(name) else [name]):  # noqa: PTH207
            complain(f"No file matches {name}.")
        for match in matches:
            paths = _documents_under(match, media, complain) if is_folder(match) else [match]
            if not paths and match == name:
                complain(f"{name} holds no {' or '.join(media)} files.")
            for path in paths:
                found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def is_folder(name: str) -> bool:
    return name != "-" and os.path.isdir(name)  # noqa: PTH112 - Path.is_dir raises for a name too long or forbidden


def is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def is_glob(name: str) -> bool:
    """A file's real name wins, whatever marks it has."""
    return not {*"*?["}.isdisjoint(name) and not os.path.lexists(name)


def media_of(name: str, head: bytes) -> set[str]:
    """What a file is by its first bytes, and what its name claims: a PDF that failed to download must be reported."""
    media = {medium for medium, suffixes in SUFFIXES.items() if name.lower().endswith(suffixes)}
    if not name.lower().endswith(_SPARE_COPIES):
        media.update(medium for medium, start in _STARTS.items() if start.match(head))
    return media


def _documents_under(folder: str, media: Sequence[str], complain: Callable[[str], None]) -> list[str]:
    """In order of name. Pictures are taken for scans only where there is nothing else, as a saved page has many."""
    files = sorted(_files_under(folder, complain))
    documents = [path for path in files if _is_of(path, media)]
    return documents or [path for path in files if "PDF" in media and path.lower().endswith(IMAGES)]


def _is_of(path: str, media: Sequence[str]) -> bool:
    return bool(media_of(path, b"").intersection(media) or media_of(path, _head(path)).intersection(media))


def _head(path: str) -> bytes:
    with suppress(OSError):
        if Path(path).is_file():  # a pipe would wait for its writer
            with Path(path).open("rb") as file:
                return file.read(_SNIFFED_BYTES)
    return b""


def _files_under(folder: str, complain: Callable[[str], None]) -> Iterator[str]:
    """Hidden files are passed over: macOS leaves a `._report.pdf` beside each real one on other disks."""
    for parent, folders, files in os.walk(
        folder, onerror=lambda e: complain(f"Cannot read {e.filename}: {e.strerror}.")
    ):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (str(Path(parent, name)) for name in files if name[0] != ".")
