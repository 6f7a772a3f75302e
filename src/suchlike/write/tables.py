"""Tables as one stream of CSV, JSON, Markdown or plain text, or as a workbook, a Parquet file or a database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import PurePath
from typing import TYPE_CHECKING, BinaryIO

from suchlike.errors import DocumentError, SuchlikeError
from suchlike.escaping import printable, printable_lines
from suchlike.write import rows

if TYPE_CHECKING:
    from suchlike.conventions.column import Column
    from suchlike.conventions.reading import Value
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


def write_json(tables: Iterable["Table"], file: BinaryIO) -> None:
    from suchlike.write.table_json import json_line

    number = 0
    for number, table in enumerate(tables, 1):
        file.write((b"[\n" if number == 1 else b",\n") + json_line(table).rstrip())
    file.write(b"\n]\n" if number else b"[]\n")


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


def write_parquet(tables: Iterable["Table"], file: BinaryIO, convert: Convert | None = None) -> None:
    from suchlike.write import parquet

    table, *more = islice(tables, 2)
    if more:
        raise SuchlikeError(
            "A Parquet file holds one table. Choose it with --index, or give -o FOLDER/ for a file each."
        )
    parquet.write_parquet(file, *typed(table, convert))


def write_sqlite(tables: Iterable["Table"], file: BinaryIO, convert: Convert | None = None) -> None:
    """Each table's records under a name such as `page_3`, and a row about it in `_tables`."""
    from suchlike.conventions.column import Column
    from suchlike.write.sqlite import database

    about = [Column("name", ()), Column("source", ()), Column("index", (), "integer"), Column("page", (), "integer")]
    about += [Column(name, ()) for name in ("caption", "title", "notes")]
    with database(file) as stored:
        stored.add("_tables", about)
        for table in tables:
            stem = PurePath(table.source).stem
            name = stored.add(f"{stem}_{table.index}", *typed(table, convert)) if table.columns else None
            texts = [text or None for text in (table.caption, "\n".join(table.title), "\n".join(table.notes))]
            stored.insert("_tables", len(about), [[name, table.source, table.index, table.page, *texts]])


def check_fit(table: "Table", form: str) -> None:
    """Refuse a table that a format could hold only by cutting it."""
    if form == "xlsx":
        from suchlike.write import workbook

        workbook.check_fit(table)
    elif form == "sqlite":
        from suchlike.write.sqlite import COLUMNS

        if (width := len(table.columns)) > COLUMNS:
            raise DocumentError(f"{table.label} has {width:,} columns, and SQLite allows {COLUMNS:,}. Use CSV for it.")


def typed(table: "Table", convert: Convert | None) -> tuple[list["Column"], Iterable[Sequence["Value"]]]:
    """The columns of a table's records, and its rows."""
    from suchlike.conventions.column import Column

    if convert is None:
        return [Column(name, ()) for name in table.columns], table.rows
    return (columns := convert(table)), zip(*(column.values for column in columns), strict=True)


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
    values = typed(table, convert)[1] if convert else table.rows
    return list(map(printable, table.columns)), [
        [printable_lines(rows.spelled(each)) for each in row] for row in values
    ]


CONVERTING = {
    "csv": write_csv,
    "table": write_plain,
    "xlsx": write_xlsx,
    "parquet": write_parquet,
    "sqlite": write_sqlite,
}
WRITERS: dict[str, Write] = {**CONVERTING, "json": write_json, "jsonl": write_jsonl, "markdown": write_markdown}
