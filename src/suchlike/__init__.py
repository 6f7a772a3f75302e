"""Type one record of a PDF, and get all the rest."""

from suchlike.errors import DocumentError, ExampleError, SuchlikeError, SuchlikeWarning, WrapperError
from suchlike.read.document import Document
from suchlike.records.learn import learn
from suchlike.records.results import Record, Records
from suchlike.records.wrapper import Wrapper

__all__ = [
    "Document",
    "DocumentError",
    "ExampleError",
    "Record",
    "Records",
    "SuchlikeError",
    "SuchlikeWarning",
    "Wrapper",
    "WrapperError",
    "learn",
]
