"""Telling things of one name apart."""

from collections import Counter
from collections.abc import Callable

LONGEST_STEM = 50  # characters of up to four bytes, in a file name of at most 255


class Names:
    """Hands out no name twice. `key` says which names count as the same."""

    def __init__(self, key: Callable[[str], str] = str) -> None:
        self._key = key
        self._taken: set[str] = set()
        self._asked: Counter[str] = Counter()

    def suffix(self, name: str) -> str:
        """What makes a name new: nothing at first, then ` (2)`, ` (3)` and so on."""
        while True:
            self._asked[name] += 1
            suffix = f" ({self._asked[name]})" if self._asked[name] > 1 else ""
            if (key := self._key(name + suffix)) not in self._taken:
                self._taken.add(key)
                return suffix
