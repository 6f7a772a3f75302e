"""The command that converts PDFs."""

from pathlib import Path
from typing import Any

import click

from suchlike.batch.archives import ARCHIVES
from suchlike.cli import options
from suchlike.cli.convert_job import FORMS, NEEDS_FOLDER, SUFFIXES, ConvertJob
from suchlike.cli.messages import Misuse
from suchlike.cli.options import PATH
from suchlike.cli.reading import Settings, batch_options, reading_options
from suchlike.files import STANDARD_OUTPUT
from suchlike.folders import is_address, is_folder, is_glob


@click.command()
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="DOCUMENT...")
@click.option(
    "--to",
    "form",
    type=click.Choice(list(FORMS), case_sensitive=False),
    help="The format. By default that of the output's suffix, or else Markdown.",
)
@options.file_or_folder_option("Write to a .html, .md or .json file, or to a file for each document in FOLDER.")
@click.option("--figures", is_flag=True, help="Embed pictures and charts as PNG, with the text inside them.")
@reading_options("The pages to convert.")
@batch_options
def convert(documents: tuple[str, ...], form: str | None, output: str, figures: bool, **given: Any) -> None:
    """Convert to HTML, Markdown or JSON.

    Headings, paragraphs, lists and tables come in reading order. Each DOCUMENT is a PDF, a folder, a glob, an archive,
    an address, or - for standard input.

    \b
    suchlike convert report.pdf --to html -o report.html
    suchlike convert reports/ --to markdown -o converted
    """
    target, several = Path(output), len(documents) > 1 or is_folder(documents[0]) or _is_many(documents[0])
    named_as_folder = target != STANDARD_OUTPUT and (output.endswith(("/", "\\")) or is_folder(output))
    if several and not named_as_folder and (target == STANDARD_OUTPUT or target.suffix.lower() in SUFFIXES):
        raise Misuse(NEEDS_FOLDER)
    split = several or named_as_folder
    if not (form or split):
        options.check_suffix(target, SUFFIXES, ", or give --to")
        form = SUFFIXES.get(target.suffix.lower())
    job = ConvertJob(form or "markdown", figures, names=documents, settings=Settings.taken_from(given))
    job.run(job.find(["PDF"], target), target, split=split)


def _is_many(name: str) -> bool:
    """As far as its name tells."""
    return name.lower().endswith(ARCHIVES) or (is_glob(name) and not is_address(name))
