"""A progress bar for long jobs, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from suchlike.common import Progress
from suchlike.escaping import printable

_LONG_PAGES = 100
_PATIENCE_S = 1.0  # a shorter job is done before a bar could be read
_STARTED = time.monotonic()


@contextmanager
def progress_bar(label: str, unit: str = "page") -> Iterator[Progress | None]:
    """A callback for `Document.read`. The bar appears once the job proves long, and goes when the block ends."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_bar(label, unit)))

        def report(done: int, total: int) -> None:
            if total >= _LONG_PAGES or time.monotonic() - _STARTED > _PATIENCE_S:
                bar()(done, total)

        yield report if sys.stderr.isatty() else None


@contextmanager
def _bar(label: str, unit: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, SpinnerColumn, TextColumn
    from rich.progress import Progress as Bars
    from rich.table import Column

    console = Console(stderr=True)
    name = TextColumn(
        "{task.description}", markup=False, table_column=Column(max_width=console.width // 2, no_wrap=True)
    )
    columns = SpinnerColumn(), name, BarColumn(20), TextColumn("{task.fields[step]}")
    with Bars(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(printable(label), step="")

        def report(done: int, total: int) -> None:
            step = f"{unit} {done:,} of {total:,}" if done < total else "analysing"
            progress.update(task, completed=done, total=total + 1, step=step)  # unfinished, so the spinner turns

        yield report
