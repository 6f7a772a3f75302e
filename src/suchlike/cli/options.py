"""The options that the commands share, checked at the door."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import click

import suchlike
from suchlike.cli.messages import Misuse
from suchlike.common import Place
from suchlike.files import STANDARD_OUTPUT
from suchlike.parts import MAX_PAGES
from suchlike.write.rows import BINARY_SUFFIXES

Command = TypeVar("Command", bound=Callable[..., None])

PATH = click.Path(readable=False)  # completes in shells; the library says what is wrong with a file
OUTPUT = click.Path(readable=False, path_type=Path)
_BOX = re.compile(r"([1-9][0-9]{0,8}):" + ",".join([r"(-?[0-9]+(?:\.[0-9]*)?)"] * 4))
_PAGES = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?")


def lesson_options(command: Command) -> Command:
    """The options that make up a `Lesson`."""
    for option in reversed(
        [
            click.option(
                "--field",
                multiple=True,
                metavar="NAME=VALUE",
                callback=_pairs('name="Gold Crest"', "Type one record, with a name for each of its fields."),
                help="A field of one record, as it is printed. Repeat it for each field.",
            ),
            click.option("--like", type=PATH, metavar="FILE", help="Example records, as CSV, xlsx or JSON."),
            click.option("--unlike", type=PATH, metavar="FILE", help="A file of output rows that are no records."),
            click.option(
                "--box",
                callback=box,
                metavar="PAGE:X0,TOP,X1,BOTTOM",
                help="Mark the example on a PDF's page, in points from its top left.",
            ),
            click.option(
                "--pattern", type=click.IntRange(min=1), metavar="N", help="Use this one of the discovered patterns."
            ),
            click.option(
                "--where",
                multiple=True,
                metavar="NAME=REGEX",
                callback=_pairs("beds='[0-9]+'", "Join its patterns with |."),
                help="Keep the records whose field, if filled, matches this as a whole.",
            ),
            click.option("--require", multiple=True, metavar="NAME", help="Keep the records that have this field."),
            click.option(
                "--max-cost", type=click.FloatRange(min=0), metavar="COST", help="Keep the records that cost no more."
            ),
        ]
    ):
        command = option(command)
    return command


convert_option = click.option(
    "--convert", is_flag=True, help="Write numbers and dates as such, where one convention fits a whole column."
)
wrapper_option = click.option("--wrapper", type=PATH, metavar="FILE", help="A wrapper saved by 'suchlike learn'.")


def file_or_folder_option(help: str) -> Callable[[Command], Command]:
    """The name stays text, since a `Path` would drop the slash that marks a folder."""
    return click.option("-o", "--output", type=PATH, default="-", metavar="FILE", help=help)


def format_option(formats: Iterable[str]) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "form",
        type=click.Choice(list(formats), case_sensitive=False),
        help="Overrides the suffix. A terminal gets a table by default, and a pipe gets CSV.",
    )


def _pairs(sample: str, advice: str) -> Callable[..., dict[str, str] | None]:
    def parse(_context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
        values: dict[str, str] = {}
        for pair in pairs:
            name, equals, value = pair.partition("=")
            if not equals:
                raise Misuse(f"--{option.name} takes {option.metavar}, such as {sample}, not {pair!r}.")
            if name in values:
                raise Misuse(f"--{option.name} {name} is given twice. {advice}")
            values[name] = value
        return values or None

    return parse


def page_ranges(_context: click.Context, _parameter: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    parts = [_PAGES.fullmatch(part) for part in text.replace(" ", "").split(",")]
    ranges = [range(int(part[1]), int(part[2] or part[1]) + 1) if part else range(0) for part in parts]
    if not all(ranges):
        raise Misuse(f"--pages takes numbers from 1 and rising ranges, such as 1-3,7, not {text!r}.")
    return list(islice(chain(*ranges), MAX_PAGES))


def box(_context: click.Context, _parameter: click.Parameter, text: str | None) -> Place | None:
    if text is None:
        return None
    if found := _BOX.fullmatch(text.replace(" ", "")):
        x0, top, x1, bottom = map(float, found.groups()[1:])
        if x0 < x1 and top < bottom:
            return int(found[1]), x0, top, x1, bottom
    raise Misuse(f"--box takes a page and its left, top, right and bottom, such as 2:36,120,576,160, not {text!r}.")


def choose_one(**options: object) -> None:
    """Refuse options that exclude each other."""
    given = [f"--{name.replace('_', '-')}" for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise Misuse(f"Use only one of {' and '.join(given)}.")


def wrapper_from(path: str | None) -> "suchlike.Wrapper | None":
    return None if path is None else suchlike.Wrapper.load(path)


def format_of(output: Path, suffixes: Mapping[str, str]) -> str:
    check_suffix(output, suffixes, ", or give --format")
    return suffixes.get(output.suffix.lower(), "table" if is_terminal(output) else "csv")


def check_shown(form: str, output: Path) -> None:
    if form in BINARY_SUFFIXES.values() and is_terminal(output):
        raise Misuse(f"A terminal cannot show the format {form}. Give -o FILE.{form}.")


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
