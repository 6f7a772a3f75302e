"""A table as named columns over records."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain, zip_longest
from typing import NamedTuple

from suchlike.naming import Names
from suchlike.tabular.cell import Cell, Link
from suchlike.tabular.reading.body import Body
from suchlike.tabular.reading.keys import blocks_of, entries
from suchlike.tabular.reading.lines import Line, Path, distinct, path_of

SEPARATOR = " / "

Column = tuple[Path, Line]  # a field, and its cell in each record


class Frame(NamedTuple):
    paths: list[Path]  # no two alike, even when joined
    rows: list[list[str | None]]

    @property
    def names(self) -> list[str]:
        return [SEPARATOR.join(path) for path in self.paths]


def frame_of(body: Body) -> Frame:
    paths: list[Path] = []
    columns: list[list[str | None]] = []
    for path, cells in _by_column(body) if body.sideways else _by_row(body):
        paths.append(path)
        columns.append([cell.text or None if cell else None for cell in cells])
        if any(cell.links for cell in filter(None, cells)):
            paths.append((*path[:-1], f"{path[-1]} (links)"))
            columns.append(["\n".join(map(str, cell.links)) or None if cell else None for cell in cells])
    names = Names()
    paths = [(*path[:-1], path[-1] + names.suffix(SEPARATOR.join(path))) for path in paths]
    return Frame(paths, list(map(list, zip(*columns, strict=True))))


def _by_row(body: Body) -> list[Column]:
    """A header that differs further down adds its new names as further fields."""
    count = sum(len(group.lines) for group in body.parts.groups)
    columns: dict[Hashable, Column] = {}
    sections: Line = []
    remarks: Line = [None] * count
    for group, paths in body.named_groups():
        start, end = len(sections), len(sections) + len(group.lines)
        seen: Counter[Path] = Counter()
        for place, (path, col) in enumerate(zip(paths, body.cols, strict=True)):
            seen[path] += 1
            if (field := (path, seen[path] if path else col)) not in columns:
                columns[field] = (path or _unnamed(col), [None] * count)
            columns[field][1][start:end] = [line[place] for line in group.lines]
        sections += [_made_up(SEPARATOR.join(group.section))] * len(group.lines)
        if group.remark:
            remarks[end - 1] = _made_up(group.remark)
    return [(("_section",), sections)] * any(sections) + [*columns.values()] + [(("_note",), remarks)] * any(remarks)


def _by_column(body: Body) -> list[Column]:
    """A record for each column of values. The values under one key become its lines."""
    blocks = blocks_of(body)
    fields: dict[Hashable, tuple[Path, list[Line]]] = {}
    for group in body.parts.groups:
        for block, keys, values in entries(body, blocks, group.lines):
            if any(keys) or any(values):
                path = group.section + path_of(keys) or _unnamed(body.cols[block.keys[0]])
                fields.setdefault((group.section, *map(id, distinct(keys))), (path, []))[1].append(values)
    if _is_one_record([values for _, rows in fields.values() for values in rows]):
        return [(path, [_joined(chain(*rows))]) for path, rows in fields.values()]
    blanks: Line = [None] * max(len(block.values) for block in blocks)
    return [(path, list(map(_joined, zip_longest(blanks, *rows)))) for path, rows in fields.values()]


def _is_one_record(rows: list[Line]) -> bool:
    """In a list of keys and values, a few values may be split over cells while the rest span them."""
    split = [len(distinct(values)) > 1 for values in rows if any(values)]
    return not split or (not split[0] and 2 * sum(split) < len(split))


def _unnamed(col: int) -> Path:
    return (f"column {col}",)


def _joined(cells: Iterable[Cell | None]) -> Cell | None:
    parts = distinct(cells)
    links = tuple(link for part in parts for link in part.links)
    return _made_up("\n".join(part.text for part in parts if part.text), links)


def _made_up(text: str, links: tuple[Link, ...] = ()) -> Cell | None:
    return Cell(0, 0, 1, 1, text, links=links) if text or links else None
