"""A page copied into a document of its own, where it can be changed or written out."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2 as pdfium


@contextmanager
def copied(document: Any, number: int) -> Iterator[Any]:
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [number - 1])
        yield copy
