"""From examples, typed, marked or discovered, to a wrapper."""

import math
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from suchlike.common import Place
from suchlike.errors import ExampleError, SuchlikeWarning
from suchlike.read.document import Document
from suchlike.read.source import Source
from suchlike.records.conditions import conditions_of
from suchlike.records.examples import Like, named_as, read_examples
from suchlike.records.fitting import fit
from suchlike.records.outcome import key
from suchlike.records.respelling import as_printed
from suchlike.records.wrapper import Wrapper

if TYPE_CHECKING:
    from suchlike.records.proposing.discovery import Pattern


def learn(
    document: Source | Document,
    *,
    like: Like | None = None,
    unlike: Like | None = None,
    box: Place | None = None,
    pattern: int | None = None,
    where: Mapping[str, str] | None = None,
    require: str | Iterable[str] = (),
    max_cost: float | None = None,
) -> Wrapper:
    """Learn a wrapper from records of a PDF or a web page: mappings of fields to text, or an example file's rows.

    `unlike` holds output rows that are no records. A `box` (page, x0, top, x1, bottom) marks the example in place of
    typing it. With neither, the document's main record is discovered, or the one that is `pattern` in `discover`.
    The wrapper leaves out matches that cost more than `max_cost`.

    >>> learn("report.pdf", like=[{"name": "Gold Crest", "beds": "35"}])
    <Wrapper of name, beds>
    """
    if box is not None and pattern is not None:
        raise ValueError("give a box or a pattern, not both")
    if max_cost is not None and not 0 <= max_cost < math.inf:
        raise ExampleError(f"The highest cost must be a number from 0 up, not {max_cost}.")
    fields, examples = ([], []) if like is None else read_examples(like)
    rejected = [] if unlike is None or unlike == [] else read_examples(unlike)[1]
    document = Document.read(document)
    if box is not None or pattern is not None or like is None:
        names, proposed = read_examples(_proposed(document, box, 1 if pattern is None else pattern))
        fields, examples = list(dict.fromkeys([*names, *fields])), [*proposed, *examples]
    document = document.suited_to(examples)
    if (printed := as_printed(document, examples)) != examples:
        document, examples = document.suited_to(printed), printed
    rejected = as_printed(document, [named_as(fields, row) for row in rejected])
    _check_agreement(fields, examples, rejected)
    conditions = conditions_of(fields, examples, where or {}, [require] if isinstance(require, str) else require)
    frame, template, failures = fit(document, examples, rejected)
    for doubt, detail in failures:
        warnings.warn(
            f"{document.name}: {doubt}. {detail or 'Try another row as the example.'}", SuchlikeWarning, stacklevel=2
        )
    doubts = [each.doubt for each in failures]
    return Wrapper(fields, doubts, frame, template, document.medium, conditions, view=document.view, max_cost=max_cost)


def discover(document: Source | Document) -> "list[Pattern]":
    """The kinds of record that a document repeats, the main one first."""
    from suchlike.records.proposing import discovery

    return discovery.discover(Document.read(document))


def _proposed(document: Document, box: Place | None, pattern: int) -> Like:
    if box is not None:
        from suchlike.records.proposing.marking import marked_example

        return marked_example(document, box)
    patterns = discover(document)
    if not 1 <= pattern <= len(patterns):
        raise ExampleError(f"{document.name} has no pattern {pattern}. Choose one from 1 to {len(patterns)}.")
    return patterns[pattern - 1].examples


def _check_agreement(fields: list[str], examples: list[dict[str, str]], rejected: list[dict[str, str]]) -> None:
    wanted = {key(example): number for number, example in enumerate(examples, 1)}
    for number, row in enumerate(rejected, 1):
        if unknown := [name for name in row if name not in fields]:
            raise ExampleError(f"Rejected row {number} has the field {unknown[0]!r}, but the examples do not.")
        if key(row) in wanted:
            raise ExampleError(f"Example {wanted[key(row)]} is also rejected row {number}. Remove one of the two.")
