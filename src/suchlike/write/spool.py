"""Rows that must wait for the last one, kept on disk."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """A list that can be extended, and then read any number of times. Its file has no name, and goes with it."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._parts = 0
        weakref.finalize(self, self._file.close)

    def extend(self, items: Iterable[Item]) -> None:
        self._file.seek(0, os.SEEK_END)
        pickle.dump(list(items), self._file)
        self._parts += 1

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        for _ in range(self._parts):
            yield from pickle.load(self._file)
