"""Workers on other machines. The only place that meets Dask."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from suchlike.errors import SuchlikeError
from suchlike.extras import needing

_CONNECTING_S = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A scheduler's executor, and how many tasks its workers now take at once."""
    with needing("distributed"):
        from distributed import Client
    try:
        client: Any = Client(address, timeout=_CONNECTING_S, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SuchlikeError(f"No Dask scheduler answers at {address}. Start one with 'dask scheduler'.") from error
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
