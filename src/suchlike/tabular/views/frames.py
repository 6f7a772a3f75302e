"""A table's records in pandas or polars."""

from typing import TYPE_CHECKING

from suchlike.extras import needing
from suchlike.tabular.reading.records import Frame

if TYPE_CHECKING:
    import pandas
    import polars

    from suchlike.conventions.column import Column


def to_pandas(frame: Frame, label: str, *, convert: bool) -> "pandas.DataFrame":
    with needing("pandas"):
        import pandas
    depth = max(map(len, frame.paths), default=1)
    # Padding with "" lets frame["Name"] give the column, not a frame of one.
    padded = [path + ("",) * (depth - len(path)) for path in frame.paths]
    columns = pandas.MultiIndex.from_tuples(padded) if depth > 1 else pandas.Index(frame.names)
    if convert:
        from suchlike.conventions import frames

        return frames.to_pandas(_converted(frame, label)).set_axis(columns, axis="columns")
    return pandas.DataFrame(frame.rows, columns=columns, dtype="string")


def to_polars(frame: Frame, label: str, *, convert: bool) -> "polars.DataFrame":
    with needing("polars"):
        import polars
    if convert:
        from suchlike.conventions import frames

        return frames.to_polars(_converted(frame, label))
    return polars.DataFrame(frame.rows, schema=dict.fromkeys(frame.names, polars.String), orient="row")


def _converted(frame: Frame, label: str) -> list["Column"]:
    from suchlike.conventions.column import convert_rows, warn_of_text

    columns = convert_rows(frame.names, frame.rows)
    warn_of_text(label, columns, stacklevel=4)
    return columns
