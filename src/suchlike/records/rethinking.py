"""Second thoughts about a guess whose records are doubtful."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from suchlike.read.document import Document
from suchlike.records import costs
from suchlike.records.attempt import find_example
from suchlike.records.guesses import Guess, guesses
from suchlike.records.merit import best_first
from suchlike.records.outcome import Key, key
from suchlike.records.search import DELETED

GOOD_ENOUGH = 0.95  # expected F1
_POOR = 0.85  # below this, the example may have been misread altogether
_REACH = 5.0  # how much dearer than the best another guess's choices may be
_OTHERS = 4  # guesses, and likewise stand-ins
# What a rival must gain in expected F1, from trials on documents that the costs had not seen.
_FOR_GUESS, _FOR_STAND_IN, _FOR_MISSING_EXAMPLE = 0.1, 0.02, 0.3
_AGREEMENT = 0.2  # the worth of records that the rivals find too


def rethought(document: Document, example: Mapping[str, str], first: Guess) -> Guess:
    """The most promising of a guess, other guesses, and what other records would have taught in the example's place.

    A typed example may be unlike its kind, with a short value where most wrap or a heading just above it.
    """
    networks = costs.load()
    if first.promise < _POOR:
        found = find_example(document, example, networks)
        ranked = best_first(list(guesses(document.text_pages, example, found, networks, _REACH)), networks)
        others = islice((each.finished(networks) for each in ranked if each.priors != first.priors), _OTHERS)
        first = _best([first, *others], key(example), _FOR_GUESS)
    if first.promise < GOOD_ENOUGH:
        others = islice((first.from_match(index, networks).finished(networks) for index in _stand_ins(first)), _OTHERS)
        first = _best([first, *others], key(example), _FOR_STAND_IN)
    return first


def _stand_ins(guess: Guess) -> Iterator[int]:
    """Matches with every field, from the surest to the fairly doubtful."""
    matches = guess.matches
    full = (matches.starts != DELETED).all(axis=1) & (
        matches.anchors != guess.drafter.reading[guess.template.anchor][0]
    )
    ranked = np.flatnonzero(full)[np.argsort(guess.wrong[full], kind="stable")]
    ranked = ranked[: max(_OTHERS, len(ranked) * 2 // 3)].tolist()
    return (
        ranked[at] for at in sorted({(len(ranked) - 1) * step // (_OTHERS - 1) for step in range(_OTHERS)}) if ranked
    )


def _best(rivals: list[Guess], example: Key, margin: float) -> Guess:
    bags = [Counter(each.records) for each in rivals]

    def worth(at: int) -> float:
        shared = np.mean([2 * (bags[at] & bag).total() / max(bags[at].total() + bag.total(), 1) for bag in bags])
        handicap = margin * (at > 0) + _FOR_MISSING_EXAMPLE * (example not in bags[at])
        # Doubts fall if records are simply left out, so a rival must be expected to get as many right as the first.
        reach = min(rivals[at].expected_right / max(rivals[0].expected_right, 1e-6), 1)
        return float(rivals[at].promise * reach + _AGREEMENT * shared - handicap)

    return rivals[max(range(len(rivals)), key=worth)]
