"""The command that finds tables."""

import math
import os
from pathlib import Path
from typing import Any

import click

import suchlike
from suchlike.cli import options
from suchlike.cli.messages import Misuse
from suchlike.cli.options import PATH
from suchlike.cli.reading import Settings, batch_options, reading_options
from suchlike.common import MEDIA, Place
from suchlike.files import STANDARD_OUTPUT
from suchlike.folders import is_folder
from suchlike.tabular import METHODS
from suchlike.write.tables import CONVERTING, SUFFIXES, WRITERS


@click.command()
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="DOCUMENT...")
@click.option("--all", "layout", is_flag=True, help="Include layout tables, such as menus and page frames.")
@click.option("--match", metavar="TEXT", help="Keep the tables that hold this text, in any case.")
@click.option(
    "--index",
    "indexes",
    type=click.IntRange(min=0),
    multiple=True,
    metavar="N",
    help="Keep the table at this place in its document, counting every table from 0. Repeat it for more.",
)
@click.option(
    "--box",
    callback=options.box,
    metavar="PAGE:X0,TOP,X1,BOTTOM",
    help="The part of a PDF's page to search, in points from its top left.",
)
@click.option("--links", is_flag=True, help="Keep the addresses of links and images beside the values.")
@options.convert_option
@click.option(
    "--method", type=click.Choice(METHODS, case_sensitive=False), default="model", help="How tables are recognised."
)
@click.option("--threshold", type=float, metavar="T", help="Overrides the method's own threshold.")
@click.option("--model", type=PATH, metavar="FILE", help="A model saved by 'suchlike train'.")
@options.file_or_folder_option(f"Write to {', '.join(SUFFIXES)}, or to a file for each table in FOLDER/.")
@options.format_option(WRITERS)
@reading_options("The pages of a PDF to search.")
@batch_options
def tables(
    documents: tuple[str, ...],
    layout: bool,
    match: str | None,
    indexes: tuple[int, ...],
    box: Place | None,
    links: bool,
    convert: bool,
    method: str,
    threshold: float | None,
    model: str | None,
    output: str,
    form: str | None,
    **given: Any,
) -> None:
    """Find the data tables, with their attributes.

    Each DOCUMENT is a PDF, a web page, a folder, a glob, an archive, an address, or - for standard input.

    \b
    suchlike tables page.html
    suchlike tables report.pdf --pages 2-5
    suchlike tables pages/ --match price -o prices.xlsx
    """
    from suchlike.cli.table_job import TableJob
    from suchlike.tabular.query import Query

    settings = Settings.taken_from(given)
    if threshold is not None and not math.isfinite(threshold):
        raise Misuse(f"--threshold takes a finite number, not {threshold}.")
    options.choose_one(pages=settings.pages, box=box)
    target = Path(output)
    split = target != STANDARD_OUTPUT and (output.endswith(("/", os.sep)) or is_folder(output))
    form = form or ("csv" if split else options.format_of(target, SUFFIXES))
    options.check_shown(form, target)
    if convert and form not in CONVERTING:
        raise Misuse(f"--convert works with the formats {', '.join(CONVERTING)}, not with {form}.")
    query = Query(
        method=method,
        model=None if model is None else suchlike.Model.load(model),
        threshold=threshold,
        layout=layout,
        links=links,
        box=box,
        match=match,
        indexes=indexes or None,
    )
    job = TableJob(query, form, convert, names=documents, settings=settings)
    taught = Path(model).read_bytes() if model and Path(model).is_file() else None
    job.run(job.find(list(MEDIA.values()), target, model), target, split=split, taught=taught)
