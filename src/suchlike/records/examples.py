"""Examples as users give them."""

import os
from collections.abc import Iterable, Mapping

from suchlike.errors import ExampleError

Like = Mapping[str, object] | Iterable[Mapping[str, object]] | str | os.PathLike[str]


def read_examples(like: Like) -> tuple[list[str], list[dict[str, str]]]:
    """The names of all fields, and each example's filled ones."""
    if isinstance(like, str | os.PathLike):
        raise ExampleError("Example files are not read yet.")
    rows = [like] if isinstance(like, Mapping) else list(like)
    fields = list(dict.fromkeys(name for row in rows for name in row))
    return fields, [{name: str(value) for name, value in row.items() if value and str(value).strip()} for row in rows]
