"""A table as one line of JSON."""

import json
import re

import msgspec

from suchlike.common import Place
from suchlike.escaping import printable
from suchlike.tabular.table import Link, Table

# With DEL, the control characters that msgspec leaves raw. With them a page could drive a terminal or split a line.
_SEPARATORS = re.compile(rb"\xe2\x80[\xa8\xa9]")
_C1 = re.compile(rb"\xc2[\x80-\x9f]")
_encode = msgspec.json.Encoder().encode


class _Cell(msgspec.Struct, gc=False, omit_defaults=True):
    row: int
    col: int
    rowspan: int
    colspan: int
    text: str
    role: str
    links: tuple[Link, ...] = ()
    box: Place | None = None


def json_line(table: Table) -> bytes:
    content = {
        "source": table.source,
        "index": table.index,
        "page": table.page,
        "bbox": table.bbox,
        "boxes": table.boxes,
        "kind": table.kind,
        "score": table.score,
        "caption": table.caption,
        "title": table.title,
        "notes": table.notes,
        "attribute_rows": table.attribute_rows,
        "attribute_cols": table.attribute_cols,
        "cells": [
            _Cell(cell.row, cell.col, cell.rowspan, cell.colspan, cell.text, role, cell.links, cell.box)
            for cell, role in zip(table.cells, table.roles, strict=True)
        ],
        "pairs": table.pairs,
    }
    try:
        line = _encode(content)
    except UnicodeEncodeError:  # a file name's undecodable bytes
        return _spelled_out(json.dumps(msgspec.to_builtins(content), ensure_ascii=False))
    return _spelled_out(line.decode()) if _has_controls(line) else line + b"\n"


def _has_controls(line: bytes) -> bool:
    """A search for one byte is many times as fast as any other, and nearly always settles it."""
    return 0x7F in line or bool((0xC2 in line and _C1.search(line)) or (0xE2 in line and _SEPARATORS.search(line)))


def _spelled_out(line: str) -> bytes:
    return f"{printable(line)}\n".encode()
