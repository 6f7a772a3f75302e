"""The records that a document repeats, found with no example."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from suchlike.errors import ExampleError
from suchlike.layout.spelling import squeeze
from suchlike.naming import Names
from suchlike.read.document import Document
from suchlike.records.proposing.addresses import addresses
from suchlike.records.proposing.context import context_of
from suchlike.records.proposing.fields import example_of
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.kinds import all_kinds, shortlist
from suchlike.records.proposing.optional import with_optional_fields
from suchlike.records.proposing.parting import parted
from suchlike.records.proposing.repeats import Kind, sort_of
from suchlike.records.proposing.sample import spread_sample
from suchlike.records.proposing.scan import printed_scans, web_scans
from suchlike.records.proposing.trial import Judge, Trial

MOST_PATTERNS = 5
_AGREED = 0.8  # F1 between the matches and a table's rows, above which both are taken to be right
_RETRIES = 2
_AS_MUCH = 0.93  # share of the characters that other records hold, if nothing but stray marks is missing
_ABREAST = 1.7  # times the number of records, if two or more stood in each
_SLIGHT = 0.002  # share of the best worth below which a pattern is not listed
_MINOR = 0.15  # share of the best worth below which a pattern is not worth the trials that add context
_SAME = 0.8  # share of their text, and of their number, in which two patterns that are one agree
_UNHARMED = 0.95  # share of the records that context must leave as they were, and of the values that a finer cut must
_FEW = 5  # records, in fewer of which a value may be the same by chance
_SHOWN = 100  # characters of a pattern's line


@dataclass(frozen=True)
class Pattern:
    """A kind of record, as examples of it."""

    examples: list[dict[str, str | None]]  # the later ones have the fields that the first lacks
    pages: tuple[int, ...]  # the numbers of those on which the example's values are; a web page has none
    records: int  # in the whole document, estimated from a sample

    @property
    def example(self) -> dict[str, str]:
        """The filled fields of the first example."""
        return {name: text for name, text in self.examples[0].items() if text}

    def __str__(self) -> str:
        fields = ", ".join(f"{name}={text!r}" for name, text in self.example.items())
        where = f"page {self.pages[-1]}'s " if self.pages else ""
        line = f"about {self.records:,} records like {where}{fields}"
        return line if len(line) <= _SHOWN else line[: _SHOWN - 1] + "…"


class _Candidate(NamedTuple):
    kind: Kind
    fields: list[Item]
    trial: Trial
    context: tuple[Item, ...] = ()


def discover(document: Document) -> list[Pattern]:
    """The kinds of record that a document repeats, the one that explains most of it first."""
    pages = spread_sample(document.text_pages)
    scans = web_scans(pages, document.markup) if document.medium == "html" else list(printed_scans(pages))
    judge = Judge(replace(document, pages=pages), scans)
    found = [each for kind in shortlist(all_kinds(scans)) if (each := _tried(judge, kind, 0))]
    if not found:
        box = ", or mark it with --box" * (document.medium == "pdf")
        raise ExampleError(f"Nothing in {document.name} repeats as records do. Type one record with --field{box}.")
    best, *others = _ranked(found)
    found = [_retried(judge, best), *(each for each in others if _worth(each) > _SLIGHT * _worth(best))]
    scale = sum(len(page.texts) for page in document.pages) / sum(len(page.texts) for page in pages)
    found = list(islice(_distinct(found), MOST_PATTERNS))
    found = [_with_context(judge, each) if _worth(each) > _MINOR * _worth(best) else each for each in found]
    found = [_refined(judge, each) for each in found]
    counts = [round(len(each.trial.rows) * scale) for each in found]
    if document.medium == "html":
        found = [_with_addresses(judge, document, each, sampled=scale > 1) for each in found]
    return list(map(_pattern, found, counts))


def _worth(candidate: _Candidate) -> float:
    """Signatures and matching are two witnesses, and printed names a third: prose repeats too, but has none."""
    named = fmean(map(candidate.kind.repeats.scan.is_named, candidate.fields))
    return candidate.kind.worth * candidate.trial.worth * (1 + named)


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
    """One row teaches better than another, and a table's own rows tell which. A card's are too rough for that."""
    if not best.kind.repeats.scan.by_cells or _agrees(best):
        return best
    others = (_tried(judge, best.kind, rank) for rank in range(1, 1 + _RETRIES))
    return next((each for each in others if each and _agrees(each)), best)


def _agrees(candidate: _Candidate) -> bool:
    wanted = Counter(_bag(item.text for item in fields) for fields in candidate.kind.repeats.typical())
    found = Counter(_bag(row.values()) for row in candidate.trial.rows)
    return 2 * (wanted & found).total() >= _AGREED * (wanted.total() + found.total())


def _bag(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(map(squeeze, texts)))


def _tried(judge: Judge, kind: Kind, rank: int) -> _Candidate | None:
    repeats = kind.repeats
    fields = next(islice(repeats.typical(), rank, None), [])
    trial = judge.trial(example_of(repeats.scan, fields), len(repeats.units)) if len(fields) > 1 else None
    return _Candidate(kind, fields, trial) if trial else None


def _distinct(found: list[_Candidate]) -> Iterator[_Candidate]:
    kept: list[_Candidate] = []
    for candidate in found:
        if not any(_same(candidate.trial, each.trial) for each in kept):
            kept.append(candidate)
            yield candidate


def _same(one: Trial, other: Trial) -> bool:
    fewer, more = sorted((len(one.rows), len(other.rows)))
    return one.overlap(other) >= _SAME and fewer >= _SAME * more


def _keeps(trial: Trial, wider: Trial, own: list[str]) -> bool:
    """Whether an example with more fields gives the same records. `own` is what it calls the old fields."""
    before = Counter(tuple(map(row.get, trial.example)) for row in trial.rows)
    after = Counter(tuple(map(row.get, own)) for row in wider.rows)
    return (before & after).total() >= _UNHARMED * max(before.total(), after.total())


def _with_context(judge: Judge, candidate: _Candidate) -> _Candidate:
    """Unless that changes the records themselves."""
    kind, fields, trial, _ = candidate
    headings, labelled = context_of(kind.repeats, fields)
    for items in filter(None, (headings + labelled, headings[:1] * (len(headings + labelled) > 1))):
        context = tuple(sorted(items, key=lambda item: item.first))
        wider = judge.trial(example_of(kind.repeats.scan, fields, context), len(trial.rows))
        if wider and _keeps(trial, wider, list(wider.example)[len(context) :]):
            return _Candidate(kind, fields, wider, context)
    return candidate


def _refined(judge: Judge, candidate: _Candidate) -> _Candidate:
    """With compound values cut and a web page's buttons left out, if the records then come out so."""
    kind, fields, trial, context = candidate
    scan, parts = kind.repeats.scan, []
    for item, name in zip(fields, list(trial.example)[len(context) :], strict=False):
        texts = [row[name] for row in trial.rows if name in row]
        if scan.is_named(item):  # a printed name makes it one value
            parts.append((item, texts))
        elif not scan.is_web or len(texts) < _FEW or len(set(texts)) > 1 or sort_of(item) != "text":
            parts += parted(item, texts)
    finer = [item for item, _ in parts]
    if len(finer) < 2 or finer == fields:
        return candidate
    other = judge.trial(example_of(scan, finer, context), len(trial.rows))
    if not other or _UNHARMED * len(other.rows) > len(trial.rows):
        return candidate
    wanted = Counter(squeeze(text) for _, texts in parts for text in texts)
    found = Counter(squeeze(text) for row in other.rows for text in row.values())
    kept = (wanted & found).total() >= _UNHARMED * wanted.total()
    return _Candidate(kind, finer, other, context) if kept else candidate


def _with_addresses(judge: Judge, document: Document, candidate: _Candidate, *, sampled: bool) -> _Candidate:
    """Unless that changes the records. Addresses move a long page's breaks, so its samples cannot be compared."""
    kind, fields, trial, context = candidate
    names = Names(str.casefold)
    for name in trial.example:
        names.suffix(name)
    found = addresses(document, kind.repeats, fields)
    added = {name + names.suffix(name): text for name, text in found.items() if text not in trial.example.values()}
    wider = judge.trial(trial.example | added, len(trial.rows)) if added else None
    if wider and (sampled or _keeps(trial, wider, list(trial.example))):
        return _Candidate(kind, fields, wider, context)
    return candidate


def _pattern(candidate: _Candidate, records: int) -> Pattern:
    (_, repeats), fields, trial, context = candidate
    words = repeats.scan.graph.words
    ends = () if repeats.scan.is_web else (word for item in (*context, *fields) for word in (item.first, item.last))
    pages = {words.pages[int(words.page[word])].number for word in ends}
    return Pattern(with_optional_fields(repeats, fields, trial, len(context)), tuple(sorted(pages)), records)
