"""The commands. Each checks its options, and hands the work to a job."""

from pathlib import Path
from typing import Any

import click

from suchlike.cli import options
from suchlike.cli.convert import convert
from suchlike.cli.lesson import Lesson, Teacher
from suchlike.cli.messages import plain_errors
from suchlike.cli.options import OUTPUT, PATH
from suchlike.cli.reading import Settings, batch_options, reading_options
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
@reading_options("The pages of a PDF to read.")
@batch_options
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

    Each DOCUMENT is a PDF, a web page, a folder, a glob, an archive, an address, or - for standard input. The example
    must be in the first. Without one, the record that it repeats most is discovered.

    \b
    suchlike extract report.pdf --field name="Gold Crest" --field beds=35
    suchlike extract report.pdf
    suchlike extract reports/ --wrapper wrapper.json --convert -o all.xlsx
    """
    from suchlike.cli.extract_job import ExtractJob

    settings = Settings.taken_from(taught)
    lesson = Lesson(**taught)
    lesson.check(wrapper)
    form = form or options.format_of(output, SUFFIXES)
    options.check_shown(form, output)
    job = ExtractJob(
        Teacher(lesson),
        options.wrapper_from(wrapper),
        names=documents,
        settings=settings,
        form=form,
        convert=convert,
        strict=strict,
    )
    job.run(job.find(job.media, output, *lesson.files, wrapper), output)


@commands.command()
@click.argument("document", type=PATH)
@options.lesson_options
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .json file to write.")
@reading_options("The pages of a PDF to learn from.")
def learn(document: str, output: Path, **taught: Any) -> None:
    """Save a wrapper, for other documents of the same kind.

    Without an example, the record that the DOCUMENT repeats most is discovered.

    \b
    suchlike learn report.pdf --like example.csv -o wrapper.json
    suchlike learn report.pdf --like example.csv --unlike wrong.csv -o wrapper.json
    """
    from suchlike.cli.learn_job import LearnJob

    settings = Settings.taken_from(taught)
    lesson = Lesson(**taught)
    lesson.check()
    options.protect([document, *lesson.files], output)
    options.check_suffix(output, [".json"])
    job = LearnJob(Teacher(lesson), names=[document], settings=settings)
    job.run(job.find(job.media, output), output)


@commands.command()
@click.argument("document", type=PATH)
@options.lesson_options
@options.wrapper_option
@reading_options("The pages to draw. By default up to 10, from the first with a record.")
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .html file to write.")
def inspect(document: str, wrapper: str | None, output: Path, **taught: Any) -> None:
    """Draw the pages with their layout and records, as HTML.

    Without an example or a wrapper it draws the layout alone. --pattern 1 adds the discovered records.

    \b
    suchlike inspect report.pdf --wrapper wrapper.json -o report.html
    """
    from suchlike.cli.inspect_job import InspectJob

    settings = Settings.taken_from(taught)
    lesson = Lesson(**taught)
    lesson.check(wrapper)
    options.protect([document, *lesson.files, wrapper], output)
    options.check_suffix(output, [".html", ".htm"])
    job = InspectJob(Teacher(lesson), options.wrapper_from(wrapper), names=[document], settings=settings)
    job.run(job.find(job.media, output), output, learning=bool(lesson.given))
