"""The documents that a command line names."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path


def find_documents(names: Iterable[str], complain: Callable[[str], None]) -> list[str]:
    """Files as they are named, and the PDFs under folders in order of name. None comes twice."""
    found: dict[str, str] = {}
    for name in names:
        paths = sorted(_pdfs_under(name, complain)) if is_folder(name) else [name]
        if not paths:
            complain(f"{name} holds no PDF files.")
        for path in paths:
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def is_folder(name: str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112 - Path.is_dir raises for a name that is too long or forbidden


def _pdfs_under(folder: str, complain: Callable[[str], None]) -> Iterator[str]:
    """Hidden files are passed over: macOS leaves a `._report.pdf` beside each real one on other disks."""
    for parent, folders, files in os.walk(
        folder, onerror=lambda e: complain(f"Cannot read {e.filename}: {e.strerror}.")
    ):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (str(Path(parent, name)) for name in files if name.lower().endswith(".pdf") and name[0] != ".")
