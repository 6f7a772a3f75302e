"""The command that finds tables."""

import math
import os
from pathlib import Path

import click

import suchlike
from suchlike.cli import options
from suchlike.cli.messages import Misuse
from suchlike.cli.options import PATH
from suchlike.cli.table_job import TableJob
from suchlike.files import STANDARD_OUTPUT
from suchlike.folders import find_documents, is_folder
from suchlike.tabular import METHODS
from suchlike.write.tables import SUFFIXES, WRITERS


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
@click.option("--links", is_flag=True, help="Keep the addresses of links and images beside the values.")
@click.option(
    "--method", type=click.Choice(METHODS, case_sensitive=False), default="model", help="How tables are recognised."
)
@click.option("--threshold", type=float, metavar="T", help="Overrides the method's own threshold.")
@click.option("--model", type=PATH, metavar="FILE", help="A model saved by 'suchlike train'.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    default="-",
    metavar="FILE",
    help="Write to a .csv, .jsonl, .md, .txt or .xlsx file, or to a file for each table in FOLDER/.",
)
@options.format_option(WRITERS)
def tables(
    documents: tuple[str, ...],
    layout: bool,
    match: str | None,
    indexes: tuple[int, ...],
    links: bool,
    method: str,
    threshold: float | None,
    model: str | None,
    output: str,
    form: str | None,
) -> None:
    """Find the data tables, with their attributes.

    Each DOCUMENT is an HTML page or a folder of them.

    \b
    suchlike tables page.html
    suchlike tables pages/ --match price -o prices.xlsx
    """
    from suchlike.tabular.query import MEDIA, Query

    if threshold is not None and not math.isfinite(threshold):
        raise Misuse(f"--threshold takes a finite number, not {threshold}.")
    target = Path(output)
    split = target != STANDARD_OUTPUT and (output.endswith(("/", os.sep)) or is_folder(output))
    form = form or ("csv" if split else options.format_of(target, SUFFIXES))
    if form == "xlsx" and options.is_terminal(target):
        raise Misuse("A terminal cannot show a workbook. Give -o tables.xlsx.")
    query = Query(
        method=method,
        model=None if model is None else suchlike.Model.load(model),
        threshold=threshold,
        layout=layout,
        links=links,
        match=match,
        indexes=indexes or None,
    )
    job = TableJob(query, form)
    paths = find_documents(documents, MEDIA, job.complain)
    options.protect([*paths, model], target)
    job.run(paths, target, split=split)
