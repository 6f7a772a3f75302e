"""Records with their numbers and dates converted."""

from typing import TYPE_CHECKING

from suchlike.conventions.column import convert_rows, warn_of_text
from suchlike.conventions.frames import to_pandas

if TYPE_CHECKING:
    import pandas

    from suchlike.records.results import Records


def frame(records: "Records") -> "pandas.DataFrame":
    """A column for each field. One that looks like numbers or dates but stays text earns a warning."""
    columns = convert_rows(records.fields, [list(record.values()) for record in records])
    warn_of_text(records.source, columns, stacklevel=3)
    return to_pandas(columns)
