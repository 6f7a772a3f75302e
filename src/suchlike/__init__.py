"""Get records and tables out of PDFs and web pages: show one record, and get all the rest."""

from importlib import import_module
from typing import TYPE_CHECKING

from suchlike.errors import DocumentError, ExampleError, ModelError, SuchlikeError, SuchlikeWarning, WrapperError

__all__ = [
    "Batch",
    "Conversion",
    "Document",
    "DocumentError",
    "Element",
    "ExampleError",
    "File",
    "Inspection",
    "Limits",
    "Model",
    "ModelError",
    "Record",
    "Records",
    "SuchlikeError",
    "SuchlikeWarning",
    "Table",
    "Tables",
    "Wrapper",
    "WrapperError",
    "convert",
    "discover",
    "evaluate",
    "inspect",
    "learn",
    "tables",
    "train",
]

# These load NumPy, and the command has to set its threads before that happens.
_MODULES = {
    "Batch": "batch.library",
    "Conversion": "write.conversion",
    "Document": "read.document",
    "Element": "outline.element",
    "File": "read.source",
    "Limits": "limits",
    "Inspection": "write.inspection",
    "Model": "tabular.model",
    "Record": "records.results",
    "Records": "records.results",
    "Table": "tabular.table",
    "Tables": "tabular.query",
    "Wrapper": "records.wrapper",
    "convert": "write.conversion",
    "evaluate": "tabular.teaching.evaluation",
    "inspect": "write.inspection",
    "discover": "records.learn",
    "learn": "records.learn",
    "tables": "batch.library",
    "train": "tabular.teaching.training",
}

if TYPE_CHECKING:
    from suchlike.batch.library import Batch, tables
    from suchlike.limits import Limits
    from suchlike.outline.element import Element
    from suchlike.read.document import Document
    from suchlike.read.source import File
    from suchlike.records.learn import discover, learn
    from suchlike.records.results import Record, Records
    from suchlike.records.wrapper import Wrapper
    from suchlike.tabular.model import Model
    from suchlike.tabular.query import Tables
    from suchlike.tabular.table import Table
    from suchlike.tabular.teaching.evaluation import evaluate
    from suchlike.tabular.teaching.training import train
    from suchlike.write.conversion import Conversion, convert
    from suchlike.write.inspection import Inspection, inspect
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
