"""The commands. Each checks its options, and hands the work to a job."""

from collections.abc import Iterable
from pathlib import Path

import click

from suchlike.cli import options
from suchlike.cli.convert import convert
from suchlike.cli.job import Job
from suchlike.cli.messages import plain_errors
from suchlike.cli.options import OUTPUT, PATH
from suchlike.cli.tables import tables
from suchlike.cli.training import evaluate, train
from suchlike.folders import find_documents, is_folder
from suchlike.write.rows import SUFFIXES, WRITERS

Fields = dict[str, str] | None


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with plain_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="suchlike", message="suchlike %(version)s")
def commands() -> None:
    """Type one record of a PDF, and get all the rest.

    \b
    suchlike extract report.pdf --field name="Gold Crest" --field beds=35
    suchlike tables page.html
    suchlike convert report.pdf --to html
    """


commands.add_command(tables)
commands.add_command(convert)
commands.add_command(train)
commands.add_command(evaluate)


@commands.command()
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="DOCUMENT...")
@options.example_options
@options.wrapper_option
@click.option("-o", "--output", type=OUTPUT, default="-", metavar="FILE", help="Write to a .csv, .jsonl or .txt file.")
@options.format_option(WRITERS)
def extract(
    documents: tuple[str, ...], fields: Fields, like: str | None, wrapper: str | None, output: Path, form: str | None
) -> None:
    """Extract every record that is like the example.

    Each DOCUMENT is a PDF or a folder of them. The example must be in the first.

    \b
    suchlike extract report.pdf --field name="Gold Crest" --field beds=35
    suchlike extract reports/ --wrapper wrapper.json -o all.csv
    """
    options.choose_one(required=True, field=fields, like=like, wrapper=wrapper)
    job = Job(options.examples_from(fields, like), options.wrapper_from(wrapper))
    paths = find_documents(documents, ["PDF"], job.complain)
    options.protect([*paths, like, wrapper], output)
    several = len(documents) > 1 or is_folder(documents[0])
    job.extract(paths, output, form or options.format_of(output, SUFFIXES), sourced=several)


@commands.command()
@click.argument("document", type=PATH)
@options.example_options
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .json file to write.")
def learn(document: str, fields: Fields, like: str | None, output: Path) -> None:
    """Save a wrapper, for other documents of the same kind.

    \b
    suchlike learn report.pdf --like example.csv -o wrapper.json
    """
    options.choose_one(required=True, field=fields, like=like)
    options.protect([document, like], output)
    options.check_suffix(output, [".json"])
    Job(options.examples_from(fields, like)).learn(document, output)


@commands.command()
@click.argument("document", type=PATH)
@options.example_options
@options.wrapper_option
@click.option(
    "--pages",
    callback=options.page_ranges,
    metavar="1-3,7",
    help="The pages to draw. By default up to 10, from the first with a record.",
)
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .html file to write.")
def inspect(
    document: str, fields: Fields, like: str | None, wrapper: str | None, pages: Iterable[int] | None, output: Path
) -> None:
    """Draw the pages with their layout and records, as HTML.

    \b
    suchlike inspect report.pdf --wrapper wrapper.json -o report.html
    """
    options.choose_one(required=False, field=fields, like=like, wrapper=wrapper)
    options.protect([document, like, wrapper], output)
    options.check_suffix(output, [".html", ".htm"])
    Job(options.examples_from(fields, like), options.wrapper_from(wrapper)).inspect(document, pages, output)
