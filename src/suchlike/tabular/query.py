"""The tables that a user asks for."""

import math
import os
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO, cast

from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.folders import find_documents
from suchlike.read.source import File, Source
from suchlike.tabular import METHODS
from suchlike.tabular.cell import Place
from suchlike.tabular.find import Finder, Found
from suchlike.tabular.model import Model
from suchlike.tabular.table import Table

MEDIA = ("HTML", "PDF")  # whose files are read from a folder
MAX_PAGES = 1_000_000  # of a selection: a longer one names a page that no document has
_SHOWN = 10  # tables in a repr or a notebook


class Tables(list[Table]):
    """A list of tables, in the order of their documents and then of their indexes."""

    def __repr__(self) -> str:
        shown = "".join(f"\n  {table!r}" for table in self[:_SHOWN]) + "\n  ..." * (len(self) > _SHOWN)
        return f"<{len(self):,} table{'s' * (len(self) != 1)}{shown}>"

    def _repr_html_(self) -> str | None:
        more = f"<p>Showing {_SHOWN} of {len(self):,} tables.</p>" * (len(self) > _SHOWN)
        return "".join(table._repr_html_() for table in self[:_SHOWN]) + more or None


@dataclass(frozen=True, kw_only=True)
class Query(Finder):
    match: str | None
    indexes: Collection[int] | None

    def choose(self, found: Found) -> list[Table]:
        chosen = [table for table in found.tables if self.indexes is None or table.index in self.indexes]
        if wanted := _folded(self.match or ""):
            return [table for table in chosen if wanted in _folded(_text_of(table))]
        return chosen


def tables(
    document: Source | Iterable[Source],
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
        pages=None if pages is None else list(islice(pages, MAX_PAGES)),
        box=box,
        match=match,
        indexes=None if index is None else set(index) if isinstance(index, Iterable) else {index},
    )
    chosen, read = Tables(), 0
    errors: list[str] = []
    for found in query.find(_sources(document, errors)):
        if isinstance(found, DocumentError):
            errors.append(str(found))
        elif isinstance(found, Exception):
            raise found
        else:
            chosen += query.choose(found)
            read += 1
    if errors and not read:
        raise DocumentError(errors[0])
    for message in errors:
        warnings.warn(message, SuchlikeWarning, stacklevel=2)
    return chosen


def _sources(document: Source | Iterable[Source], errors: list[str]) -> Iterator[Source]:
    if isinstance(document, str | os.PathLike):
        yield from find_documents([os.fspath(document)], MEDIA, errors.append)
    elif isinstance(document, bytes | bytearray | memoryview):
        yield bytes(document)
    elif isinstance(document, File):
        yield document
    elif hasattr(document, "read"):
        yield cast(BinaryIO, document)
    else:
        for each in document:
            yield from _sources(each, errors)


def _text_of(table: Table) -> str:
    return " ".join([table.caption, *(cell.text for cell in table.cells)])


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
