"""Optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager

from suchlike.errors import SuchlikeError


@contextmanager
def needing(library: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ImportError as error:
        raise SuchlikeError(f"This needs {library}. Install it with: pip install {library}") from error
