"""Marking, matching and reviewing."""

from contextlib import suppress
from dataclasses import replace

import msgspec

import suchlike
from suchlike.errors import ExampleError
from suchlike.read.document import Document
from suchlike.read.ocr.need import ocr_advice
from suchlike.records import costs
from suchlike.records.accepting import record_at
from suchlike.records.attempt import find_example
from suchlike.records.examples import read_examples
from suchlike.records.glimpse import glimpse
from suchlike.records.proposing import marking
from suchlike.records.respelling import as_printed
from suchlike.records.results import Records
from suchlike.records.wrapper import Wrapper
from suchlike.ui import requests
from suchlike.ui.jobs.desk import Desk, kept
from suchlike.ui.jobs.places import Places
from suchlike.ui.requests import File, Lesson, Mark, Taught

_WRAPPERS = 20  # kept, so that undoing learns nothing again


def read(desk: Desk, _: requests.Read) -> object:
    costs.load()  # now, while the user looks at the page
    document = desk.document()
    return {"textless": document.textless, "advice": ocr_advice(), "turns": [page.turns for page in document.pages]}


def discover(desk: Desk, _: requests.Discover) -> object:
    try:
        return suchlike.discover(desk.document())
    except ExampleError:  # nothing repeats
        return []


def propose(desk: Desk, request: requests.Propose) -> object:
    """Names and values, in order."""
    document = desk.document()
    marked = _marked(document, request.mark)
    return [marking.value_in(document, marked)] if request.whole else [*marking.example_in(document, marked).items()]


def join(desk: Desk, request: requests.Join) -> object:
    return [marking.joined_value(desk.document(), *pair) for pair in request.pairs]


def match(desk: Desk, request: requests.Match) -> object:
    records = _first_look(desk, request) if request.pages else _records(desk, request)
    place = Places(desk.document() if request.pages else _viewed(desk, request))
    rows = []
    for record in records:
        places = record.places
        rows.append(
            {
                "values": list(record.values()),
                "places": [list(map(place, places.get(name, ()))) for name in record],
                "page": record.page,
                "cost": record.cost,
                "doubts": record.doubts[len(records.doubts) :],
            }
        )
    return {"records": rows, "doubts": records.doubts}


def misses(desk: Desk, request: requests.Misses) -> object:
    place = Places(_viewed(desk, request))
    return [{**vars(miss), "place": place(miss.box)} for miss in _records(desk, request).near_misses]


def explain(desk: Desk, request: requests.Explain) -> object:
    return _records(desk, request)[request.record].edits


def accept(desk: Desk, request: requests.Accept) -> object:
    """The record that the wrapper would read at a mark."""
    document, box = _viewed(desk, request), request.mark.box
    marked = marking.in_box(replace(document, medium="pdf"), box) if box else _marked(document, request.mark)
    return record_at(_records(desk, request).passages, _wrapper(desk, request).template, marked)


def learned(desk: Desk, teacher: File, lesson: Lesson) -> Wrapper:
    def learn() -> Wrapper:
        document = desk.document(teacher)
        wrapper = suchlike.learn(document, like=lesson.like, unlike=lesson.unlike)
        # Learning passes over a mistyped correction with a doubt. Here the user is at hand, and can type it again.
        viewed = document.viewed(wrapper.view)
        for example in as_printed(viewed, read_examples(lesson.like)[1][1:]) if wrapper.doubts else ():
            find_example(viewed, example, costs.load())
        return wrapper

    return kept("wrapper", (teacher, msgspec.json.encode(lesson)), learn, _WRAPPERS)


def extracted(desk: Desk, file: File, teacher: File, lesson: Lesson) -> Records:
    def extract() -> Records:
        return learned(desk, teacher, lesson).extract(desk.document(file), progress=desk.progress)

    return kept("records", (file, teacher, msgspec.json.encode(lesson)), extract)


def _wrapper(desk: Desk, request: Taught) -> Wrapper:
    return learned(desk, desk.files[-1], request.lesson)


def _records(desk: Desk, request: Taught) -> Records:
    return extracted(desk, desk.file, desk.files[-1], request.lesson)


def _viewed(desk: Desk, request: Taught) -> Document:
    return desk.document().viewed(_wrapper(desk, request).view)


def _first_look(desk: Desk, request: requests.Match) -> Records:
    """At some pages of a PDF. A lone example that is on them needs no wrapper yet, which is quicker."""
    document, lesson = desk.document(), request.lesson
    part = replace(document, pages=[page for page in document.text_pages if page.number in request.pages])
    if not part.pages:
        return Records(document.name, [], [], [])
    if len(lesson.like) == 1 and not lesson.unlike and not request.others:
        with suppress(ExampleError):
            if records := glimpse(part, lesson.like[0]):
                return records
    return _wrapper(desk, request).extract(part)


def _marked(document: Document, mark: Mark) -> marking.Marked:
    if not mark.box and not (mark.nodes and document.medium == "html"):
        raise ExampleError("There is no text there. Drag over the words of one record.")
    return marking.in_box(document, mark.box) if mark.box else marking.at_nodes(document, mark.nodes)
