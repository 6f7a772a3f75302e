"""Examples in JSON: an object, an array of them, or one after another."""

import json
import re
from collections.abc import Iterator

from suchlike.errors import ExampleError
from suchlike.records.saved.grid import Named

START = re.compile(r'\s*(?:\[\s*)*\{|\s*\[\s*["\]\[]')
_BETWEEN = re.compile(r"[\s,]*")  # objects copied out of an array keep their commas


class Object(tuple[tuple[str, object], ...]):
    """Keys and values in pairs: a dictionary would hide a repeated key."""


_DECODER = json.JSONDecoder(object_pairs_hook=Object, parse_float=str, parse_int=str, strict=False)


def read_objects(text: str, name: str) -> list[Named]:
    try:
        objects = [each for value in _values(text) for each in _unwrapped(value)]
    except (ValueError, RecursionError) as error:
        raise ExampleError(f"{name} is not sound JSON ({error}). It allows no comments or trailing commas.") from None
    return [_named(each, name) for each in objects]


def _values(text: str) -> Iterator[object]:
    end = 0
    while (between := _BETWEEN.match(text, end)) and between.end() < len(text):
        value, end = _DECODER.raw_decode(text, between.end())
        yield value


def _unwrapped(value: object) -> list[object]:
    """An array may stand under a key of its own, as in `{"records": [...]}`."""
    if isinstance(value, Object) and len(value) == 1 and isinstance(value[0][1], list):
        return value[0][1]
    return value if isinstance(value, list) else [value]


def _named(value: object, name: str) -> Named:
    if not isinstance(value, Object):
        raise ExampleError(f'{name} must hold an object for each example, such as {{"name": "Gold Crest"}}.')
    if ("format", "suchlike wrapper") in value:
        raise ExampleError(f"{name} is a wrapper, not an example. Give it as --wrapper.")
    pairs = [pair for pair in value if not pair[0].startswith("_")]
    return [key for key, _ in pairs], [each for _, each in pairs]
