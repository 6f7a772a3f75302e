"""The lists under each page of an inspection: its records with their edits, and its near misses."""

from collections.abc import Iterable, Sequence

from suchlike.escaping import escaped
from suchlike.records.doubts.explaining import NearMiss
from suchlike.records.results import Record, Records
from suchlike.wording import counted
from suchlike.write.marks import changes_of, runner_up_of

_PREVIEW = 90  # characters of a record's values in its title


def lists(records: Records | None, pages: Sequence[int | None]) -> dict[int | None, str]:
    """For each page, its HTML. A web page's number is None."""
    if records is None:
        return dict.fromkeys(pages, "")
    found: dict[int | None, dict[int, Record]] = {page: {} for page in pages}
    for number, record in enumerate(records, 1):
        found.get(record.page, {})[number] = record
    return {
        page: _records(numbered) + _misses([each for each in records.near_misses if each.page == page])
        for page, numbered in found.items()
    }


def _records(numbered: dict[int, Record]) -> str:
    doubted = sum(bool(record.doubts) for record in numbered.values())
    title = f"Edits of {counted(len(numbered), 'record')}, {doubted or 'none'} with doubts"
    return _folded(title, "".join(_record(*each) for each in numbered.items())) if numbered else ""


def _record(number: int, record: Record) -> str:
    values = " · ".join(filter(None, record.values()))
    title = f"<strong>{number:,}</strong> {escaped(values[:_PREVIEW])}{'…' * (len(values) > _PREVIEW)}"
    doubts = f' <span class="warning">{escaped("; ".join(record.doubts))}</span>' * bool(record.doubts)
    rows = [
        (each.field, record[each.field] or "", f"{each.cost:.2f}", "; ".join(changes_of(each)), runner_up_of(each))
        for each in record.edits
    ]
    table = _table(("Field", "Value", "Cost", "Against the example", "Runner-up"), rows)
    return _folded(f"{title} (cost {record.cost:.2f}){doubts}", table)


def _misses(misses: list[NearMiss]) -> str:
    rows = [
        ("Unclaimed" if each.unclaimed else "Near miss", each.text, f"{each.cost:.2f}", "; ".join(each.reasons))
        for each in misses
    ]
    title = f"{counted(len(misses), 'line')} nearly taken for a record"
    return _folded(title, _table(("Kind", "Text", "Cost", "Against the example"), rows)) if misses else ""


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{title}</summary>{content}</details>"


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [("th", header), *(("td", row) for row in rows)]
    cells = ("".join(f"<{tag}>{escaped(cell)}</{tag}>" for cell in line) for tag, line in lines)
    return f"<table>{''.join(f'<tr>{each}</tr>' for each in cells)}</table>"
