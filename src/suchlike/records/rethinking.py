"""Second thoughts about a guess whose records are doubtful."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from suchlike.read.document import Document
from suchlike.records import costs
from suchlike.records.finding.arrangement import Location
from suchlike.records.guesses import Guess, guesses
from suchlike.records.merit import best_first
from suchlike.records.outcome import Key, key
from suchlike.records.search import DELETED

GOOD_ENOUGH = 0.9  # expected F1, which is about 0.93 where every record is right
_MIDDLING = 0.85  # below this, the page columns may be wrong
_POOR = 0.65  # below this, the example may have been misread altogether
_REACH = 5.0  # how much dearer than the best another guess's choices may be
_OTHERS = 4  # guesses, and likewise stand-ins
# What a rival must gain in expected F1, from trials on documents that the costs had not seen.
_FOR_GUESS, _FOR_STAND_IN, _FOR_MISSING_EXAMPLE = 0.1, 0.02, 0.3
_CONFIRMED = 0.98  # F1 between a guess and its first stand-in, above which no more are tried
_AGREEMENT = 0.2  # the worth of records that the rivals find too


def rethought(document: Document, example: Mapping[str, str], found: list[Location], first: Guess) -> Guess:
    """The most promising of a guess, other guesses, and what other records would have taught in the example's place.

    A typed example may be unlike its kind, with a short value where most wrap or a heading just above it.
    """
    networks = costs.load()
    if first.promise < _MIDDLING:
        tried = len(first.frame.columns) * (first.promise >= _POOR)
        made = guesses(document.text_pages, example, found, networks, _REACH, but_columns=tried)
        ranked = best_first(list(islice(made, 2) if tried else made), networks)
        others = islice((each.finished(networks) for each in ranked if each.priors != first.priors), _OTHERS)
        first = _best([first, *others], key(example), _FOR_GUESS)
    if first.promise < GOOD_ENOUGH:
        stand_ins: list[Guess] = []
        for index in _stand_ins(first):
            stand_ins.append(first.from_match(index, networks))
            if _agreement(stand_ins[-1], first) > _CONFIRMED and len(stand_ins) == 1:
                break
        first = _best([first, *stand_ins], key(example), _FOR_STAND_IN)
    return first


def _agreement(one: Guess, other: Guess) -> float:
    shared = (Counter(one.records) & Counter(other.records)).total()
    return 2 * shared / max(len(one.records) + len(other.records), 1)


def _stand_ins(guess: Guess) -> Iterator[int]:
    """Matches with every field, from the fairly doubtful to the surest."""
    matches = guess.matches
    full = (matches.starts != DELETED).all(axis=1) & (
        matches.anchors != guess.drafter.reading[guess.template.anchor][0]
    )
    ranked = np.flatnonzero(full)[np.argsort(guess.wrong[full], kind="stable")]
    ranked = ranked[: max(_OTHERS, len(ranked) * 2 // 3)].tolist()
    places = {(len(ranked) - 1) * step // (_OTHERS - 1) for step in range(_OTHERS)} if ranked else set()
    return (ranked[at] for at in sorted(places, reverse=True))


def _best(rivals: list[Guess], example: Key, margin: float) -> Guess:
    def worth(at: int) -> float:
        shared = np.mean([_agreement(rivals[at], each) for each in rivals])
        handicap = margin * (at > 0) + _FOR_MISSING_EXAMPLE * (example not in rivals[at].records)
        return float(rivals[at].promise_against(rivals[0]) + _AGREEMENT * shared - handicap)

    return rivals[max(range(len(rivals)), key=worth)]
