"""A request to the function that answers it."""

import warnings
from collections.abc import Callable
from typing import Any

import msgspec

from suchlike.common import Progress
from suchlike.errors import SuchlikeWarning
from suchlike.ui import requests
from suchlike.ui.jobs import exports, pages, records, views
from suchlike.ui.jobs.desk import Desk

_JOBS: dict[type[requests.Request], Callable[[Desk, Any], object]] = {
    requests.Outline: pages.outline,
    requests.Picture: pages.picture,
    requests.Phrases: pages.phrases,
    requests.Read: records.read,
    requests.Discover: records.discover,
    requests.Propose: records.propose,
    requests.Join: records.join,
    requests.Match: records.match,
    requests.Misses: records.misses,
    requests.Explain: records.explain,
    requests.Accept: records.accept,
    requests.Export: exports.export,
    requests.Tables: views.tables,
    requests.Table: views.table,
    requests.ExportTables: views.export_tables,
    requests.Convert: views.convert,
}


def dispatch(request: requests.Request, files: list[requests.File], progress: Progress) -> bytes:
    """A file's content, or JSON."""
    with warnings.catch_warnings(action="ignore", category=SuchlikeWarning):  # the results carry the doubts
        result = _JOBS[type(request)](Desk(files, progress), request)
    return result if isinstance(result, bytes) else msgspec.json.encode(result)
