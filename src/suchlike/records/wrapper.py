"""A wrapper: what is learned from an example, ready for any document of the same kind."""

import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from suchlike.common import Medium, Progress
from suchlike.errors import DocumentError, WrapperError
from suchlike.files import replacing
from suchlike.layout.frame import Frame
from suchlike.read.document import Document
from suchlike.read.source import Source
from suchlike.read.view import View
from suchlike.records.conditions import Condition
from suchlike.records.passages import Matcher, Passage
from suchlike.records.results import Record, Records
from suchlike.records.template import Template

FORMAT = "suchlike wrapper"
VERSION = 3  # each version only added keys, so earlier ones open with the defaults
_LARGEST = 1e12  # beyond any place or count that is learned, and far from overflow in matching
_MEDIA = {"pdf": "a PDF", "html": "a web page"}
_INNERMOST = re.compile(rb"[\[{]\n(?:.*[^\[{\n]\n)*? *[]}]")  # a list or object that holds no other: it takes one line


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class Wrapper:
    fields: list[str]
    doubts: list[str]  # what went wrong in learning; every record repeats it
    frame: Frame
    template: Template
    medium: Medium = "pdf"
    conditions: list[Condition] = field(default_factory=list)
    view: View = field(default_factory=View)
    max_cost: float | None = None  # dearer matches are left out

    def extract(
        self, document: Source | Document, *, pages: Iterable[int] | None = None, progress: Progress | None = None
    ) -> Records:
        """The records of a document, given as a path, bytes or a binary file. `progress` hears of matched pages."""
        document = Document.read(document, pages=pages).viewed(self.view)
        self.check_medium(document.name, document.medium)
        passages = []
        for passage in self.matcher(document).passages():
            passages.append(passage)
            if progress:
                progress(passage.pages[-1], document.pages[-1].number)
        return self.records_of(document.name, passages)

    def matcher(self, document: Document) -> Matcher:
        held = {page.number: page for page in document.pages}
        return Matcher(self.frame, self.template, list(held), held.__getitem__, document.name, document.limits)

    def check_medium(self, name: str, medium: Medium) -> None:
        if medium != self.medium:
            found, wanted = _MEDIA[medium], _MEDIA[self.medium]
            raise DocumentError(f"{name} is {found}, but the wrapper is for {wanted}. Learn another from it.")

    def records_of(self, name: str, passages: list[Passage]) -> Records:
        """The matches that meet the conditions."""
        conditions: list[Callable[[Record], bool]] = [*self.conditions]
        if (limit := self.max_cost) is not None:
            conditions.append(lambda record: record.cost <= limit)
        return Records(name, self.fields, passages, self.doubts, medium=self.medium, conditions=conditions)

    def save(self, path: str | os.PathLike[str]) -> None:
        content = msgspec.json.encode({"format": FORMAT, "version": VERSION, **vars(self)})
        with replacing(Path(path)) as file:
            file.write(
                _INNERMOST.sub(lambda found: re.sub(rb"\n *", b" ", found[0]), msgspec.json.format(content)) + b"\n"
            )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Wrapper":
        try:
            content = Path(path).read_text(encoding="utf-8-sig")
            header = msgspec.json.decode(content, type=_Header)
            if header.format == FORMAT and header.version > VERSION:
                raise WrapperError(f"{path} was made by a newer suchlike (format {header.version}). Upgrade to use it.")
            if header.format != FORMAT or header.version < 1:
                raise ValueError("its format is unknown")
            wrapper = msgspec.json.decode(content, type=cls)
            measures = msgspec.json.encode([wrapper.frame, wrapper.template])
            json.loads(measures, parse_float=_check_measure, parse_int=_check_measure)
            return wrapper
        except OSError as error:
            raise WrapperError(f"Cannot read the wrapper {path}: {error.strerror}.") from error
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise WrapperError(f"{path} is not a sound wrapper file ({error}). Make it again with learn.") from error

    def __post_init__(self) -> None:
        names = [node.name for node in self.template.nodes]
        places = sorted(node.place for node in self.template.nodes)
        if self.template.anchor not in names or len(set(names) & set(self.fields)) < len(names):
            raise ValueError("its fields, nodes and anchor do not agree")
        if {each.field for each in self.conditions} - set(self.fields):
            raise ValueError("a condition names an unknown field")
        if places != list(range(len(places))):
            raise ValueError("its nodes' places do not count up from 0")

    def __repr__(self) -> str:
        return f"<Wrapper of {', '.join(self.fields)}>"


def _check_measure(number: str) -> None:
    if abs(float(number)) > _LARGEST:
        raise ValueError("a number is out of range")
