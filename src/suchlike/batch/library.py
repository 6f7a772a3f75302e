"""Batches, as the library offers them."""

import math
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from suchlike.batch.inputs import Documents, Inputs
from suchlike.batch.result import Result
from suchlike.batch.run import Run
from suchlike.batch.tables import Search
from suchlike.batch.work import Work
from suchlike.batch.workers import Workers, all_cores
from suchlike.common import MEDIA, OWN_KEYS, Place
from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.limits import DEFAULT_LIMITS, Limits
from suchlike.parts import MAX_PAGES
from suchlike.read.source import File
from suchlike.tabular import METHODS
from suchlike.tabular.model import Model
from suchlike.tabular.query import Query, Tables
from suchlike.tabular.table import Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from suchlike.records.wrapper import Wrapper

T = TypeVar("T")


@dataclass
class Batch:
    """Files, folders, globs, archives and addresses, worked on by all cores, an `executor` or a Dask `scheduler`.

    Results come one by one, in the order of the documents. One that fails earns a warning, unless all do.

    >>> for record in Batch("reports/").extract(wrapper): ...
    """

    documents: Documents = field(repr=False)
    _: KW_ONLY
    jobs: int | None = None
    executor: "Executor | None" = None
    scheduler: str | None = None
    pages: Iterable[int] | None = None
    password: str | None = field(default=None, repr=False)
    limits: Limits = field(default=DEFAULT_LIMITS, repr=False)
    report: list[Result[Any]] = field(default_factory=list, init=False, repr=False)
    """For each document so far: its `source`, `outcome`, `pages`, `count`, `error` and `warnings`."""

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise ValueError(f"jobs must be 1 or more, not {self.jobs}")
        if self.executor and self.scheduler:
            raise ValueError("give an executor or a scheduler, not both")
        self.pages = self._pages = None if self.pages is None else list(islice(self.pages, MAX_PAGES))

    def extract(self, wrapper: "Wrapper") -> Iterator[dict[str, Any]]:
        """Each record's fields, then `_source`, `_page`, `_cost`, `_doubts` and `_boxes`."""
        from suchlike.batch.extraction import Extraction

        work = Extraction(wrapper=wrapper, pages=self._pages, placed=True)
        for result in self._results(work, [MEDIA[wrapper.medium]]):
            for values, *own in chain.from_iterable(result.parts):
                yield dict(zip([*wrapper.fields, *OWN_KEYS], [*values, *own], strict=True))

    def tables(self, **options: Any) -> Iterator[Table]:
        """The options are those of `suchlike.tables`."""
        return self._tables(_search(**{"pages": self._pages, **options}), isolated=True)

    def convert(
        self, to: Literal["html", "markdown", "json"] = "markdown", *, figures: bool = False
    ) -> Iterator[tuple[str, str]]:
        """Each document's name and text."""
        from suchlike.batch.conversion import Converting

        if to not in ("html", "markdown", "json"):
            raise ValueError(f"to must be html, markdown or json, not {to!r}")
        for result in self._results(Converting(form=to, figures=figures, pages=self._pages), ["PDF"]):
            text = "".join(chain.from_iterable(result.parts))
            if not result.error:
                yield result.source, text

    def _tables(self, search: Search[Table], *, isolated: bool) -> Iterator[Table]:
        for result in self._results(search, list(MEDIA.values()), isolated=isolated):
            yield from chain.from_iterable(result.parts)

    def _results(self, work: Work[T], media: Sequence[str], *, isolated: bool = True) -> Iterator[Result[T]]:
        settings = File(b"", password=self.password, limits=self.limits)
        inputs = Inputs(self.documents, media, settings)
        workers = Workers(self.jobs or all_cores(), executor=self.executor, scheduler=self.scheduler)
        unsaid, any_read, self.report = inputs.errors.copy(), False, []
        with Run(inputs, workers, isolated=isolated) as run:
            for result in run.results(work):
                yield result
                result.parts = ()
                self.report.append(result)
                any_read |= not result.error
                unsaid += [result.error] if result.error else result.warnings
                while any_read and unsaid:
                    warnings.warn(unsaid.pop(0), SuchlikeWarning, stacklevel=4)
        if unsaid:
            raise DocumentError(unsaid[0])


def tables(
    document: Documents,
    *,
    method: str = "model",
    model: Model | str | os.PathLike[str] | None = None,
    threshold: float | None = None,
    all: bool = False,
    links: bool = False,
    match: str | None = None,
    index: int | Iterable[int] | None = None,
    pages: Iterable[int] | None = None,
    box: Place | None = None,
) -> Tables:
    """The data tables of a document, a folder or a list of them; with `all`, the layout tables too.

    `match` keeps those that hold a text, in any case, and `index` those at given places in their document.
    In a PDF, `pages` or a `box` (page, x0, top, x1, bottom) narrows the search.
    Among several documents, one that cannot be read earns a warning, unless none can be.

    >>> tables("page.html", match="weight")[0].records()
    [{'Weight': '2 kg'}]
    """
    search = _search(method, model, threshold, all, links, match, index, pages, box)
    return Tables(Batch(document, jobs=1)._tables(search, isolated=False))


def _search(
    method: str = "model",
    model: Model | str | os.PathLike[str] | None = None,
    threshold: float | None = None,
    all: bool = False,
    links: bool = False,
    match: str | None = None,
    index: int | Iterable[int] | None = None,
    pages: Iterable[int] | None = None,
    box: Place | None = None,
) -> Search[Table]:
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if threshold is not None and not math.isfinite(threshold):
        raise ValueError(f"threshold must be a finite number, not {threshold}")
    if pages is not None and box is not None:
        raise ValueError("give pages or a box, not both")
    query = Query(
        method=method,
        model=Model.load(model) if isinstance(model, str | os.PathLike) else model,
        threshold=threshold,
        layout=all,
        links=links,
        box=box,
        match=match,
        indexes=None if index is None else set(index) if isinstance(index, Iterable) else {index},
    )
    chosen = [box[0]] if box else None if pages is None else list(islice(pages, MAX_PAGES))
    return Search(query=query, pages=chosen, render=_itself)


def _itself(table: Table) -> Table:
    return table
