"""The body in groups of rows that share a header and a section, and the text around it."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from suchlike.tabular.reading.kinds import BANNER, BODY, FOOTNOTE, HEADER
from suchlike.tabular.reading.lines import Line, Path, name_of, text_of

_LONGEST_SECTION = 100  # characters: a longer banner is a sentence, not a name
_UNIT_LINE = re.compile(r"[(（][^()（）]*[)）]")

Rows = dict[int, Line]


@dataclass(slots=True)
class Group:
    header: list[Line]
    section: Path
    lines: list[Line]
    remark: str = ""  # printed across the table, under the last line


@dataclass(slots=True)
class Parts:
    title: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    section_rows: set[int] = field(default_factory=set)
    aside_rows: set[int] = field(default_factory=set)  # of titles, remarks and notes


def divide(lines: Rows, kinds: dict[int, str]) -> Parts:
    runs = [(kind, list(rows)) for kind, rows in groupby(lines, kinds.__getitem__)]
    plan = "".join([kind for kind, _ in runs])
    parts = Parts()
    banners: dict[int, str] = {}
    header: list[Line] = []
    for place, (kind, rows) in enumerate(runs):
        if kind == HEADER:
            header += [lines[row] for row in rows]
        elif kind == BODY:
            _add_group(parts, [lines[row] for row in rows], header, banners)
            header, banners = [], {}
        else:
            texts = {row: text_of(lines[row]) for row in rows}
            if place == 0:
                parts.title += [texts.pop(row) for row in (rows[:-1] if _opens_with_section(plan) else rows)]
            parts.aside_rows.update(rows)
            banners |= texts
    if header or parts.aside_rows:
        _close(parts, header, list(banners.values()))
        parts.aside_rows -= parts.section_rows
        parts.title, parts.notes = list(filter(None, parts.title)), list(filter(None, parts.notes))
    return parts


def _opens_with_section(plan: str) -> bool:
    """The last banner at the top names a section, not the table, if another stands in the same way further down."""
    return BODY + BANNER + plan[1:2] in plan and len(plan) > 1


def _add_group(parts: Parts, lines: list[Line], header: list[Line], banners: dict[int, str]) -> None:
    last = parts.groups[-1] if parts.groups else None
    names: Path = ()
    for row, text in banners.items():
        if last is None and (_is_prose(text) or _UNIT_LINE.fullmatch(text)):
            parts.title.append(text)
        elif last is not None and _is_prose(text):
            if names or last.remark or not last.header:
                parts.notes.append(text)
            else:
                last.remark = text
        elif text:
            names += (name_of(text),)
            parts.section_rows.add(row)
    if last is not None and _repeats(header, last.header):
        header, names = last.header, names or last.section
    parts.groups.append(Group(header, names, lines))


def _close(parts: Parts, header: list[Line], banners: list[str]) -> None:
    """Find a place for what has no rows under it."""
    groups = parts.groups
    if banners and len(banners[0]) > _LONGEST_SECTION and any(group.remark for group in groups):
        groups[-1].remark = banners.pop(0)
    if header and not groups:
        groups.append(Group(header, (), []))
    elif header and not any(group.header for group in groups):
        for group in groups:
            group.header = header
    elif header and not _repeats(header, groups[-1].header):
        parts.notes += map(text_of, header)
    parts.notes += banners


def _is_prose(text: str) -> bool:
    return len(text) > _LONGEST_SECTION or bool(FOOTNOTE.match(text))


def _repeats(header: list[Line], earlier: list[Line]) -> bool:
    """A repeat may leave levels out, or turn them over as a footer does."""
    return not header or set(map(_wording, header)) <= set(map(_wording, earlier))


def _wording(line: Line) -> Path:
    return tuple("" if cell is None else cell.text for cell in line)
