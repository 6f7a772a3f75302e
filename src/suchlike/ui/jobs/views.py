"""A document's tables, and its conversion."""

from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec.structs import asdict

import suchlike
from suchlike.ui import requests
from suchlike.ui.jobs.desk import Desk, kept, source
from suchlike.write.tables import WRITERS

if TYPE_CHECKING:
    from suchlike.tabular.table import Table


def tables(desk: Desk, _: requests.Tables) -> object:
    listed = ("index", "kind", "shape", "page", "caption")
    return [{name: getattr(each, name) for name in listed} for each in _tables(desk).values()]


def table(desk: Desk, request: requests.Table) -> object:
    found = _corrected(desk, request.index, request.labels)
    shown = ("index", "kind", "shape", "attribute_rows", "attribute_cols", "cells", "roles", "boxes")
    return {name: getattr(found, name) for name in shown}


def export_tables(desk: Desk, request: requests.ExportTables) -> bytes:
    from suchlike.tabular.teaching.samples import labelled_lines

    chosen = [_corrected(desk, index, request.labels.get(index)) for index in request.indexes]
    if request.form == "training":
        return b"".join(labelled_lines(chosen, source(desk.file)))
    WRITERS[request.form](chosen, content := BytesIO())
    return content.getvalue()


def convert(desk: Desk, request: requests.Convert) -> bytes:
    done = kept("conversion", desk.file, lambda: suchlike.convert(source(desk.file), progress=desk.progress))
    return {"html": done.to_html, "markdown": done.to_markdown, "json": done.to_json}[request.form]().encode()


def _tables(desk: Desk) -> "dict[int, Table]":
    return kept(
        "tables", desk.file, lambda: {each.index: each for each in suchlike.tables(source(desk.file), all=True)}
    )


def _corrected(desk: Desk, index: int, labels: requests.Labels | None) -> "Table":
    return replace(_tables(desk)[index], **asdict(labels) if labels else {})
