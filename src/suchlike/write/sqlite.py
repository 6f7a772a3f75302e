"""Rows as the tables of a new SQLite database."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import BinaryIO

from suchlike.conventions.column import Column
from suchlike.conventions.reading import Value
from suchlike.escaping import printable, printable_lines
from suchlike.files import DATABASE_MARK, staged
from suchlike.naming import Names

COLUMNS = 2_000  # the most that SQLite opens, as it is usually built
_TYPES = {"text": "TEXT", "integer": "INTEGER", "decimal": "REAL", "date": "DATE"}


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._names = connection, Names(str.casefold)

    def add(self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Value]] = ()) -> str:
        """Make a table, and give the name that it got. Names that differ only in case are the same to SQLite."""
        name = "_" * name.lower().startswith("sqlite_") + printable(name)  # that prefix is reserved
        name += self._names.suffix(name)
        taken = Names(str.casefold)
        labels = [label + taken.suffix(label) for label in (printable(column.name) for column in columns)]
        fields = (f"{_quoted(label)} {_TYPES[column.kind]}" for label, column in zip(labels, columns, strict=True))
        self._connection.execute(f"CREATE TABLE {_quoted(name)} ({', '.join(fields)})")
        self.insert(name, len(columns), rows)
        return name

    def insert(self, name: str, width: int, rows: Iterable[Sequence[Value]]) -> None:
        statement = f"INSERT INTO {_quoted(name)} VALUES ({', '.join('?' * width)})"
        self._connection.executemany(statement, (list(map(_stored, row)) for row in rows))


@contextmanager
def database(file: BinaryIO) -> Iterator[Database]:
    try:
        with staged(file) as path, closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
            yield Database(connection)
            # By these two marks `replacing` knows a database of ours, to which nobody has added a table.
            (version,) = connection.execute("PRAGMA schema_version").fetchone()
            connection.executescript(f"PRAGMA application_id = {DATABASE_MARK}; PRAGMA user_version = {version}")
    except sqlite3.OperationalError as error:  # such as a full disk
        raise OSError(str(error)) from error


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _stored(value: Value) -> str | int | float | None:
    if value is None or isinstance(value, int):
        return value
    return float(value) if isinstance(value, Decimal) else printable_lines(str(value))
