"""Fitting the two networks, and measuring them as means over attempts."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.descent import Plan, averaged, fit
from suchlike.network import Network
from suchlike.records.doubts.review import record_odds
from suchlike.records.doubts.unclaimed import line_odds
from training.doubts.lessons import Marked

PLANS = {"wrong": Plan((32, 12), 2, 0.5, 1.5), "unclaimed": Plan((12,), 6, 0.1, 0.3)}
_MEMBERS = 2  # networks in each average
_DRAWN = 200_000  # decisions, drawn by their weights
_GENERATED = 1.5  # the weight of an attempt on a generated report, against one on a real document
_BYSTANDER = 0.1  # the weight of a right value in a wrong record, against one in a right record

Lesson = tuple[Floats, Flags, Floats]


class Outcome(NamedTuple):
    """All that came of one attempt."""

    case: str
    real: bool
    passages: list[Marked]

    @property
    def bad(self) -> Flags:
        return np.concatenate([each.wrong.any(axis=0) for each in self.passages])

    @property
    def stands_for(self) -> Floats:
        return np.concatenate([each.stands_for for each in self.passages])


def _wrong_lessons(outcome: Outcome) -> Iterator[Lesson]:
    """An attempt's wrong records weigh as much as its right ones, however few they are."""
    totals = np.bincount(outcome.bad, outcome.stands_for, 2) + 0.5
    for each in outcome.passages:
        bad = each.wrong.any(axis=0)
        shares = np.where(each.wrong, 1 / each.wrong.sum(axis=0).clip(1), np.where(bad, _BYSTANDER, 1))
        weights = shares * each.stands_for / totals[bad.astype(np.intp)]
        yield each.features.reshape(weights.size, -1), each.wrong.ravel(), weights.ravel()


def _unclaimed_lessons(outcome: Outcome) -> Iterator[Lesson]:
    for each in outcome.passages:
        weights = 1 / np.sqrt(np.where(each.missed, each.missed.sum(), len(each.missed)))
        yield each.line_features[:, :-1], each.missed, weights


def fit_all(outcomes: Sequence[Outcome]) -> dict[str, Network]:
    networks = {}
    for name, teach in (("wrong", _wrong_lessons), ("unclaimed", _unclaimed_lessons)):
        lessons = [(*lesson, each.real) for each in outcomes for lesson in teach(each)]
        features, answers = (np.concatenate([lesson[part] for lesson in lessons]) for part in (0, 1))
        weights = np.concatenate([weights * (1 if real else _GENERATED) for *_, weights, real in lessons])
        members = []
        for seed in range(_MEMBERS):
            drawn = np.random.default_rng(seed).choice(
                len(weights), min(_DRAWN, len(weights)), p=weights / weights.sum()
            )
            members.append(fit(features[drawn], answers[drawn].astype("f4"), np.ones(len(drawn)), PLANS[name], seed))
        networks[name] = averaged(members)
    return networks


class Judged(NamedTuple):
    outcome: Outcome
    odds: Floats  # of each record
    page_odds: Floats  # of the likeliest free line of each page
    page_missed: Flags


def judge(outcome: Outcome, networks: dict[str, Network]) -> Judged:
    odds, page_odds, missed = [], [], []
    for each in outcome.passages:
        of_fields = np.array([networks["wrong"](field.astype("f4")) for field in each.features])
        odds.append(record_odds(of_fields, each.stands_for))
        of_lines = line_odds(each.line_features.astype("f4"), networks["unclaimed"])
        for page in np.unique(each.line_pages):
            page_odds.append(of_lines[each.line_pages == page].max())
            missed.append(each.missed[each.line_pages == page].any())
    return Judged(outcome, np.concatenate(odds), np.array(page_odds), np.array(missed, bool))


def doubted_shares(judged: Sequence[Judged], threshold: float) -> tuple[float, float]:
    """Wrong records doubted, and right records undoubted."""
    return _shares([(each.odds > threshold, each.outcome.bad, each.outcome.stands_for) for each in judged])


def unclaimed_shares(judged: Sequence[Judged], threshold: float) -> tuple[float, float]:
    """Pages with a missed record that are named, and other pages that are not."""
    return _shares([(each.page_odds > threshold, each.page_missed, np.ones(len(each.page_odds))) for each in judged])


def _shares(results: Sequence[tuple[Flags, Flags, Floats]]) -> tuple[float, float]:
    caught = [np.average(flagged[bad], weights=counts[bad]) for flagged, bad, counts in results if bad.any()]
    spared = [np.average(~flagged[~bad], weights=counts[~bad]) for flagged, bad, counts in results if not bad.all()]
    return fmean(caught or [0]), fmean(spared or [0])
