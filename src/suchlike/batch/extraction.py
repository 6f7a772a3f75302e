"""Records from each document."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from suchlike.batch.pages import Pages
from suchlike.batch.result import Matched, Part, Result, noting_warnings
from suchlike.batch.watchdog import beat
from suchlike.batch.work import Work
from suchlike.batch.workers import Pending, Workers
from suchlike.common import MEDIA
from suchlike.errors import DocumentError
from suchlike.parts import parts_of
from suchlike.read.document import Document, check_text
from suchlike.read.pdf import Pdf
from suchlike.read.source import Opened
from suchlike.records import costs
from suchlike.records.doubts.drift import drift
from suchlike.records.passages import Matcher, Seen, context_after
from suchlike.records.wrapper import Wrapper
from suchlike.wording import counted, named_pages
from suchlike.write.rows import Entry, entries

Passages = Part[list[Matched]]


def prepare(document: Opened) -> None:
    costs.load()
    if not document.is_pdf:
        import_module("suchlike.read.web.webpage")


@dataclass(frozen=True, kw_only=True)
class Extraction(Work[Entry]):
    wrapper: Wrapper
    placed: bool = False  # whether the records' boxes are wanted

    def prepare(self, document: Opened) -> None:
        prepare(document)

    def takes(self, media: set[str]) -> bool:
        return MEDIA[self.wrapper.medium] in media

    def read_pdf(self, pdf: Pdf, numbers: Sequence[int], result: Result[Entry]) -> None:
        self.wrapper.check_medium(pdf.name, "pdf")
        result.parts = list(self.joined([self.match_part(Pages(pdf, numbers), numbers, {})], result))

    def read_web(self, document: Opened | Document, result: Result[Entry]) -> None:
        page = Document.read(document, pages=self.pages).viewed(self.wrapper.view)
        self.wrapper.check_medium(page.name, page.medium)
        matcher = self.wrapper.matcher(page)
        parts: list[Passages] = []
        for part in parts_of(matcher.numbers):
            matched = self._matched(matcher, matcher.divided(part), context_of(parts, {}))
            parts.append(Part(list(matched), [], []))
        result.parts = list(self.joined(parts, result))

    def stream(self, document: Opened, result: Result[Entry], workers: Workers, key: str) -> Iterator[list[Entry]]:
        self.wrapper.check_medium(document.name, "pdf")
        return self.joined(self._parts(document, result, workers, key), result)

    def match_part(self, pages: Pages, part: Sequence[int], context: Seen) -> Passages:
        with noting_warnings() as said:
            matcher = self._matcher(pages)
            matched = list(self._matched(matcher, matcher.divided(part), context))
        return Part(matched, pages.textless(part), said)

    def joined(self, parts: Iterable[Passages], result: Result[Entry]) -> Iterator[list[Entry]]:
        """A part's records carry the drift of all the document up to their end."""
        likenesses = []
        for passages, textless, said in parts:
            likenesses += [each.likeness for each in passages]
            result.drift, found = drift(likenesses), [entry for each in passages for entry in each.entries]
            for entry in found if self.wrapper.doubts or result.drift else ():
                entry.doubts[:0] = [*self.wrapper.doubts, *result.drift]
            result.count += len(found)
            result.doubted += sum(bool(entry.doubts) for entry in found)
            result.excluded += sum(each.excluded for each in passages)
            result.unclaimed += [page for each in passages for page in each.unclaimed]
            result.textless += textless
            result.warn(said)
            if found:
                yield found
        if not result.count:
            check_text(result.source, has_text=len(result.textless) < result.pages)
            raise DocumentError(f"No records found in {result.source}.{_why_none(result)}")

    def _matcher(self, pages: Pages) -> Matcher:
        pdf, wrapper = pages.pdf, self.wrapper
        return Matcher(wrapper.frame, wrapper.template, pages.numbers, pages.get, pdf.name, pdf.file.limits)

    def _matched(self, matcher: Matcher, passages: Iterable[list[int]], seen: Seen) -> Iterator[Matched]:
        for own in passages:
            passage, seen = matcher.passage(own, seen)
            records = self.wrapper.records_of(matcher.name, [passage])
            records.doubts = []  # they are about the whole document, and come later
            found, context = entries(records, placed=self.placed), context_after(passage, seen)
            yield Matched(own, found, records.excluded, records.unclaimed, passage.review.likeness, seen, context)
            beat()

    def _parts(self, document: Opened, result: Result[Entry], workers: Workers, key: str) -> Iterator[Passages]:
        """A part needs the headings that hold at its start, which are known only when the one before it is done.

        So later parts start from a guess, and if that proves wrong, their first passages are matched again.
        """
        numbers, context = result.waiting, context_of(result.begun, {})
        parts = parts_of(numbers)
        waiting: deque[Pending[tuple[Seen, Passages]]] = deque()
        guess = _lasting(context, parts[len(result.begun) - 1]) if result.begun else {}
        yield from result.begun
        try:
            for at in range(len(result.begun), len(parts)):
                for later in parts[at + len(waiting) : at + workers.ahead]:
                    task = partial(_assuming, self, document, numbers, later, guess if waiting else context)
                    waiting.append(workers.submit(task, document, f"{key} {later[0]}"))
                assumed, done = waiting.popleft().result()
                if assumed != context and done.content:
                    first = [(each.pages, each.seen) for each in done.content]
                    mend = partial(_mended, self, document, numbers, first, context)
                    mended = workers.submit(mend, document, f"{key} {parts[at][0]} mended").result()
                    done.content[: len(mended)] = mended
                context = context_of([done], context)
                if guess != (guess := _lasting(context, parts[at])):
                    _cancel(waiting)
                workers.tell(numbers.index(parts[at][-1]) + 1, len(numbers))
                yield done
        finally:
            _cancel(waiting)


def context_of(parts: Sequence[Passages], before: Seen) -> Seen:
    """The headings that hold after some parts."""
    return next((part.content[-1].context for part in reversed(parts) if part.content), before)


def _lasting(context: Seen, part: Sequence[int]) -> Seen:
    """The headings that have held through most of a part, as a title does, and so are likely to go on."""
    return {name: page for name, page in context.items() if page < part[len(part) // 10]}


def _cancel(waiting: "deque[Pending[tuple[Seen, Passages]]]") -> None:
    while waiting:
        waiting.pop().cancel()


def _assuming(
    work: Extraction, document: Opened, numbers: Sequence[int], part: Sequence[int], context: Seen
) -> tuple[Seen, Passages]:
    with Pdf(document) as pdf:
        return context, work.match_part(Pages(pdf, numbers), part, context)


def _mended(
    work: Extraction, document: Opened, numbers: Sequence[int], first: list[tuple[list[int], Seen]], context: Seen
) -> list[Matched]:
    """The passages of a part with the right context, as far as that makes a difference from their `first` matching."""
    mended = []
    with Pdf(document) as pdf, noting_warnings():
        again = work._matched(work._matcher(Pages(pdf, numbers)), (pages for pages, _ in first), context)
        for matched, (_, seen) in zip(again, first, strict=True):
            mended.append(matched)
            if matched.seen == seen:
                break
    return mended


def _why_none(result: Result[Entry]) -> str:
    if result.excluded:
        return f" The conditions left out {counted(result.excluded, 'record')}."
    blank = f" It has no text on {named_pages(result.textless)}." if result.textless else ""
    return f"{blank} Try an example from this document."
