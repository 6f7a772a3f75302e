"""The few kinds of record that are worth matching."""

from collections.abc import Sequence

from suchlike.records.proposing.cards import cards
from suchlike.records.proposing.repeats import Kind
from suchlike.records.proposing.rows import table_rows
from suchlike.records.proposing.scan import Scan

_MOST = 6  # each takes about half a second to match
_RIVALS = 2  # other readings of the best kind's text
_CLOSE = 0.6  # share of the best worth that a rival needs
_MINOR = 0.08  # share of it that a kind of other text needs
_SHARED = 0.4  # share of a kind's words that another has too, if they are rivals
_SAME = 0.8  # share of its records that another has too, if they are one


def all_kinds(scans: Sequence[Scan]) -> list[Kind]:
    """The best first."""
    found = (kind for scan in scans for kind in (table_rows(scan) if scan.by_cells else cards(scan)))
    return sorted(found, key=lambda kind: -kind.worth)


def shortlist(kinds: list[Kind]) -> list[Kind]:
    """The best kind, its closest rivals, and the best for each other part of the text."""
    kept: list[tuple[Kind, set[frozenset[int]], set[int]]] = []
    rivals = 0
    for kind in kinds:
        if len(kept) == _MOST or kind.worth <= _MINOR * kinds[0].worth:
            break
        records = _words_by_record(kind)
        words = set[int]().union(*records)
        if any(len(records & theirs) >= _SAME * len(records) for _, theirs, _ in kept):
            continue
        if any(len(words & theirs) > _SHARED * len(words) for _, _, theirs in kept):
            if rivals == _RIVALS or kind.worth < _CLOSE * kinds[0].worth:
                continue
            rivals += 1
        kept.append((kind, records, words))
    return [kind for kind, _, _ in kept]


def _words_by_record(kind: Kind) -> set[frozenset[int]]:
    """By their places in the order of drawing, which all scans share."""
    repeats = kind.repeats
    return {
        frozenset(word for item in repeats.fields(unit) for word in repeats.scan.drawn(item)) for unit in repeats.units
    }
