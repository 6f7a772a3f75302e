"""The pages of an open PDF, for a task."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from suchlike.batch.result import Result
from suchlike.batch.watchdog import beat
from suchlike.read.document import check_text
from suchlike.read.ocr.need import ocr_advice
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.wording import named_pages


class Pages:
    """Each is read once, and held until it is let go. `numbers` are all that the job wants."""

    def __init__(self, pdf: Pdf, numbers: Sequence[int]) -> None:
        self.pdf, self.numbers = pdf, numbers
        self.held: dict[int, Page] = {}

    def get(self, number: int) -> Page:
        if number not in self.held:
            self.held[number] = self.pdf.page(number)
            beat(bisect_right(self.numbers, number), len(self.numbers))
        return self.held[number]

    def textless(self, numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if not self.get(number).has_text]


def mind_textless(result: Result[Any], pages: int) -> None:
    """Refuse a document of so many pages if none has text, and warn if some have none."""
    check_text(result.source, has_text=len(result.textless) < pages)
    if result.textless:
        result.warn([f"No text on {named_pages(result.textless)} of {result.source}.{ocr_advice()}"])
