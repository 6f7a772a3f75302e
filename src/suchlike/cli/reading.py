"""The options that say how documents are read, and how the work is shared out."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import click

from suchlike.cli import options
from suchlike.cli.messages import Misuse
from suchlike.cli.options import OUTPUT, Command
from suchlike.limits import DEFAULT_LIMITS, Limits

PASSWORD_VARIABLE = "SUCHLIKE_PASSWORD"
_LIMITS = [each.name for each in fields(Limits)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    pages: list[int] | None
    password: str | None
    limits: Limits
    jobs: int | None = 1
    scheduler: str | None = None
    resume: bool = False
    report: Path | None = None

    @classmethod
    def taken_from(cls, given: dict[str, Any]) -> Self:
        """They are removed from the options that were given."""
        own = {each.name: given.pop(each.name) for each in fields(cls) if each.name in given}
        own["password"] = own["password"] or os.environ.get(PASSWORD_VARIABLE) or None
        return cls(**own)


def reading_options(pages: str) -> Callable[[Command], Command]:
    return _all(
        [
            click.option("--pages", callback=options.page_ranges, metavar="1-3,7", help=pages),
            click.option("--password", metavar="TEXT", help=f"Of PDFs and zip files. Or set {PASSWORD_VARIABLE}."),
            click.option(
                "--limit",
                "limits",
                multiple=True,
                callback=_limits,
                metavar="NAME=N",
                help=f"Set one of the limits: {', '.join(_LIMITS)}.",
            ),
        ]
    )


def batch_options(command: Command) -> Command:
    return _all(
        [
            click.option(
                "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Workers. By default, all cores."
            ),
            click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster of this scheduler."),
            click.option("--resume", is_flag=True, help="Go on from where the same command was stopped."),
            click.option(
                "--report", type=OUTPUT, metavar="FILE", help="List each document's outcome in .csv or .jsonl."
            ),
        ]
    )(command)


def _all(decorators: Sequence[Callable[[Any], Any]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _limits(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> Limits:
    limits = DEFAULT_LIMITS
    for pair in pairs:
        name, _, number = pair.partition("=")
        if name not in _LIMITS:
            raise Misuse(f"--limit takes NAME=N, not {pair!r}. The names are {', '.join(_LIMITS)}.")
        try:
            limits = replace(limits, **{name: int(number.replace(",", ""))})
        except ValueError:
            raise Misuse(f"--limit {name} takes a whole number from 1 to two billion, not {number!r}.") from None
    return limits
