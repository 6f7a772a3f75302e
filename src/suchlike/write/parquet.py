"""Rows as a Parquet file. The only place that meets pyarrow."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import BinaryIO

from suchlike.conventions.column import Column
from suchlike.conventions.reading import Value
from suchlike.escaping import printable_lines
from suchlike.extras import needing
from suchlike.files import staged

with needing("pyarrow"):
    import pyarrow
    import pyarrow.parquet

_TYPES = {"text": "string", "integer": "int64", "decimal": "float64", "date": "date32"}
_GROUP = 32_768  # rows in memory at once: about 30 MB of ordinary records


def write_parquet(file: BinaryIO, columns: Sequence[Column], rows: Iterable[Sequence[Value]]) -> None:
    schema, rest = pyarrow.schema(map(_field, columns)), iter(rows)
    with staged(file) as path, pyarrow.parquet.ParquetWriter(path, schema) as writer:
        while group := list(islice(rest, _GROUP)):
            arrays = [list(map(_stored, values)) for values in zip(*group, strict=True)]
            writer.write_table(pyarrow.table(arrays, schema=schema))


def _field(column: Column) -> "pyarrow.Field":
    unit = {"unit": column.unit} if column.unit else None
    return pyarrow.field(printable_lines(column.name), _TYPES[column.kind], metadata=unit)


def _stored(value: Value) -> object:
    if isinstance(value, str):
        return printable_lines(value)
    return float(value) if isinstance(value, Decimal) else value
