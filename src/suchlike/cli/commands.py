"""The commands. Each checks its options, and hands the work to a job."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from suchlike.cli import options
from suchlike.cli.convert import convert
from suchlike.cli.extract_job import ExtractJob
from suchlike.cli.inspect_job import InspectJob
from suchlike.cli.learn_job import LearnJob
from suchlike.cli.lesson import Lesson, Teacher
from suchlike.cli.messages import plain_errors
from suchlike.cli.options import OUTPUT, PATH
from suchlike.cli.tables import tables
from suchlike.cli.training import evaluate, train
from suchlike.cli.ui import ui
from suchlike.write.rows import SUFFIXES, WRITERS


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with plain_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="suchlike", message="suchlike %(version)s")
def commands() -> None:
    """Get records and tables out of PDFs and web pages, and convert PDFs.

    \b
    suchlike extract report.pdf --field name="Gold Crest" --field beds=35
    suchlike tables page.html
    suchlike convert report.pdf --to html
    """


commands.add_command(tables)
commands.add_command(convert)
commands.add_command(train)
commands.add_command(evaluate)
commands.add_command(ui)


@commands.command()
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="DOCUMENT...")
@options.lesson_options
@options.wrapper_option
@options.convert_option
@click.option("--strict", is_flag=True, help="Exit with 1 if a record has doubts, or record-like text is left over.")
@click.option("-o", "--output", type=OUTPUT, default="-", metavar="FILE", help=f"Write to {', '.join(SUFFIXES)}.")
@options.format_option(WRITERS)
def extract(
    documents: tuple[str, ...],
    wrapper: str | None,
    convert: bool,
    strict: bool,
    output: Path,
    form: str | None,
    **taught: Any,
) -> None:
    """Extract every record that is like the example.

    Each DOCUMENT is a PDF, a web page or a folder of them. The example must be in the first. Without one, the
    record that it repeats most is discovered.

    \b
    suchlike extract report.pdf --field name="Gold Crest" --field beds=35
    suchlike extract report.pdf
    suchlike extract reports/ --wrapper wrapper.json --convert -o all.xlsx
    """
    lesson = Lesson(**taught)
    lesson.check(wrapper)
    form = form or options.format_of(output, SUFFIXES)
    options.check_shown(form, output)
    job = ExtractJob(
        Teacher(lesson), options.wrapper_from(wrapper), names=documents, form=form, convert=convert, strict=strict
    )
    paths = job.find()
    options.protect([*paths, *lesson.files, wrapper], output)
    job.run(paths, output)


@commands.command()
@click.argument("document", type=PATH)
@options.lesson_options
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .json file to write.")
def learn(document: str, output: Path, **taught: Any) -> None:
    """Save a wrapper, for other documents of the same kind.

    Without an example, the record that the DOCUMENT repeats most is discovered.

    \b
    suchlike learn report.pdf --like example.csv -o wrapper.json
    suchlike learn report.pdf --like example.csv --unlike wrong.csv -o wrapper.json
    """
    lesson = Lesson(**taught)
    lesson.check()
    options.protect([document, *lesson.files], output)
    options.check_suffix(output, [".json"])
    LearnJob(Teacher(lesson)).run(document, output)


@commands.command()
@click.argument("document", type=PATH)
@options.lesson_options
@options.wrapper_option
@click.option(
    "--pages",
    callback=options.page_ranges,
    metavar="1-3,7",
    help="The pages to draw. By default up to 10, from the first with a record.",
)
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .html file to write.")
def inspect(document: str, wrapper: str | None, pages: Iterable[int] | None, output: Path, **taught: Any) -> None:
    """Draw the pages with their layout and records, as HTML.

    Without an example or a wrapper it draws the layout alone. --pattern 1 adds the discovered records.

    \b
    suchlike inspect report.pdf --wrapper wrapper.json -o report.html
    """
    lesson = Lesson(**taught)
    lesson.check(wrapper)
    options.protect([document, *lesson.files, wrapper], output)
    options.check_suffix(output, [".html", ".htm"])
    job = InspectJob(Teacher(lesson), options.wrapper_from(wrapper))
    job.run(document, pages, output, learning=bool(lesson.given))
