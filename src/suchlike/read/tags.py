"""What a tagged PDF says about a page: its structure tree and marked content (ISO 32000-1, 14.7 and 14.8)."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Floats, Ints, among, distinct
from suchlike.read import native
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects, page_objects

UNTAGGED, ARTIFACT = -1, -2
_INLINE = frozenset({"Span", "Link", "Reference", "Quote", "Code", "Em", "Strong", "Sub", "NonStruct", "Lbl", "LBody"})
_MOST_CHILDREN = 20_000  # PDFium lists those of all pages for each page, so more would take quadratic time
_DEEPEST = 64
_ARTIFACT = "Artifact\0".encode("utf-16-le")


class Tag(NamedTuple):
    """An element that is a block, such as `P` or `H2`."""

    kind: str
    alternative: str  # a figure's description

    @property
    def level(self) -> int:
        """Of a heading, or else 0."""
        return 1 if self.kind == "Title" else int(self.kind[1]) if self.kind in _HEADINGS else 0


_HEADINGS = frozenset(f"H{level}" for level in range(1, 7))


class Tags(NamedTuple):
    tags: list[Tag]  # in logical order
    of_run: Ints  # for each text object: an index into `tags`, `UNTAGGED` or `ARTIFACT`; one more for form fields
    descriptions: list[tuple[str, Floats]]  # of figures, each with the box round what it draws


class TagReader:
    def __init__(self, document: Any) -> None:
        self._wanted = bool(raw.FPDFCatalog_IsTagged(document))

    def read(self, page: Any, frame: Frame) -> Tags | None:
        """Tables are left untagged: they are read from the page, and hold most of a tree's elements."""
        if not self._wanted or not (tree := raw.FPDF_StructTree_GetForPage(page)):
            return None
        tags: list[Tag] = []
        owners: dict[int, int] = {}
        try:
            for index in range(self._bounded(raw.FPDF_StructTree_CountChildren(tree))):
                if element := raw.FPDF_StructTree_GetChildAtIndex(tree, index):
                    self._walk(element, UNTAGGED, tags, owners, 0)
        finally:
            raw.FPDF_StructTree_Close(tree)
        if not owners:
            return None
        objects = page_objects(page)
        of_run = _owners(objects[0], owners)
        unowned = np.flatnonzero(of_run == UNTAGGED)
        of_run[unowned[_artifacts(objects[0].take(unowned))]] = ARTIFACT
        return Tags(tags, np.append(of_run, UNTAGGED), _descriptions(tags, owners, objects[1:], frame))

    def _bounded(self, children: int) -> int:
        self._wanted &= children <= _MOST_CHILDREN
        return max(children, 0) * self._wanted

    def _walk(self, element: Any, owner: int, tags: list[Tag], owners: dict[int, int], depth: int) -> None:
        kind = native.string(raw.FPDF_StructElement_GetType, element)
        if kind == "Table" or depth > _DEEPEST:
            return
        if owner == UNTAGGED or not (kind in _INLINE or tags[owner].level or tags[owner].alternative):
            owner = len(tags)
            tags.append(Tag(kind, native.string(raw.FPDF_StructElement_GetAltText, element) * (kind == "Figure")))
        count, handle = self._bounded(raw.FPDF_StructElement_CountChildren(element)), native.same(element)
        marks = native.integers("FPDF_StructElement_GetChildMarkedContentID", count, handle, range(count))
        children = native.addresses("FPDF_StructElement_GetChildAtIndex", count, handle, range(count))
        for mark, child in zip(marks.tolist(), children.tolist(), strict=True):
            if (child or mark >= 0) and owner != len(tags) - 1:  # what follows an inner block comes after it
                tags.append(tags[owner])
                owner = len(tags) - 1
            if child:
                self._walk(ctypes.cast(child, raw.FPDF_STRUCTELEMENT), owner, tags, owners, depth + 1)
            elif mark >= 0:
                owners[mark] = owner


def _owners(objects: Objects, owners: dict[int, int]) -> Ints:
    handles = objects.handles
    marks = native.integers("FPDFPageObj_GetMarkedContentID", len(handles), handles)
    return np.array([owners.get(mark, UNTAGGED) for mark in marks.tolist()], np.intp)


def _artifacts(objects: Objects) -> Ints:
    """Which objects have `Artifact` as their outermost mark."""
    handles = objects.handles
    marks = native.addresses("FPDFPageObj_GetMark", len(handles), handles, [0] * len(handles))
    buffer, size = (ctypes.c_ushort * (len(_ARTIFACT) // 2))(), ctypes.c_ulong()

    def is_artifact(mark: int) -> bool:
        raw.FPDFPageObjMark_GetName(ctypes.cast(mark, raw.FPDF_PAGEOBJECTMARK), buffer, len(_ARTIFACT), size)
        return size.value == len(_ARTIFACT) and bytes(buffer) == _ARTIFACT

    return np.flatnonzero(among(marks, np.fromiter(filter(is_artifact, set(marks.tolist()) - {0}), np.uintp)))


def _descriptions(
    tags: list[Tag], owners: dict[int, int], kinds: list[Objects], frame: Frame
) -> list[tuple[str, Floats]]:
    if not (described := {mark: owner for mark, owner in owners.items() if tags[owner].alternative}):
        return []
    drawn = Objects._make([*map(np.hstack, zip(*(each[:-1] for each in kinds), strict=True)), kinds[0].forms])
    owner = _owners(drawn, described)
    found = []
    for index in distinct(owner[owner >= 0]).tolist():
        parts = drawn.take(owner == index)
        xs, ys = parts.spans(parts.bounds())
        found.append((tags[index].alternative, frame.boxes(xs.reshape(-1, 1), ys.reshape(-1, 1))[0]))
    return found
