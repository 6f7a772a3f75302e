"""Cases: documents with their right answers, laid out once and shared by all their trials."""

import hashlib
import json
import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from suchlike.layout.cuts import cut
from suchlike.layout.frame import Frame
from suchlike.layout.graph import Graph
from suchlike.layout.sheet import Sheet
from suchlike.layout.traits import Traits
from suchlike.layout.words import Words
from suchlike.read.document import Document
from suchlike.records.edits.starts import Scene
from suchlike.records.template import stretches_of
from training.truth import Spans, Truth, read_rows

_FOUND = 0.8  # the share of a document's rows that must be found for it to be fitted to
_ABREAST = 1.35  # values on a line, on average: fewer come from answers that were found in the wrong place


@dataclass(frozen=True)
class Labelled:
    """A laid-out document with its records' words."""

    scene: Scene
    records: list[Spans]
    unsure: list[int]

    @classmethod
    def of(cls, graph: Graph, truth: Truth) -> "Labelled":
        words = np.argsort(graph.words.drawn).tolist()
        found = filter(None, truth.records)
        records = [{name: tuple(words[each] for each in span) for name, span in record.items()} for record in found]
        return cls(Scene(Traits(graph)), records, [words[each] for each in truth.unsure])

    def spans(self, field: str) -> dict[int, tuple[int, ...]]:
        """Each value of a field by its first word."""
        return {record[field][0]: record[field] for record in self.records if field in record}

    def steps(self, field: str) -> tuple[set[tuple[int, int]], set[tuple[int, int]]]:
        """From each value's start: to all its words, and to those that open its later lines."""
        spans, graph = self.spans(field).items(), self.scene.graph
        inside = {(start, word) for start, span in spans for word in span}
        return inside, {(start, first) for start, span in spans for first, _ in stretches_of(graph, span)[1:]}

    def slides(self, field: str) -> bool:
        """Whether a field's values share lines."""
        lines = self.scene.graph.lines.of[list(self.spans(field))]
        return len(lines) > _ABREAST * len(set(lines.tolist()))


@dataclass
class Case:
    folder: Path
    truths: list[Truth]  # of the document, and of its sibling if it has one

    @classmethod
    def load(cls, folder: Path, cache: Path) -> "Case":
        """Finding the answers on the pages is slow, so it is kept in `cache`."""
        key = hashlib.sha256((folder / "document.pdf").read_bytes() + (folder / "expected.csv").read_bytes())
        kept = cache / f"{folder.name}-{key.hexdigest()[:12]}.pickle"
        if not kept.exists():
            truths = [Truth.find(Document.read(folder / "document.pdf").pages, read_rows(folder / "expected.csv"))]
            if (folder / "sibling.pdf").exists():
                pages = Document.read(folder / "sibling.pdf").pages
                truths.append(Truth.find(pages, read_rows(folder / "sibling.csv"), truths[0].cuts))
            cache.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(truths))
        return cls(folder, pickle.loads(kept.read_bytes()))

    @property
    def example(self) -> int:
        return int(json.loads((self.folder / "case.json").read_text(encoding="utf-8"))["examples"][0])

    @property
    def usable(self) -> bool:
        return all(np.mean([record is not None for record in truth.records]) >= _FOUND for truth in self.truths)

    @cached_property
    def labelled(self) -> list[Labelled]:
        truth = self.truths[0]
        sheet = Sheet(cut(Words.of(truth.pages), truth.cuts))
        starts = [span[0] for record in filter(None, truth.records) for span in record.values()]
        landmarks = sheet.landmarks(int(np.bincount(sheet.words.page[np.isin(sheet.words.drawn, starts)]).argmax()))
        shifts = sheet.shifts(landmarks)
        frame = Frame(truth.cuts, landmarks, truth.columns(sheet, shifts))
        graphs = [Graph(sheet, shifts, frame.columns), *(frame.lay_out(each.pages) for each in self.truths[1:])]
        return [Labelled.of(graph, each) for graph, each in zip(graphs, self.truths, strict=True)]


def case_folders(folder: Path) -> list[Path]:
    return sorted(path.parent for path in folder.glob("*/document.pdf"))
