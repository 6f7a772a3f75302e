"""The records that a document repeats, found with no example."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from suchlike.errors import ExampleError
from suchlike.read.document import Document
from suchlike.records.proposing.context import context_of
from suchlike.records.proposing.fields import example_of
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.kinds import all_kinds, shortlist
from suchlike.records.proposing.repeats import Kind
from suchlike.records.proposing.sample import spread_sample
from suchlike.records.proposing.scan import printed_scans, web_scan
from suchlike.records.proposing.trial import Judge, Trial

MOST_PATTERNS = 5
_RETRIES = 1  # further examples of the best kind
_CLEARLY = 1.05  # times the worth; examples that give the same records differ by less
_AS_MUCH = 0.93  # share of the characters that other records hold, if nothing but stray marks is missing
_ABREAST = 1.7  # times the number of records, if two or more stood in each
_SLIGHT = 0.01  # share of the best worth below which a pattern is not listed
_SAME = 0.8  # share of their text, and of their number, in which two patterns that are one agree
_UNHARMED = 0.95  # share of the records that context must leave as they were
_SHOWN = 100  # characters of a pattern's line


@dataclass(frozen=True)
class Pattern:
    """A kind of record, as one example of it."""

    example: dict[str, str]
    pages: tuple[int, ...]  # the numbers of those on which the example's values are
    records: int  # in the whole document, estimated from a sample

    def __str__(self) -> str:
        fields = ", ".join(f"{name}={text!r}" for name, text in self.example.items())
        line = f"about {self.records:,} records like page {self.pages[-1]}'s {fields}"
        return line if len(line) <= _SHOWN else line[: _SHOWN - 1] + "…"


class _Candidate(NamedTuple):
    kind: Kind
    fields: list[Item]
    trial: Trial


def discover(document: Document) -> list[Pattern]:
    """The kinds of record that a document repeats, the one that explains most of it first."""
    pages = spread_sample(document.text_pages)
    scans = [web_scan(pages)] if document.medium == "html" else printed_scans(pages)
    judge = Judge(replace(document, pages=pages), scans)
    found = [each for kind in shortlist(all_kinds(scans)) for each in _tried(judge, kind, 0, 1)]
    if not found:
        raise ExampleError(
            f"Nothing in {document.name} repeats as records do. Type one record with --field, or mark it with --box."
        )
    best, *others = _ranked(found)
    found = [_retried(judge, best), *(each for each in others if _worth(each) > _SLIGHT * _worth(best))]
    scale = sum(len(page.texts) for page in document.pages) / sum(len(page.texts) for page in pages)
    return [_pattern(judge, each, scale) for each in islice(_distinct(found), MOST_PATTERNS)]


def _worth(candidate: _Candidate) -> float:
    """Signatures and matching are two witnesses, and each is wrong where the other seldom is."""
    return math.sqrt(candidate.kind.worth) * candidate.trial.worth


def _ranked(found: list[_Candidate]) -> list[_Candidate]:
    best, *others = sorted(found, key=_worth, reverse=True)
    first = next((each for each in others if _reads_better(each, best)), best)
    return [first, *(each for each in (best, *others) if each is not first)]


def _reads_better(candidate: _Candidate, best: _Candidate) -> bool:
    """Cards that only cut a table's cells finer give way to it. So does a group of records, to its members."""
    scan, trial = candidate.kind.repeats.scan, candidate.trial
    if scan.by_cells:
        return _same(trial, best.trial) and trial.size >= _AS_MUCH * best.trial.size
    finer = len(scan.graph.columns) > len(best.kind.repeats.scan.graph.columns)
    finer |= any(best.kind.repeats.parts[item][1] for item in best.fields)
    return finer and len(trial.rows) >= _ABREAST * len(best.trial.rows) and trial.worth >= _SAME * best.trial.worth


def _retried(judge: Judge, best: _Candidate) -> _Candidate:
    """One row teaches better than another, but the most typical is given up only for a clear gain."""
    better = (each for each in _tried(judge, best.kind, 1, 1 + _RETRIES) if _worth(each) > _CLEARLY * _worth(best))
    return max(better, key=_worth, default=best)


def _tried(judge: Judge, kind: Kind, start: int, stop: int) -> Iterator[_Candidate]:
    for fields in islice(kind.repeats.typical(), start, stop):
        if len(fields) > 1 and (trial := judge.trial(example_of(kind.repeats.scan, fields))):
            yield _Candidate(kind, fields, trial)


def _distinct(found: list[_Candidate]) -> Iterator[_Candidate]:
    kept: list[_Candidate] = []
    for candidate in found:
        if not any(_same(candidate.trial, each.trial) for each in kept):
            kept.append(candidate)
            yield candidate


def _same(one: Trial, other: Trial) -> bool:
    fewer, more = sorted((len(one.rows), len(other.rows)))
    return one.overlap(other) >= _SAME and fewer >= _SAME * more


def _keeps(trial: Trial, wider: Trial) -> bool:
    """Whether an example with more fields in front gives the same records."""
    own = list(wider.example)[-len(trial.example) :]
    before = Counter(tuple(map(row.get, trial.example)) for row in trial.rows)
    after = Counter(tuple(map(row.get, own)) for row in wider.rows)
    return (before & after).total() >= _UNHARMED * max(before.total(), after.total())


def _pattern(judge: Judge, candidate: _Candidate, scale: float) -> Pattern:
    """With its context, unless that changes the records themselves."""
    (_, repeats), fields, trial = candidate
    headings, labelled = context_of(repeats, fields)
    for context in dict.fromkeys(map(tuple, (headings + labelled, headings[:1]))):
        wider = [*sorted(context, key=lambda item: item.first), *fields]
        if context and (other := judge.trial(example_of(repeats.scan, wider))) and _keeps(trial, other):
            fields, trial = wider, other
            break
    words = repeats.scan.graph.words
    pages = {words.pages[int(words.page[word])].number for item in fields for word in (item.first, item.last)}
    return Pattern(trial.example, tuple(sorted(pages)), round(len(trial.rows) * scale))
