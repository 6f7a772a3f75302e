"""What `--convert` did, told to the user."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from suchlike.cli.messages import say
from suchlike.wording import counted

if TYPE_CHECKING:
    from suchlike.conventions.column import Column


def report_conversions(columns: Sequence["Column"], label: str = "") -> None:
    place = f" in {label}" * bool(label)
    done = [f"{column.name} ({_how(column)})" for column in columns if column.kind != "text"]
    say(f"Converted{place}: {', '.join(done) or 'no column'}.")
    for column in columns:
        if column.reason:
            say(f"Warning: {column.complaint}")


def _how(column: "Column") -> str:
    unit = "percentages as fractions" if column.unit == "%" else column.unit and f"in {column.unit}"
    emptied = f"{counted(column.placeholders, 'placeholder')} left empty" * bool(column.placeholders)
    return ", ".join(filter(None, [column.convention, unit, emptied]))
