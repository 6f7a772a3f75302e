"""What the page may ask for. Each request is checked against one of these before a worker sees it."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from suchlike.common import Place

Row = dict[str, str | None]
Index = Annotated[int, Meta(ge=0, lt=2**31)]


class File(Struct, frozen=True):
    name: str  # as the user gave it
    path: Path  # of our own copy


class Lesson(Struct):
    like: list[Row]
    unlike: list[Row] = []


class Mark(Struct):
    """A box on a PDF's page or on a web page as it is set out, or else some of a web page's text nodes."""

    box: Place | None = None
    nodes: list[Index] = []


class Labels(Struct):
    kind: Literal["data", "layout"]
    attribute_rows: list[Index]
    attribute_cols: list[Index]


class Request(Struct, tag_field="job", tag=str.lower, kw_only=True):
    lane: ClassVar[str] = "records"  # jobs of one lane wait for each other
    reads: ClassVar[bool] = False  # whether it meets PDFium a page at a time, so that a long silence is a hang
    others: list[str] = []  # the further documents that it needs


class _Shown(Request):
    lane, reads = "pages", True


class Outline(_Shown):
    pass


class Picture(_Shown):
    page: int
    width: Annotated[int, Meta(gt=0)]  # pixels


class Phrases(_Shown):
    page: int


class Read(Request):
    reads = True


class Discover(Request):
    lane = "views"


class Propose(Request):
    mark: Mark
    whole: bool = False  # as one value


class Join(Request):
    pairs: list[tuple[str, str]]


class Taught(Request):
    """The lesson belongs to the first of `others`, or without any to the document itself."""

    lesson: Lesson


class Match(Taught):
    pages: list[int] = []  # for a first look at these alone


class Misses(Taught):
    pass


class Explain(Taught):
    record: Index


class Accept(Taught):
    mark: Mark


class Export(Taught):
    """The records of `others`. Here the lesson belongs to the document, which may be one of them."""

    form: Literal["csv", "xlsx", "jsonl", "wrapper", "like", "unlike", "code"]
    max_cost: float | None = None
    convert: bool = False


class Tables(Request):
    lane = "views"


class Table(Tables):
    index: Index
    labels: Labels | None = None


class ExportTables(Tables):
    form: Literal["csv", "xlsx", "training"]
    indexes: list[Index]
    labels: dict[int, Labels]


class Convert(Request):
    lane = "views"
    form: Literal["html", "markdown", "json"]


AnyRequest = (
    Outline | Picture | Phrases | Read | Discover | Propose | Join | Match | Misses | Explain | Accept | Export
    | Tables | Table | ExportTables | Convert
)  # fmt: skip
