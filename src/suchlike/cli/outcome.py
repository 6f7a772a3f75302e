"""Whether a run failed, and the exit code that says so."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import click

from suchlike.cli.messages import say


class NothingToWriteError(Exception):
    """Leaves the output as it was."""


@dataclass(kw_only=True)
class Outcome:
    failed: bool = False

    def complain(self, message: str) -> None:
        self.failed = True
        say(f"Error: {message}")

    @contextmanager
    def _ending(self) -> Iterator[None]:
        """A closed pipe, as with `| head`, is no failure, but must not hide one."""
        with suppress(BrokenPipeError, NothingToWriteError):
            yield
        self._last_words()
        if self.failed:
            raise click.exceptions.Exit(1)

    def _last_words(self) -> None:
        """Say what must be said even if the output was cut short."""
