"""The networks' verdict on a passage: which records to check and why, and which lines look like missed records."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.network import Network, chance, read_networks
from suchlike.records.doubts.drift import Likeness, likeness
from suchlike.records.doubts.evidence import Evidence, gather
from suchlike.records.doubts.legibility import HARD_TO_READ, UNKNOWN, hard_to_read, with_unknown
from suchlike.records.doubts.record_signs import LEFT_OUT, NO_RECORD
from suchlike.records.doubts.taken import Taken
from suchlike.records.doubts.unclaimed import line_features, line_odds
from suchlike.records.doubts.value_signs import UNLIKE, words_among_numbers

DOUBTS_FILE = Path(__file__).with_name("doubts.npz")
# Log odds, both from the tables that `python -m training.doubts` prints for documents left out of the fit.
DOUBTED = 0.6  # of a record; lower catches more wrong records, and doubts more right ones
UNCLAIMED = 0.5  # of a free line
_RELATIVE = 0.4  # of the passage's mean log odds is taken off: where all records look odd, few are wrong for that
_ALSO = 1.0  # log odds below a record's worst field, within which others are named too
_MOST_REASONS = 3


@dataclass(frozen=True)
class Review:
    doubts: list[tuple[str, ...]]  # of each match
    free: Ints  # the lines of which no match took a word
    unclaimed: Ints  # those of them that look like records
    likeness: Likeness

    def take(self, kept: Flags) -> Self:
        return replace(self, doubts=[self.doubts[index] for index in np.flatnonzero(kept).tolist()])


@cache
def _networks() -> dict[str, Network]:
    return read_networks(DOUBTS_FILE)


def record_odds(odds: Floats, weights: Floats | None = None) -> Floats:
    """That any field of each record is wrong, from a row of log odds for each field. `weights` undo a sampling."""
    total: Floats = np.logaddexp.reduce(odds, axis=0)
    return total - _RELATIVE * float(np.average(total, weights=weights))


def review(taken: Taken) -> Review:
    if not len(taken.matches.anchors):
        return Review([], np.flatnonzero(taken.free_lines), np.zeros(0, np.intp), likeness(taken))
    free, features = line_features(taken)
    unclaimed = free[line_odds(features, _networks()["unclaimed"]) > UNCLAIMED]
    return Review(_doubts(taken, _networks()["wrong"]), free, unclaimed, likeness(taken))


def wrong_odds(taken: Taken) -> Floats:
    """That each match is wrong in some field."""
    if not (found := len(taken.matches.anchors)):
        return np.zeros(0)
    odds: Floats = np.logaddexp.reduce(_networks()["wrong"](gather(taken).features).reshape(-1, found), axis=0)
    return odds


def expected_f1(taken: Taken, wrong: Floats) -> float:
    """A guess at the matches' exact-row F1, from the odds that each is wrong and that free lines are records."""
    if not (found := len(wrong)):
        return 0.0
    right = float(chance(-wrong).sum())
    missed = float(chance(line_odds(line_features(taken)[1], _networks()["unclaimed"])).sum())
    # Half of the wrong matches are taken to stand for a record, and half to be none.
    return 2 * right / (found + right + (found - right) / 2 + missed)


def _doubts(taken: Taken, network: Network) -> list[tuple[str, ...]]:
    evidence, names = gather(taken), taken.matches.names
    odds = network(evidence.features).reshape(len(names), -1)
    doubts: list[tuple[str, ...]] = [()] * odds.shape[1]
    named = (record_odds(odds) > DOUBTED) & (odds > odds.max(axis=0) - _ALSO)
    rows = np.flatnonzero(named)
    rows = rows[np.argsort(-odds.ravel()[rows], kind="stable")]
    for row, strongest in zip(rows.tolist(), _strongest(evidence, rows, network).tolist(), strict=True):
        field, record = divmod(row, len(doubts))
        reason = evidence.reasons[strongest]
        doubt = reason if reason in (NO_RECORD, LEFT_OUT) else f"{names[field]}: {reason}"
        if doubt not in doubts[record] and len(doubts[record]) < _MOST_REASONS:
            doubts[record] += (doubt,)
    # Such a value is mostly read rightly, so the network passes it; but whoever adds up the column must know.
    for record, field in np.argwhere(words_among_numbers(taken)).tolist():
        doubts[record] = doubts[record] or (f"{names[field]}: {UNLIKE}",)
    for reason, flags in ((HARD_TO_READ, hard_to_read(taken)), (UNKNOWN, with_unknown(taken))):
        for record, field in np.argwhere(flags).tolist():
            doubts[record] += (f"{names[field]}: {reason}",)
    return doubts


def _strongest(evidence: Evidence, rows: Ints, network: Network) -> Ints:
    """For some rows, the reason without whose signs the odds would fall furthest."""
    features, (weights, bias), rest = evidence.features[rows], network.layers[0], Network(network.layers[1:])
    whole = features @ weights + bias
    groups = (evidence.reason_of == reason for reason in range(len(evidence.reasons)))
    without = [rest(np.maximum(whole - features[:, group] @ weights[group], 0)) for group in groups]
    strongest: Ints = np.argmin(without, axis=0)
    return strongest
