"""How far a correction carries: the odds that other decisions were wrong in the same way."""

from typing import NamedTuple, get_args

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, table
from suchlike.layout.traits import Traits
from suchlike.records.costs import Networks
from suchlike.records.sketch import START, Comparison
from suchlike.records.template import Correction, Decision

_SAME = 0.995  # likeness of a word to its own sketch, whose measures are rounded
_OVERRULED = 6.0  # log odds
_KINDRED = 2.0  # log odds
_RARE = 0.15  # of a passage's words
_STYLE = Comparison(self="style")


class Decisions(NamedTuple):
    """Questions of one sort about one field, each about a word as seen from an anchor or a value's start."""

    decision: Decision
    origins: Ints
    words: Ints
    odds: Floats


def corrected(traits: Traits, asked: Decisions, corrections: list[Correction], networks: Networks) -> Floats:
    """The odds after each correction in turn. One only ever moves them towards its own answer."""
    odds, certain = asked.odds.copy(), np.zeros(len(asked.odds))
    for correction in corrections:
        if correction.decision == asked.decision and len(odds):
            sign = 1 if correction.answer else -1
            against, features, same = correction_features(traits, asked._replace(odds=odds), correction)
            kindred = _in_its_rare_style(traits, asked.words, correction, against)
            odds[against] = sign * np.maximum(sign * odds[against], networks["correct"](features) + _KINDRED * kindred)
            certain[same] = sign * _OVERRULED
    return np.where(certain * odds < certain**2, certain, odds)


def _in_its_rare_style(traits: Traits, words: Ints, correction: Correction, against: Ints) -> Flags:
    """The decisions against a correction that share its word's style, if that is rare and no other decision has it."""
    styled: Flags = traits["style"] == _STYLE.expect(traits, correction.sketch)[0]
    alike = styled[words[against]]
    return alike & bool(styled.mean() < _RARE and alike.sum() == styled[words].sum())


def correction_features(traits: Traits, asked: Decisions, correction: Correction) -> tuple[Ints, Floats, Ints]:
    """The decisions that go against a correction, their features, and any that are about its very word."""
    graph, sign = traits.graph, 1 if correction.answer else -1
    expected = START.expect(traits, correction.sketch)
    likeness, odds = START.likeness(START.read(traits, asked.words), expected), sign * asked.odds
    lines, words = graph.lines.of[asked.words] - graph.lines.of[asked.origins], asked.words - asked.origins
    known = START.known(correction.sketch)
    same = np.flatnonzero((likeness[:, known].min(axis=1, initial=1) > _SAME) & (lines == correction.lines))
    against, agreeing = np.flatnonzero(odds <= 0), likeness[odds > 0]
    likeness, count = likeness[against], len(against)

    # A trait tells if few of the decisions against share it, and more so if those that agree do.
    among, opposite = (each.sum(axis=0) / (len(each) + 1e-6) for each in (likeness, agreeing))
    rarity = np.log(among + 1 / (count + 2)).clip(None, 0) / np.log(1 / (count + 2)) * known
    shared = likeness.sum(axis=0) > 1.5
    weights = np.column_stack(
        [known, rarity, rarity * shared, rarity * opposite, rarity * (1 - opposite), among * (1 - among), opposite]
    )
    scores = likeness @ (weights / (weights.sum(axis=0) + 0.1))
    ranks = np.argsort(np.argsort(-scores[:, :3].round(3), axis=0, kind="stable"), axis=0)
    own, its = odds[against], sign * correction.odds
    features = table(
        likeness,
        likeness * rarity,
        scores,
        scores - scores.sum(axis=0) / max(count, 1),
        np.log1p(ranks) / 4,
        own.clip(-10) / 4,
        np.tanh((own - its) / 2),
        np.exp(-np.abs(own - its)),
        lines[against] == correction.lines,
        np.sign(lines[against]) == np.sign(correction.lines),
        words[against] == correction.words,
        max(its, -10) / 4,
        np.log1p(count) / 4,
        np.log1p(len(agreeing)) / 4,
        float(np.mean(own >= its - 1)) if count else 0,
        float(opposite @ known / max(known.sum(), 1)),
        *(
            correction.decision == each and correction.answer == answer
            for each in get_args(Decision)
            for answer in (False, True)
        ),
    )
    return against, features, same
