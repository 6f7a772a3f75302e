"""The command that converts PDFs."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from suchlike.cli import options
from suchlike.cli.convert_job import FORMS, SUFFIXES, ConvertJob
from suchlike.cli.messages import Misuse
from suchlike.cli.options import PATH
from suchlike.files import STANDARD_OUTPUT
from suchlike.folders import find_documents, is_folder


@click.command()
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="DOCUMENT...")
@click.option(
    "--to",
    "form",
    type=click.Choice(list(FORMS), case_sensitive=False),
    help="The format. By default that of the output's suffix, or else Markdown.",
)
@options.file_or_folder_option("Write to a .html, .md or .json file, or to a file for each document in FOLDER.")
@click.option("--pages", callback=options.page_ranges, metavar="1-3,7", help="The pages to convert.")
@click.option("--figures", is_flag=True, help="Embed pictures and charts as PNG, with the text inside them.")
def convert(
    documents: tuple[str, ...], form: str | None, output: str, pages: Iterable[int] | None, figures: bool
) -> None:
    """Convert to HTML, Markdown or JSON.

    Headings, paragraphs, lists and tables come in reading order. Each DOCUMENT is a PDF or a folder of them.

    \b
    suchlike convert report.pdf --to html -o report.html
    suchlike convert reports/ --to markdown -o converted
    """
    from suchlike.tabular.query import MAX_PAGES

    target, several = Path(output), len(documents) > 1 or is_folder(documents[0])
    named_as_folder = target != STANDARD_OUTPUT and (output.endswith(("/", "\\")) or is_folder(output))
    if several and not named_as_folder and (target == STANDARD_OUTPUT or target.suffix.lower() in SUFFIXES):
        raise Misuse("Several documents need a folder for their files. Give -o FOLDER.")
    split = several or named_as_folder
    if not (form or split):
        options.check_suffix(target, SUFFIXES, ", or give --to")
        form = SUFFIXES.get(target.suffix.lower())
    job = ConvertJob(form or "markdown", None if pages is None else list(islice(pages, MAX_PAGES)), figures)
    paths = find_documents(documents, ["PDF"], job.complain)
    options.protect(paths, target)
    job.run(paths, target, split=split)
