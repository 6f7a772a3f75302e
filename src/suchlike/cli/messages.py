"""What the command tells its user on standard error, and how it ends."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from suchlike.errors import SuchlikeError, SuchlikeWarning
from suchlike.escaping import printable


def say(message: str) -> None:
    click.echo(printable(message), err=True)


class Failure(click.ClickException):
    def show(self, file: IO[Any] | None = None) -> None:
        say(f"Error: {self.message}")


class Misuse(Failure):
    exit_code = 2


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn whatever goes wrong into one line and an exit code."""
    try:
        with warnings.catch_warnings(action="ignore", category=SuchlikeWarning):  # the commands report doubts
            yield
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "suchlike"
        raise Misuse(f"{error.format_message()} See '{command} --help'.") from None
    except SuchlikeError as error:
        raise Failure(str(error)) from None


@contextmanager
def saying_warnings() -> Iterator[None]:
    """Give each warning one line, as it is raised."""
    with warnings.catch_warnings(action="default", category=SuchlikeWarning):
        warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
        yield
