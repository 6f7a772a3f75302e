"""The commands that train a model for tables, and measure one."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

import suchlike
from suchlike.cli import options
from suchlike.cli.messages import Misuse, say, saying_warnings
from suchlike.cli.options import OUTPUT, PATH
from suchlike.cli.outcome import Outcome
from suchlike.cli.progress import progress_bar
from suchlike.common import Progress
from suchlike.files import replacing
from suchlike.folders import find_documents
from suchlike.tabular import METHODS
from suchlike.wording import counted
from suchlike.write.rows import TEXT_SUFFIXES, TEXT_WRITERS, csv_text

if TYPE_CHECKING:
    from suchlike.tabular.teaching.fitting import Step
    from suchlike.tabular.teaching.samples import Sample
    from suchlike.tabular.teaching.scores import Scores

_SOURCES = {"markup": "labelled by their markup", "self": "by self-training"}
_tables = click.argument("tables", nargs=-1, required=True, type=PATH, metavar="TABLES...")


@click.command()
@_tables
@click.option("--fresh", is_flag=True, help="Train from nothing, instead of refining the shipped model.")
@click.option("--model", type=PATH, metavar="FILE", help="Refine this model instead of the shipped one.")
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The .json file to write.")
def train(tables: tuple[str, ...], fresh: bool, model: str | None, output: Path) -> None:
    """Train a model for 'suchlike tables'.

    TABLES are labelled JSON Lines, plain HTML pages, or folders of them.

    \b
    suchlike train labelled.jsonl -o model.json
    """
    options.choose_one(fresh=fresh or None, model=model)
    options.check_suffix(output, [".json"])
    _Job().train(tables, fresh, model, output)


@click.command()
@_tables
@click.option(
    "--by",
    type=click.Choice(["site", "table"], case_sensitive=False),
    help="What stays within one fold. By default a site, if the tables name at least five.",
)
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS, case_sensitive=False),
    multiple=True,
    help="Measure only this method. Repeat it for more.",
)
@click.option("--paper", is_flag=True, help="Keep the tables of at least 2x2 without nesting, links, images or spans.")
@click.option(
    "--labels", multiple=True, metavar="NAME", help='Keep the tables with these "labels". Repeat it for more.'
)
@click.option("--curve", is_flag=True, help="Also train on a half, a quarter, an eighth and a sixteenth of the tables.")
@click.option("--model", type=PATH, metavar="FILE", help="Score this model, or 'shipped', instead of cross-validating.")
@click.option("--plot", type=OUTPUT, metavar="FILE", help="Draw the scores in a .png, .svg or .pdf file.")
@click.option("-o", "--output", type=OUTPUT, default="-", metavar="FILE", help="Write to a .csv, .jsonl or .txt file.")
@options.format_option(TEXT_WRITERS)
def evaluate(
    tables: tuple[str, ...],
    by: str | None,
    methods: tuple[str, ...],
    paper: bool,
    labels: tuple[str, ...],
    curve: bool,
    model: str | None,
    plot: Path | None,
    output: Path,
    form: str | None,
) -> None:
    """Measure the methods by five-fold cross-validation.

    TABLES are labelled JSON Lines, or folders of them.

    \b
    suchlike evaluate labelled.jsonl --curve --plot scores.png
    suchlike evaluate held-out.jsonl --model model.json
    """
    from suchlike.tabular.model import SHIPPED

    options.choose_one(by=by, model=model)
    options.choose_one(curve=curve or None, model=model)
    form = form or options.format_of(output, TEXT_SUFFIXES)
    if plot:
        options.check_suffix(plot, [".png", ".svg", ".pdf"])
        if plot.resolve() == output.resolve():
            raise Misuse("--plot and -o name the same file.")
    model = str(SHIPPED) if model == "shipped" else model
    measure = partial(
        suchlike.evaluate, by=by, methods=methods or METHODS, paper=paper, labels=labels, curve=curve, model=model
    )
    _Job().evaluate(tables, measure, model, plot, output, form)


class _Job(Outcome):
    def _read(self, names: tuple[str, ...], model: str | None, *outputs: Path | None) -> list["Sample"]:
        from suchlike.tabular.teaching.samples import MEDIA, read_samples

        paths = find_documents(names, MEDIA, self.complain)
        for output in filter(None, outputs):
            options.protect([*paths, model], output)
        return read_samples(paths, self.complain)

    def train(self, names: tuple[str, ...], fresh: bool, model: str | None, output: Path) -> None:
        from suchlike.tabular.teaching.training import starting_point, teach

        with self._ending():
            with _steps() as step:
                samples, start = self._read(names, model, output), starting_point(model, fresh=fresh)
                trained, taught = teach(samples, start, step)
            trained.save(output)
            guessed = {each.origin for each in samples if not each.kind}
            say(f"Saved {output}, {'trained' if fresh else 'refined'} on {_lessons(taught, guessed, len(samples))}")
            if labelled := [each for each in taught if each.origin not in guessed]:
                before = f" (before: {_right(labelled, start):,})" if start else ""
                say(f"It gets {_right(labelled, trained):,} of the {len(labelled):,} with labels right{before}.")

    def evaluate(
        self,
        names: tuple[str, ...],
        measure: Callable[..., "Scores"],
        model: str | None,
        plot: Path | None,
        output: Path,
        form: str,
    ) -> None:
        if plot:
            from suchlike.tabular.teaching.plot import save_plot  # a missing matplotlib is told before the wait
        with self._ending():
            with _steps() as step:
                scores = measure(self._read(names, model, output, plot), progress=step)
            with replacing(output) as file:
                _write(scores, file, form)
            if plot:
                save_plot(scores, plot)
            how = f"Cross-validated by {scores.by}" if scores.by else "Scored the model"
            say(f"{how} on {counted(scores[0].tested_on, 'table')}.")


def _lessons(taught: list["Sample"], guessed: set[str], given: int) -> str:
    sources = Counter(_SOURCES[each.labels] if each.origin in guessed else "with labels" for each in taught)
    parts = ", ".join(f"{count:,} {source}" for source, count in sources.items())
    rest = f" Passed over {given - len(taught):,} without text or a sure label." * (len(taught) < given)
    return f"{counted(len(taught), 'table')}: {parts}.{rest}"


def _right(samples: list["Sample"], model: "suchlike.Model") -> int:
    [score] = suchlike.evaluate(samples, methods=["model"], model=model)
    return round(score.structure * score.tested_on)


@contextmanager
def _steps() -> Iterator["Step"]:
    """A bar for each step in turn, and a line for each warning."""
    with saying_warnings(), ExitStack() as stack:
        bars: dict[str, Progress | None] = {}

        def step(name: str, done: int, total: int) -> None:
            if name not in bars:
                stack.close()
                bars.clear()
                bars[name] = stack.enter_context(progress_bar(name.capitalize(), "part"))
            if report := bars[name]:
                report(done, total)

        yield step


def _write(scores: "Scores", file: BinaryIO, form: str) -> None:
    names = list(scores[0]._fields)
    if form == "jsonl":
        lines = [json.dumps(score._asdict()) for score in scores]
    elif form == "csv":
        lines = csv_text([names, *scores.rows()]).splitlines()
    else:
        from suchlike.write.terminal import lay_out, terminal_width

        lines = list(lay_out(names, scores.rows(), terminal_width(file)))
    file.writelines(f"{line}\n".encode() for line in lines)
