"""What became of one document."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from suchlike.errors import SuchlikeError, SuchlikeWarning

if TYPE_CHECKING:
    from suchlike.records.doubts.drift import Likeness
    from suchlike.records.passages import Seen
    from suchlike.records.wrapper import Wrapper
    from suchlike.write.rows import Entry

T = TypeVar("T")


@dataclass
class Result(Generic[T]):
    """The `parts` of a long document are worked out as they are read, so the rest is complete only after that."""

    source: str
    parts: Iterable[list[T]] = field(default=(), repr=False)
    pages: int = 0
    count: int = 0  # of records or tables
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    textless: list[int] = field(default_factory=list)
    passed_over: bool = False  # as it is of another medium than the wrapper
    lack: str = ""  # why it gave no table
    drift: list[str] = field(default_factory=list)
    doubted: int = 0
    excluded: int = 0
    unclaimed: list[int] = field(default_factory=list)
    waiting: Sequence[int] = field(default=(), repr=False)  # the pages of a document too long for one task
    begun: list[Any] = field(default_factory=list, repr=False)  # what is already known of its first parts

    @property
    def outcome(self) -> Literal["done", "empty", "failed", "passed over"]:
        return "failed" if self.error else "passed over" if self.passed_over else "empty" if self.lack else "done"

    def warn(self, messages: Iterable[str]) -> None:
        self.warnings = list(dict.fromkeys([*self.warnings, *messages]))


class Part(NamedTuple, Generic[T]):
    """What a task makes of some pages of a long document."""

    content: T
    textless: list[int]
    warnings: list[str]


class Matched(NamedTuple):
    """A passage without its pages and its graph."""

    pages: list[int]
    entries: "list[Entry]"
    excluded: int
    unclaimed: list[int]
    likeness: "Likeness"
    seen: "Seen"
    context: "Seen"


@dataclass
class Notes:
    """What there is to say about learning."""

    said: list[str] = field(default_factory=list)
    unfilled: list[str] = field(default_factory=list)  # the fields that no example has
    failures: list[str] = field(default_factory=list)  # fuller than the wrapper's doubts, which may quote no value


class Learned(NamedTuple):
    wrapper: "Wrapper | None"
    notes: Notes
    result: "Result[Entry]"
    misfit: str = ""  # why the example is not one of this document


@contextmanager
def noting_warnings() -> Iterator[list[str]]:
    """A list that has them once the block ends."""
    messages: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=SuchlikeWarning) as caught:
        yield messages
    messages += dict.fromkeys(str(each.message) for each in caught if issubclass(each.category, SuchlikeWarning))


@contextmanager
def blamed_on(result: Result[Any]) -> Iterator[None]:
    """Make whatever goes wrong, a fault of ours too, the failure of one document, so that the others are still read."""
    try:
        yield
    except SuchlikeError as error:
        result.error = str(error)
    except MemoryError:
        result.error = f"{result.source} used up the memory. Try fewer --jobs, or some --pages at a time."
    except Exception as error:
        if os.environ.get("SUCHLIKE_DEBUG"):
            raise
        result.error = f"{result.source} met a bug in suchlike: {error!r}. Set SUCHLIKE_DEBUG=1 to see where."
