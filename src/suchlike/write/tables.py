"""Tables as one stream of CSV, JSON Lines, Markdown or plain text, or as a workbook."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, BinaryIO

from suchlike.escaping import printable, printable_lines
from suchlike.write import rows

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.tabular.table import Table

SUFFIXES = {**rows.SUFFIXES, ".md": "markdown"}

Write = Callable[[Iterable["Table"], BinaryIO], None]
Convert = Callable[["Table"], list["Column"]]


def write_csv(tables: Iterable["Table"], file: BinaryIO, convert: Convert | None = None) -> None:
    """One table is plain CSV. Several are parted by empty lines, and each starts with a row that says what it is."""
    rest = iter(tables)
    firsts = list(islice(rest, 2))
    for number, table in enumerate(chain(firsts, rest)):
        heading = [[f"# {printable(table.label)}", *asides(table)]] * (len(firsts) > 1)
        names, records = _texts(table, convert)
        lines = [*heading, names, *records] if names else heading
        file.write(("\n" * bool(number) + rows.csv_text(lines)).encode())


def write_jsonl(tables: Iterable["Table"], file: BinaryIO) -> None:
    from suchlike.write.table_json import json_line

    file.writelines(map(json_line, tables))


def write_markdown(tables: Iterable["Table"], file: BinaryIO) -> None:
    from suchlike.tabular.views.markdown import escape

    for number, table in enumerate(tables):
        file.write(("\n" * bool(number) + f"## {escape(table.label)}\n\n{table.to_markdown()}\n").encode())


def write_plain(tables: Iterable["Table"], file: BinaryIO, convert: Convert | None = None) -> None:
    for number, table in enumerate(tables):
        file.write("\n".join([""] * bool(number) + [*_plain_lines(table, file, convert), ""]).encode())
        file.flush()


def write_xlsx(tables: Iterable["Table"], file: BinaryIO, convert: Convert | None = None) -> None:
    from suchlike.write.workbook import write_workbook

    write_workbook(tables, file, convert)


def asides(table: "Table") -> list[str]:
    """The text that belongs to no record."""
    return [printable_lines(text) for text in (table.caption, *table.title, *table.notes) if text]


def _plain_lines(table: "Table", file: BinaryIO, convert: Convert | None) -> Iterator[str]:
    from suchlike.write.terminal import lay_out, lay_out_record, terminal_width

    yield printable(table.label) + " (layout)" * (table.kind == "layout")
    yield from map(printable_lines, filter(None, [table.caption, *table.title]))
    names, records = _texts(table, convert)
    if table.sideways and len(records) == 1:
        yield from lay_out_record(names, records[0], terminal_width(file))
    elif names:
        yield from lay_out(names, records, terminal_width(file))
    yield from map(printable_lines, table.notes)


def _texts(table: "Table", convert: Convert | None) -> tuple[list[str], list[list[str]]]:
    values = zip(*(column.values for column in convert(table)), strict=True) if convert else table.rows
    return list(map(printable, table.columns)), [
        [printable_lines(rows.spelled(each)) for each in row] for row in values
    ]


WRITERS: dict[str, Write] = {
    "csv": write_csv,
    "jsonl": write_jsonl,
    "markdown": write_markdown,
    "table": write_plain,
    "xlsx": write_xlsx,
}
CONVERTING = {"csv": write_csv, "table": write_plain, "xlsx": write_xlsx}
