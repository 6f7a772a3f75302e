"""The options that the commands share, checked at the door."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import click

import suchlike
from suchlike.cli.messages import Misuse
from suchlike.files import STANDARD_OUTPUT

Command = TypeVar("Command", bound=Callable[..., None])
Examples = list[dict[str, str | None]]

PATH = click.Path(readable=False)  # completes in shells; the library says what is wrong with a file
OUTPUT = click.Path(readable=False, path_type=Path)
_BOX = re.compile(r"([1-9][0-9]{0,8}):" + ",".join([r"(-?[0-9]+(?:\.[0-9]*)?)"] * 4))
_PAGES = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?")


def example_options(command: Command) -> Command:
    field = click.option(
        "--field",
        "fields",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_fields,
        help="A field of one record, as it is printed. Repeat it for each field.",
    )
    like = click.option("--like", type=PATH, metavar="FILE", help="A CSV file with field names over an example record.")
    return field(like(command))


wrapper_option = click.option("--wrapper", type=PATH, metavar="FILE", help="A wrapper saved by 'suchlike learn'.")


def format_option(formats: Iterable[str]) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "form",
        type=click.Choice(list(formats), case_sensitive=False),
        help="Overrides the suffix. A terminal gets a table by default, and a pipe gets CSV.",
    )


def _fields(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
    fields: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Misuse(f'--field takes NAME=VALUE, such as name="Gold Crest", not {pair!r}.')
        if name in fields:
            raise Misuse(f"--field {name} is given twice. Type one record, with a name for each of its fields.")
        fields[name] = value
    return fields or None


def page_ranges(_context: click.Context, _parameter: click.Parameter, text: str | None) -> Iterable[int] | None:
    if text is None:
        return None
    parts = [_PAGES.fullmatch(part) for part in text.replace(" ", "").split(",")]
    ranges = [range(int(part[1]), int(part[2] or part[1]) + 1) if part else range(0) for part in parts]
    if not all(ranges):
        raise Misuse(f"--pages takes numbers from 1 and rising ranges, such as 1-3,7, not {text!r}.")
    return (number for each in ranges for number in each)


def box(
    _context: click.Context, _parameter: click.Parameter, text: str | None
) -> tuple[int, float, float, float, float] | None:
    if text is None:
        return None
    if found := _BOX.fullmatch(text.replace(" ", "")):
        x0, top, x1, bottom = map(float, found.groups()[1:])
        if x0 < x1 and top < bottom:
            return int(found[1]), x0, top, x1, bottom
    raise Misuse(f"--box takes a page and its left, top, right and bottom, such as 2:36,120,576,160, not {text!r}.")


def choose_one(*, required: bool, **options: object) -> None:
    """Refuse options that exclude each other."""
    given = [f"--{name}" for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise Misuse(f"Use only one of {' and '.join(given)}.")
    if required and not given:
        others = " or ".join(f"--{name} FILE" for name in options if name != "field")
        raise Misuse(f'Give one record as an example, such as --field name="Gold Crest" --field beds=35, or {others}.')


def examples_from(fields: dict[str, str] | None, like: str | None) -> Examples | None:
    """Read before any document is, so that a slip in them costs no wait."""
    from suchlike.records.examples import read_examples

    if (given := fields or like) is None:
        return None
    names, examples = read_examples(given)
    return [{name: example.get(name) for name in names} for example in examples]


def wrapper_from(path: str | None) -> "suchlike.Wrapper | None":
    return None if path is None else suchlike.Wrapper.load(path)


def format_of(output: Path, suffixes: Mapping[str, str]) -> str:
    check_suffix(output, suffixes, ", or give --format")
    return suffixes.get(output.suffix.lower(), "table" if is_terminal(output) else "csv")


def is_terminal(output: Path) -> bool:
    return output in (STANDARD_OUTPUT, Path("/dev/stdout")) and sys.stdout.isatty()


def check_suffix(output: Path, suffixes: Collection[str], otherwise: str = "") -> None:
    if output.suffix and output.suffix.lower() not in suffixes:
        raise Misuse(f"The suffix {output.suffix} is unknown here. Use one of {', '.join(suffixes)}{otherwise}.")


def protect(inputs: Iterable[str | None], *outputs: Path) -> None:
    """Refuse to write over an input, by whatever name."""
    if existing := {_identity(output) for output in outputs if output != STANDARD_OUTPUT} - {None}:
        for path in inputs:
            if path and _identity(path) in existing:
                raise Misuse(f"The output would replace the input {path}. Give -o another name.")


def _identity(path: str | Path) -> tuple[int, int] | None:
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it raises nothing
        return None
    status = Path(path).stat()
    return status.st_dev, status.st_ino
