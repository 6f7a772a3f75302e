"""What has been filled in or typed onto a page: form fields and free-text annotations (ISO 32000-1, 12.5 and 12.7)."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from suchlike.read import native
from suchlike.read.copies import copied

_FILLED_IN = raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON


class Entry(NamedTuple):
    """Text that the page does not draw as such: a box's state, or a note that has no appearance."""

    text: str
    bounds: tuple[float, float, float, float]  # two opposite corners


class Forms:
    """A document's fields. PDFium loads them all at once, so it is asked only when a page has one."""

    def __init__(self, document: Any) -> None:
        self._document, self._settings, self._handle = document, raw.FPDF_FORMFILLINFO(version=2), None

    def close(self) -> None:
        if self._handle:
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)
            self._handle = None

    @contextmanager
    def filled(self, page: Any, number: int) -> Iterator[tuple[Any, list[Entry]]]:
        """The page with its fields' text drawn on it as a viewer shows it, and the entries that are left to add."""
        if not _has_entries(page):
            yield page, []
            return
        kept, entries = set(), []
        with self._viewed(page):
            for index, annotation in _annotations(page):
                if (entry := self._entry(annotation)) is None:
                    kept.add(index)
                elif entry.text:
                    entries.append(entry)
        if not kept:
            yield page, entries
            return
        with copied(self._document, number) as copy:
            with closing(copy[0]) as draft:
                for index in reversed(range(raw.FPDFPage_GetAnnotCount(draft))):
                    if index not in kept:
                        raw.FPDFPage_RemoveAnnot(draft, index)
                raw.FPDFPage_Flatten(draft, raw.FLAT_NORMALDISPLAY)
            with closing(copy[0]) as flat:
                flat.set_mediabox(*page.get_bbox())
                flat.set_cropbox(*page.get_bbox())
                yield flat, entries

    def draw(self, page: Any, bitmap: Any) -> None:
        """Add the fields to a picture of the page, in RGB order."""
        if _has_entries(page):
            with self._viewed(page):
                size = bitmap.width, bitmap.height
                raw.FPDF_FFLDraw(self._handle, bitmap, page, 0, 0, *size, 0, raw.FPDF_REVERSE_BYTE_ORDER)

    @contextmanager
    def _viewed(self, page: Any) -> Iterator[None]:
        """Fields whose writer left that to the viewer get an appearance, and keep it."""
        self._handle = self._handle or raw.FPDFDOC_InitFormFillEnvironment(self._document, self._settings)
        raw.FORM_OnAfterLoadPage(page, self._handle)
        try:
            yield
        finally:
            raw.FORM_OnBeforeClosePage(page, self._handle)

    def _entry(self, annotation: Any) -> Entry | None:
        """None if its appearance says it all."""
        kind, box = raw.FPDFAnnot_GetFormFieldType(self._handle, annotation), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        if kind in _BOXES:
            state = _value(annotation, b"AS")
            text = "☑" if (state != "Off" if state else raw.FPDFAnnot_IsChecked(self._handle, annotation)) else "☐"
        elif kind == raw.FPDF_FORMFIELD_PUSHBUTTON:
            text = ""
        elif raw.FPDFAnnot_HasKey(annotation, b"AP"):
            return None
        else:
            text = _value(annotation, b"V") or _value(annotation, b"Contents")
        return Entry(text.strip(), (box.left, box.bottom, box.right, box.top))


def _has_entries(page: Any) -> bool:
    return bool([index for index, _ in _annotations(page)])


def _annotations(page: Any) -> Iterator[tuple[int, Any]]:
    """The fields and free text that a viewer shows."""
    if (count := raw.FPDFPage_GetAnnotCount(page)) <= 0:
        return
    addresses = native.addresses("FPDFPage_GetAnnot", count, native.same(page.raw), range(count))
    handles = native.pointers(addresses)
    try:
        for index, kind in enumerate(native.integers("FPDFAnnot_GetSubtype", count, handles).tolist()):
            if kind in _FILLED_IN:
                annotation = ctypes.cast(int(addresses[index]), raw.FPDF_ANNOTATION)
                if not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                    yield index, annotation
    finally:
        native.integers("FPDFPage_CloseAnnot", count, handles)


def _value(annotation: Any, key: bytes) -> str:
    def read(handle: Any, buffer: Any, size: int) -> int:
        return int(
            raw.FPDFAnnot_GetStringValue(handle, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
        )

    return native.string(read, annotation)
