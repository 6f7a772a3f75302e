"""Converted columns in pandas or polars."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from suchlike.conventions.column import Column
from suchlike.extras import needing

if TYPE_CHECKING:
    import pandas
    import polars

# Dates are in seconds, since nanoseconds reach only from 1677 to 2262.
_PANDAS_TYPES = {"text": "string", "integer": "Int64", "decimal": "Float64", "date": "datetime64[s]"}


def to_pandas(columns: Sequence[Column]) -> "pandas.DataFrame":
    """`attrs["units"]` has the currency or the % of each column that had one."""
    with needing("pandas"):
        import pandas
    frame = pandas.DataFrame(
        {each.name: pandas.Series(_with_floats(each), dtype=_PANDAS_TYPES[each.kind]) for each in columns}
    )
    frame.attrs["units"] = {each.name: each.unit for each in columns if each.unit}
    return frame


def to_polars(columns: Sequence[Column]) -> "polars.DataFrame":
    with needing("polars"):
        import polars
    types = {"text": polars.String, "integer": polars.Int64, "decimal": polars.Float64, "date": polars.Date}
    return polars.DataFrame([polars.Series(each.name, _with_floats(each), types[each.kind]) for each in columns])


def _with_floats(column: Column) -> list[object]:
    return [float(value) if isinstance(value, Decimal) else value for value in column.values]
