"""Examples as users give them: mappings, or the rows of a file."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from suchlike.common import OWN_KEYS
from suchlike.errors import ExampleError
from suchlike.records.saved.file import read_file
from suchlike.records.saved.grid import Named

Like = Mapping[str, object] | Iterable[Mapping[str, object]] | str | os.PathLike[str]

MAX_FIELDS = 200
MAX_CHARACTERS = 20_000  # in a value: several pages of text
_ABSENT = {"None", "nan", "NaN", "<NA>", "NaT"}  # how the missing values of Python, NumPy and pandas print
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def read_examples(like: Like) -> tuple[list[str], list[dict[str, str]]]:
    """The names of all fields, and each example's filled ones."""
    if isinstance(like, str | os.PathLike):
        rows = read_file(os.fspath(like))
        try:
            return _checked(rows)
        except ExampleError as error:
            raise ExampleError(f"{os.fspath(like)}: {error}") from None
    mappings = list(like) if isinstance(like, Iterable) and not isinstance(like, Mapping) else [like]
    return _checked([_unzipped(each) for each in mappings])


def named_as(fields: Sequence[str], row: dict[str, str]) -> dict[str, str]:
    """A row under the names of some fields, where its own differ from them only in case."""
    names = {name.casefold(): name for name in fields}
    return {name if name in fields else names.get(name.casefold(), name): text for name, text in row.items()}


def _unzipped(example: object) -> Named:
    if not isinstance(example, Mapping):
        raise ExampleError(
            'An example maps fields to text: {"name": "Gold Crest"}. Of a frame, use to_dict("records").'
        )
    return list(example), list(example.values())


def _checked(rows: Sequence[Named]) -> tuple[list[str], list[dict[str, str]]]:
    texts = [
        # An output row may be pasted back, with its own keys.
        {name: _text(name, value) for name, value in zip(_names(names), values, strict=True) if name not in OWN_KEYS}
        for names, values in rows
    ]
    fields = list(dict.fromkeys(name for row in texts for name in row))
    if len(fields) > MAX_FIELDS:
        raise ExampleError(f"The example has {len(fields)} fields, and the limit is {MAX_FIELDS}.")
    examples = [filled for row in texts if (filled := {name: text for name, text in row.items() if text})]
    if not examples:
        raise ExampleError("The example has no values. Type one record as the document prints it.")
    return fields, examples


def _names(given: Sequence[object]) -> list[str]:
    names = [" ".join(str(name).split()) for name in given]
    for number, name in enumerate(names, 1):
        if not name:
            raise ExampleError(f"Field {number} has no name. Name it, or remove it.")
        if name.startswith("_") and name not in OWN_KEYS:
            raise ExampleError(f"The field {name!r} starts with _, as only suchlike's own keys may. Rename it.")
        if _NOT_TEXT.search(name):
            raise ExampleError(f"The field name {name!r} holds characters that are not text. Type it again.")
    for name, count in Counter(names).items():
        if count > 1:
            raise ExampleError(f"The field {name!r} is named {count} times. Give each field a name of its own.")
    return names


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        if isinstance(value, Collection):
            raise ExampleError(f"The value of {name!r} must be text or a number, not {type(value).__name__.lower()}.")
        value = "" if str(value) in _ABSENT else str(value)
    if len(value) > MAX_CHARACTERS:
        raise ExampleError(f"The value of {name!r} has {len(value):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    if _NOT_TEXT.search(value):
        raise ExampleError(f"The value of {name!r} holds characters that are not text. Type it again.")
    return " ".join(value.split())
