"""A wrapper from the first document that holds the example, however long that is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from suchlike.batch.extraction import Extraction, context_of, prepare
from suchlike.batch.pages import Pages
from suchlike.batch.result import Learned, Notes, Result, blamed_on, noting_warnings
from suchlike.batch.run import Run
from suchlike.batch.watchdog import beat
from suchlike.batch.work import Work
from suchlike.batch.workers import LostError
from suchlike.common import MEDIA
from suchlike.errors import ExampleError
from suchlike.layout.spelling import squeeze
from suchlike.parts import parts_of
from suchlike.read.document import Document, check_text, chosen_numbers
from suchlike.read.page import Page
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened
from suchlike.records.finding.shortlist import likely_pages
from suchlike.records.wrapper import Wrapper
from suchlike.write.rows import Entry

_MOST_HELD = 1_000  # pages: some 60 MB
_SHORTLISTED = 10  # pages for each typed row
_AROUND = 8  # pages on either side of one that is learned from
_SAMPLED_RUNS = 12  # of pages, spread over a long document in which a record is to be discovered


class Teacher(Protocol):
    @property
    def rows(self) -> list[dict[str, str]]:
        """The records that were typed, and the rejected ones."""

    @property
    def marked_page(self) -> int | None: ...

    @property
    def discovers(self) -> bool: ...

    def teach(self, document: Document, notes: Notes) -> Wrapper: ...


@dataclass(frozen=True, kw_only=True)
class Learning(Work[Entry]):
    teacher: Teacher
    placed: bool = False
    extracting: bool = True  # whether the document's records are wanted too

    def prepare(self, document: Opened) -> None:
        prepare(document)

    def extraction(self, wrapper: Wrapper) -> Extraction:
        return Extraction(wrapper=wrapper, pages=self.pages, placed=self.placed)

    def lessons(self, run: Run) -> Iterator[Learned]:
        """One for each document up to the first that gives a wrapper. Read the result's parts before going on.

        A stray page in a folder of PDFs, such as an index, must not hide the example, so one of the other medium is
        tried too.
        """
        misfit: Learned | None = None
        media = set(MEDIA.values())
        for found in run.rest:
            learned, key = Learned(None, Notes(), Result(found.name, error=found.error)), ""
            if found.document and not (found.named or found.media & media):
                learned.result.passed_over = True
            elif found.document:
                if misfit and misfit.misfit:
                    yield misfit
                    misfit = misfit._replace(misfit="")
                learned, key = self._tried(run, found.document)
            if learned.misfit:
                if found.named or misfit:
                    raise _MisfitError(learned)
                misfit, media = learned, media - found.media
                learned.result.passed_over = True
                continue
            work = self.extraction(learned.wrapper) if learned.wrapper and self.extracting else self
            yield from (learned for _ in run.delivered(work, found, learned.result, key))
            if learned.wrapper:
                return
        if misfit and misfit.misfit:
            raise _MisfitError(misfit)

    def _tried(self, run: Run, document: Opened) -> tuple[Learned, str]:
        key, journal = run.key(document), run.workers.journal
        learned = journal.recall(f"lesson {key}") if journal else None
        if not isinstance(learned, Learned):
            run.share_out(self, document)
            try:
                learned = run.workers.submit(partial(_learn, self, document), document).result()
            except LostError as error:
                return Learned(None, Notes(), Result(document.name, error=str(error))), key
            if journal and learned.wrapper:
                journal.active |= bool(learned.result.waiting)
                journal.keep(f"lesson {key}", learned)
        if journal and learned.wrapper:
            journal.scope = key
        return learned, key


class _MisfitError(ExampleError):
    """With what was said on the way to it as its notes."""

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned.misfit)
        self.__notes__ = learned.notes.said


def _learn(work: Learning, document: Opened) -> Learned:
    learned = Learned(None, Notes(), Result(document.name, pages=1))
    with noting_warnings() as said, blamed_on(learned.result):
        try:
            for wrapper in (_from_pdf if document.is_pdf else _from_web)(work, document, learned):
                learned = learned._replace(wrapper=wrapper)
        except ExampleError as error:
            learned = learned._replace(misfit=str(error))
    learned.result.warn(said)
    return learned


def _from_web(work: Learning, document: Opened, learned: Learned) -> Iterator[Wrapper]:
    """The wrapper comes before the records, so that it outlives their failure."""
    page = Document.read(document, pages=work.pages)
    yield (wrapper := work.teacher.teach(page, learned.notes))
    if work.extracting:
        work.extraction(wrapper).read_web(page, learned.result)


def _from_pdf(work: Learning, document: Opened, learned: Learned) -> Iterator[Wrapper]:
    """The parts that had to be read for the example are matched at once, so that no page is read twice."""
    result = learned.result
    with Pdf(document) as pdf:
        pages = Pages(pdf, chosen_numbers(pdf, work.pages))
        result.pages, parts = len(pages.numbers), parts_of(pages.numbers)
        yield (wrapper := taught(work.teacher, pages, learned.notes))
        if not work.extracting:
            result.textless = pages.textless(sorted(pages.held))
            return
        extraction = work.extraction(wrapper)
        for part in parts:
            if not pages.held.keys() >= set(part):
                result.waiting = pages.numbers
                return
            result.begun.append(extraction.match_part(pages, part, context_of(result.begun, {})))
        result.parts, result.begun = list(extraction.joined(result.begun, result)), []


def taught(teacher: Teacher, pages: Pages, notes: Notes) -> Wrapper:
    """The first part often suffices. Otherwise all are searched, and of a long document only the likely pages held."""

    def teach(numbers: Collection[int]) -> Wrapper:
        chosen = list(map(pages.get, sorted(numbers)))
        check_text(pages.pdf.name, has_text=any(page.has_text for page in chosen))
        notes.said.clear()
        wrapper = teacher.teach(Document(pages.pdf.name, chosen, limits=pages.pdf.file.limits), notes)
        beat()
        return wrapper

    first, *later = parts_of(pages.numbers)
    if later and not teacher.discovers and teacher.marked_page is None:
        texts = [squeeze("".join(pages.get(number).texts)) for number in first]
        if all(_on_one_page(row, texts) for row in teacher.rows):
            with suppress(ExampleError):
                if not (wrapper := teach(first)).doubts:
                    return wrapper
    if len(pages.numbers) <= _MOST_HELD:
        return teach(pages.numbers)
    wanted = _around(_centres(teacher, pages), pages.numbers)
    wrapper = teach(wanted)
    if teacher.discovers:
        notes.said.insert(0, f"Looked at {len(wanted):,} of its {len(pages.numbers):,} pages, and counted only those.")
    return wrapper


def _on_one_page(row: Mapping[str, str], texts: list[str]) -> bool:
    values = list(map(squeeze, row.values()))
    return any(all(value in text for value in values) for text in texts)


def _centres(teacher: Teacher, pages: Pages) -> set[int]:
    """The pages of a long document near which there is something to learn."""
    numbers, kept = pages.numbers, list[Page]()
    for part in parts_of(numbers) if teacher.rows else ():
        candidates = [*kept, *(page for page in map(pages.get, part) if page.texts)]
        likely = (likely_pages(candidates, row, _SHORTLISTED) for row in teacher.rows)
        pages.held = {page.number: page for each in likely for page in each}
        kept = [pages.held[number] for number in sorted(pages.held)]
    sampled = numbers[:: len(numbers) // _SAMPLED_RUNS] if teacher.discovers else ()
    marked = [] if teacher.marked_page is None else [pages.pdf.checked(teacher.marked_page)]
    return {numbers[0], *(page.number for page in kept), *sampled, *marked}


def _around(centres: set[int], numbers: Sequence[int]) -> set[int]:
    return {centre + step for centre in centres for step in range(-_AROUND, _AROUND + 1)}.intersection(numbers)
