"""An example file of any kind, which its content decides."""

import re
from pathlib import Path

from suchlike.errors import ExampleError
from suchlike.records.saved import objects
from suchlike.records.saved.delimited import read_delimited
from suchlike.records.saved.grid import Named

MAX_BYTES = 1_000_000
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)  # round text that was copied from Markdown


def read_file(name: str) -> list[Named]:
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise ExampleError(f"Cannot read the example file {name}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_BYTES:
        raise ExampleError(f"{name} is over 1 MB. An example file needs only a header and a record.")
    if content.startswith(b"PK\x03\x04"):
        from suchlike.records.saved.workbook import read_workbook

        return read_workbook(content, name)
    text = _FENCE.sub("", _decoded(content))
    if "\0" in text or text.startswith("%PDF-"):
        raise ExampleError(f'{name} is not CSV, JSON or xlsx. In a spreadsheet, save it as xlsx or "CSV UTF-8".')
    if objects.START.match(text) or name.lower().endswith((".json", ".jsonl", ".ndjson")):
        return objects.read_objects(text, name)
    return read_delimited(text, name)


def _decoded(content: bytes) -> str:
    if content.isascii():  # spares an import
        return content.decode()
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(None, content)[1]
