"""The tables that a user asks for."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from suchlike.tabular.find import Finder, Found
from suchlike.tabular.table import Table

_SHOWN = 10  # tables in a repr or a notebook


class Tables(list[Table]):
    """A list of tables, in the order of their documents and then of their indexes."""

    def __repr__(self) -> str:
        shown = "".join(f"\n  {table!r}" for table in self[:_SHOWN]) + "\n  ..." * (len(self) > _SHOWN)
        return f"<{len(self):,} table{'s' * (len(self) != 1)}{shown}>"

    def _repr_html_(self) -> str | None:
        more = f"<p>Showing {_SHOWN} of {len(self):,} tables.</p>" * (len(self) > _SHOWN)
        return "".join(table._repr_html_() for table in self[:_SHOWN]) + more or None


@dataclass(frozen=True, kw_only=True)
class Query(Finder):
    match: str | None
    indexes: Collection[int] | None

    def choose(self, found: Found) -> list[Table]:
        chosen = [table for table in found.tables if self.indexes is None or table.index in self.indexes]
        if wanted := _folded(self.match or ""):
            return [table for table in chosen if wanted in _folded(_text_of(table))]
        return chosen

    def lack(self, total: int, kept: int) -> str:
        """What a document has in place of wanted tables, given how many it has in all, and of the wanted kinds."""
        if not total:
            return "no tables"
        if not kept:
            return "only layout tables (--all shows them)"
        filters = [f"--index {index}" for index in self.indexes or ()]
        wanted = filter(None, [" or ".join(filters), self.match and f"--match {self.match!r}"])
        lack = f"no {'' if self.layout else 'data '}table that fits {' and '.join(wanted)}"
        return lack + " (--all includes layout tables)" * (not self.layout)


def _text_of(table: Table) -> str:
    return " ".join([table.caption, *(cell.text for cell in table.cells)])


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
