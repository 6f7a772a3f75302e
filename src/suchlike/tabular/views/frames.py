"""A table's records in pandas or polars."""

from typing import TYPE_CHECKING

from suchlike.extras import needing
from suchlike.tabular.reading.records import Frame

if TYPE_CHECKING:
    import pandas
    import polars


def to_pandas(frame: Frame) -> "pandas.DataFrame":
    with needing("pandas"):
        import pandas
    depth = max(map(len, frame.paths), default=1)
    # Padding with "" lets frame["Name"] give the column, not a frame of one.
    padded = [path + ("",) * (depth - len(path)) for path in frame.paths]
    columns = pandas.MultiIndex.from_tuples(padded) if depth > 1 else pandas.Index(frame.names)
    return pandas.DataFrame(frame.rows, columns=columns, dtype="string")


def to_polars(frame: Frame) -> "polars.DataFrame":
    with needing("polars"):
        import polars
    return polars.DataFrame(frame.rows, schema=dict.fromkeys(frame.names, polars.String), orient="row")
