"""Tables to learn from: labelled JSON Lines, or plain pages."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from suchlike.errors import DocumentError, ModelError
from suchlike.read.html import parse, read_html
from suchlike.read.source import Opened
from suchlike.read.tree import Tree
from suchlike.tabular.grids import Grids
from suchlike.tabular.markup import Markup
from suchlike.tabular.placement import TooLargeError

Positions = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] | None
LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".gz")


class Sample(msgspec.Struct, gc=False):
    """Labels are about the outermost table, and None where they are unknown."""

    html: str
    kind: Literal["data", "layout"] | None = None
    attribute_rows: Positions = None
    attribute_cols: Positions = None
    site: str = ""
    labels: str = ""  # where they came from
    public: bool = True  # whether a model may hold words that no other site uses
    origin: str = ""  # the file and line, for messages


def read_samples(path: Path) -> list[Sample]:
    """A table without a site is taken for a site of its own, and so is each page."""
    if path.suffix.lower() in LABELLED_SUFFIXES:
        return list(_labelled(path))
    tables = read_html(Opened.of(path)).css("table")
    return [Sample(table.html or "", site=str(path), origin=str(path)) for table in tables]


def _labelled(path: Path) -> Iterator[Sample]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line := line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield _sample(line, f"Line {number} of {path}")
    except (OSError, EOFError, zlib.error) as error:
        raise ModelError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None


def _sample(line: bytes, origin: str) -> Sample:
    try:
        sample = msgspec.json.decode(line, type=Sample)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ModelError(f"{origin} is not a labelled table: {error}.") from None
    if sample.kind != "data" and (sample.attribute_rows or sample.attribute_cols):
        raise ModelError(f'{origin} has attribute lines, so its "kind" must be "data".')
    sample.site, sample.origin = sample.site or origin, origin
    return sample


def without_header_markup(sample: Sample) -> Sample:
    html = re.sub(r"(?i)<(/?)thead(?=[\s>/])", r"<\1tbody", re.sub(r"(?i)<(/?)th(?=[\s>/])", r"<\1td", sample.html))
    return msgspec.structs.replace(sample, html=html)


def grids_of(samples: Sequence[Sample]) -> Grids:
    tops = []
    for sample in samples:
        if (top := parse(sample.html, sample.origin).css_first("table")) is None:
            raise ModelError(f'{sample.origin} has no table in its "html".')
        tops.append(top)
    try:
        grids = Markup(Tree(tops), outermost=True).grids
    except TooLargeError as error:
        if len(samples) > 1:
            for sample in samples:
                grids_of([sample])
        raise DocumentError(f"{samples[0].origin} {error}.") from None
    for sample, height in zip(samples, grids.heights.tolist(), strict=True):
        if max(sample.attribute_rows or [-1]) >= height:
            raise ModelError(f"{sample.origin} names an attribute row that its table lacks. Rows count from 0.")
    return grids
