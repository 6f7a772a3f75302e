"""Tables to learn from: labelled JSON Lines, or plain pages."""

import gzip
import os
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from suchlike.common import Progress
from suchlike.errors import DocumentError, ModelError, SuchlikeWarning
from suchlike.folders import find_documents
from suchlike.read.html import outermost_tables, parse
from suchlike.read.source import Opened, Source
from suchlike.read.tree import MAX_SPANS, Tree, nodes_in, span_of
from suchlike.tabular.grids import Grids
from suchlike.tabular.markup import Markup
from suchlike.tabular.placement import TooLargeError
from suchlike.tabular.table import Table

Positions = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] | None
LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".json", ".gz")
MEDIA = ("HTML", "JSON Lines")  # whose files are read from a folder
_PART = 400  # tables


class Sample(msgspec.Struct, gc=False):
    """Labels are about the outermost table, and None where they are unknown."""

    html: str
    kind: Literal["data", "layout"] | None = None
    attribute_rows: Positions = None
    attribute_cols: Positions = None
    site: str = ""
    labels: str = ""  # where they came from
    public: bool = True  # whether a model may hold words that no other site uses
    origin: str = ""  # such as the file and line: for messages, and to tell tables apart

    @property
    def digest(self) -> str:
        return sha256(self.html.encode(errors="replace")).hexdigest()


Given = str | os.PathLike[str] | Mapping[str, object] | Sample


def warn(message: str) -> None:
    warnings.warn(message, SuchlikeWarning, stacklevel=3)


def read_samples(tables: Given | Iterable[Given], complain: Callable[[str], None] = warn) -> list[Sample]:
    """From files, folders and dictionaries. A page that cannot be read costs only itself; a bad label stops all."""
    given = [tables] if isinstance(tables, str | os.PathLike | Mapping | Sample) else list(tables)
    names = [os.fspath(each) for each in given if isinstance(each, str | os.PathLike)]
    samples = [
        _sample(each, f"Item {number} of the tables")
        for number, each in enumerate(given)
        if not isinstance(each, str | os.PathLike)
    ]
    for path in map(Path, find_documents(names, MEDIA, complain)):
        try:
            samples += _labelled(path) if path.suffix.lower() in LABELLED_SUFFIXES else _unlabelled(path)
        except DocumentError as error:
            complain(str(error))
    return samples


def labelled_lines(tables: Iterable[Table], document: Source) -> Iterator[bytes]:
    """Tables of one document as training data. A printed one has no markup of its own to learn from."""
    opened = Opened.of(document)
    tops = [] if opened.is_pdf else outermost_tables(opened.read(), opened.name)
    markup = [each for top in tops for each in top.css("table")]
    for table in tables:
        html = markup[table.index].html if markup else without_header_markup(Sample(table.to_html())).html
        lines = {"attribute_rows": table.attribute_rows, "attribute_cols": table.attribute_cols}
        yield msgspec.json.encode({"html": html, "kind": table.kind, **lines, "site": Path(opened.name).name}) + b"\n"


def _unlabelled(path: Path) -> list[Sample]:
    tops = outermost_tables(Opened.of(path).read(), str(path))
    try:
        if tops:
            Markup(Tree(nodes_in(*tops)))  # the limits come first, since each table's HTML repeats all that it holds
    except TooLargeError as error:
        raise DocumentError(f"{path} {error}.") from None
    return [
        Sample(table.html or "", site=str(path), origin=f"Table {index} of {path}")
        for index, table in enumerate(table for top in tops for table in top.css("table"))
    ]


def _labelled(path: Path) -> Iterator[Sample]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line := line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield _sample(line, f"Line {number} of {path}")
    except (OSError, EOFError, zlib.error) as error:
        raise ModelError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None


def _sample(given: object, origin: str) -> Sample:
    try:
        sample = msgspec.json.decode(given, type=Sample) if isinstance(given, bytes) else msgspec.convert(given, Sample)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ModelError(f"{origin} is not a labelled table: {error}.") from None
    if sample.kind != "data" and (sample.attribute_rows or sample.attribute_cols):
        raise ModelError(f'{origin} has attribute lines, so its "kind" must be "data".')
    return msgspec.structs.replace(sample, origin=sample.origin if sample is given else origin)


def shuffled(samples: Iterable[Sample]) -> list[Sample]:
    """In an order that does not depend on the order of files or lines."""
    return sorted(samples, key=lambda sample: (sample.digest, sample.site))


def meets_paper(html: str) -> bool:
    """Whether the table passes the paper's filter: at least 2x2, with no nested table, link, image or span."""
    table = parse(html, "A table").css_first("table")
    if table is None or table.css("table table, a, img"):
        return False
    rows = [[cell.attributes for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
    spans = (span_of(cell.get(name), name) for row in rows for cell in row for name in MAX_SPANS)
    return len(rows) > 1 and max(map(len, rows)) > 1 and max(spans) == 1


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
        grids = Markup(Tree(nodes_in(*tops)), outermost=True).grids
    except TooLargeError as error:
        if len(samples) > 1:
            for sample in samples:
                grids_of([sample])
        raise DocumentError(f"{samples[0].origin} {error}.") from None
    for sample, height, width in zip(samples, grids.heights.tolist(), grids.widths.tolist(), strict=True):
        for line, named, size in (("row", sample.attribute_rows, height), ("column", sample.attribute_cols, width)):
            if named and max(named) >= size:
                raise ModelError(f"{sample.origin} names {line} {max(named)}, but has {size}. They count from 0.")
    return grids


def in_parts(samples: Sequence[Sample], progress: Progress | None = None) -> Iterator[tuple[Sequence[Sample], Grids]]:
    """Some tables at a time, which bounds the memory."""
    starts = range(0, len(samples), _PART)
    for done, start in enumerate(starts):
        if progress:
            progress(done, len(starts))
        yield (part := samples[start : start + _PART]), grids_of(part)
