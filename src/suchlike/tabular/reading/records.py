"""A table as named columns over records."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from suchlike.naming import Names
from suchlike.tabular.cell import Cell
from suchlike.tabular.reading.body import Body
from suchlike.tabular.reading.keys import blocks_of, entries
from suchlike.tabular.reading.lines import Line, Path, distinct, path_of

SEPARATOR = " / "

Fields = dict[Hashable, Path]  # by whatever tells two of one name apart
Found = dict[Hashable, Line]  # the cells of one record, by field


class Frame(NamedTuple):
    paths: list[Path]  # no two alike, even when joined
    rows: list[list[str | None]]

    @property
    def names(self) -> list[str]:
        return [SEPARATOR.join(path) for path in self.paths]


def frame_of(body: Body) -> Frame:
    fields, records = _by_column(body) if body.sideways else _by_row(body)
    paths: list[Path] = []
    columns: list[list[str | None]] = []
    for field, path in fields.items():
        cells = [distinct(record.get(field, ())) for record in records]
        paths.append(path)
        columns.append(["\n".join([cell.text for cell in each if cell.text]) or None for each in cells])
        if any(cell.links for each in cells for cell in each):
            paths.append((*path[:-1], f"{path[-1]} (links)"))
            columns.append(["\n".join(str(link) for cell in each for link in cell.links) or None for each in cells])
    names = Names()
    paths = [(*path[:-1], path[-1] + names.suffix(SEPARATOR.join(path))) for path in paths]
    return Frame(paths, list(map(list, zip(*columns, strict=True))))


def _by_row(body: Body) -> tuple[Fields, list[Found]]:
    """A header that differs further down adds its new names as further fields."""
    groups = body.parts.groups
    fields: Fields = {"section": ("_section",)} if any(group.section for group in groups) else {}
    records: list[Found] = []
    for group, paths in body.named_groups():
        seen: Counter[Path] = Counter()
        own: list[Hashable] = []
        for path, col in zip(paths, body.cols, strict=True):
            seen[path] += 1
            own.append((path, seen[path]) if path else col)
            fields.setdefault(own[-1], path or _unnamed(col))
        section = _made_up(SEPARATOR.join(group.section))
        for line in group.lines:
            records.append({field: [cell] for field, cell in zip(own, line, strict=True)} | {"section": section})
        if group.remark:
            records[-1]["remark"] = _made_up(group.remark)
    if any(group.remark for group in groups):
        fields["remark"] = ("_note",)
    return fields, records


def _by_column(body: Body) -> tuple[Fields, list[Found]]:
    """A record for each column of values. The values under one key become its lines."""
    blocks = blocks_of(body)
    fields: Fields = {}
    found: list[tuple[Hashable, Line]] = []
    for group in body.parts.groups:
        for block, keys, values in entries(body, blocks, group.lines):
            if any(keys) or any(values):
                field: Hashable = (group.section, *map(id, distinct(keys)))
                fields.setdefault(field, group.section + path_of(keys) or _unnamed(body.cols[block.keys[0]]))
                found.append((field, values))
    single = _is_one_record([values for _, values in found])
    records: list[Found] = [{} for _ in range(1 if single else max(len(block.values) for block in blocks))]
    for field, values in found:
        for number, cell in enumerate(values):
            records[0 if single else number].setdefault(field, []).append(cell)
    return fields, records


def _is_one_record(rows: list[Line]) -> bool:
    """In a list of keys and values, a few values may be split over cells while the rest span them."""
    split = [len(distinct(values)) > 1 for values in rows if any(values)]
    return not split or (not split[0] and 2 * sum(split) < len(split))


def _unnamed(col: int) -> Path:
    return (f"column {col}",)


def _made_up(text: str) -> Line:
    return [Cell(0, 0, 1, 1, text)]
