"""Optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager

from suchlike.errors import SuchlikeError

# Those that are not named after their library.
_EXTRAS = {"distributed": "dask", "fastwarc": "warc", "matplotlib": "plot", "pyarrow": "parquet"}


def how_to_install(extra: str) -> str:
    """suchlike is not on PyPI, and pip cannot reach the environment of a uv tool."""
    return f'run pip install ".[{extra}]" or uv tool install ".[{extra}]" in a clone of suchlike'


@contextmanager
def needing(library: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ImportError as error:
        raise SuchlikeError(f"This needs {library}: {how_to_install(_EXTRAS.get(library, library))}.") from error
