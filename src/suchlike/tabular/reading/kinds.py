"""What each row is: a header, a banner that speaks for the whole table's width, or part of the body."""

import re
from collections import Counter
from collections.abc import Set
from itertools import zip_longest

from suchlike.tabular.cell import Cell
from suchlike.tabular.reading.lines import Line, distinct

HEADER, BANNER, BODY = "H", "B", "R"  # letters, so that a table's plan can be searched as a string

FOOTNOTE = re.compile(r"(?:[*†‡※]+\s*\w|[(（]注|注[)）:：\d]|(?:notes?|sources?)\s*:\s*\S)", re.IGNORECASE)
_SURE_TITLE_ROWS = 2  # a title and a unit line; more rows over a header are a title only if they are sparse


def kinds_of(lines: dict[int, Line], cells: list[Cell], header_rows: Set[int], key_cols: Set[int]) -> dict[int, str]:
    kinds = dict.fromkeys(lines, BODY)
    lengths: Counter[int] | None = None
    for row, line in lines.items():
        if row in header_rows:
            kinds[row] = HEADER
        elif (line[0] is line[-1] or line[0] is None or line[-1] is None) and len(found := distinct(line)) == 1:
            lengths = lengths or Counter([cell.row for cell in cells])
            if _is_banner(found[0], line, lengths[row] == 1, bool(header_rows), key_cols):
                kinds[row] = BANNER
    if any(lines[row][0] is lines[row][-1] for row in header_rows if row in lines):
        _mark_spanning_headers(kinds, lines, bool(key_cols))
    if header_rows:
        _mark_titles(kinds, lines)
    return kinds


def _is_banner(cell: Cell, line: Line, alone: bool, headed: bool, key_cols: Set[int]) -> bool:
    """Whether a row's only text is a heading or a note, rather than a record that lacks its other fields."""
    if len(line) == 1:
        return False
    if line[0] is line[-1] is cell or FOOTNOTE.match(cell.text):
        return True
    wide = 2 * line.count(cell) > len(line) and cell.col + cell.colspan - 1 not in key_cols
    if line[0] is None:
        return wide and headed
    if cell.rowspan > 1:
        return False
    if cell.col in key_cols:
        return wide or alone or (headed and cell.text.endswith((":", "：")))
    return wide or (alone and cell.colspan > 1)


def _mark_spanning_headers(kinds: dict[int, str], lines: dict[int, Line], keyed: bool) -> None:
    """A header across the whole table tells no columns apart, so it is one only in a stack, or as the only name."""
    seen: set[str] = set()
    for (row, line), following in zip_longest(lines.items(), list(kinds.values())[1:]):
        if kinds[row] == HEADER and line[0] is line[-1] is not None and len(line) > 1:
            only_name = not keyed and HEADER not in seen
            if BODY in seen or not (following == HEADER or only_name):
                kinds[row] = BANNER
        seen.add(kinds[row])


def _mark_titles(kinds: dict[int, str], lines: dict[int, Line]) -> None:
    plan = "".join(kinds.values())
    first = plan.find(HEADER)
    if first > 0 and BODY in plan[first:]:
        above = list(lines)[:first]
        if first <= _SURE_TITLE_ROWS or all(2 * len(distinct(lines[row])) <= len(lines[row]) for row in above):
            kinds.update(dict.fromkeys(above, BANNER))
