"""The documents that files and folders stand for."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

SUFFIXES = {"PDF": (".pdf",), "HTML": (".html", ".htm", ".xhtml"), "JSON Lines": (".jsonl", ".ndjson", ".jsonl.gz")}


def find_documents(names: Iterable[str], media: Sequence[str], complain: Callable[[str], None]) -> list[str]:
    """Files as they are named, and those of the `media` under folders in order of name. None comes twice."""
    suffixes = tuple(suffix for medium in media for suffix in SUFFIXES[medium])
    found: dict[str, str] = {}
    for name in names:
        paths = sorted(_files_under(name, suffixes, complain)) if is_folder(name) else [name]
        if not paths:
            complain(f"{name} holds no {' or '.join(media)} files.")
        for path in paths:
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def is_folder(name: str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112 - Path.is_dir raises for a name that is too long or forbidden


def _files_under(folder: str, suffixes: tuple[str, ...], complain: Callable[[str], None]) -> Iterator[str]:
    """Hidden files are passed over: macOS leaves a `._report.pdf` beside each real one on other disks."""
    for parent, folders, files in os.walk(
        folder, onerror=lambda e: complain(f"Cannot read {e.filename}: {e.strerror}.")
    ):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (str(Path(parent, name)) for name in files if name.lower().endswith(suffixes) and name[0] != ".")
