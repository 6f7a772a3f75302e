"""Given one wrong decision, which others are wrong too."""

from collections.abc import Iterator

import numpy as np

from suchlike.arrays import Flags, Ints
from suchlike.records.anchor import anchored
from suchlike.records.correcting import Fault, correction_of
from suchlike.records.costs import Networks
from suchlike.records.edits.corrections import Decisions, correction_features
from suchlike.records.edits.starts import Starts
from suchlike.records.match import match
from training.lessons.lesson import Lesson
from training.trials import Trial

_KEPT = 24  # of the decisions that a correction should turn, and as many again of those that it should leave


def corrections(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    if not trial.records:
        return
    rng, fields = np.random.default_rng(trial.seed), trial.judged(networks)
    wanted = [np.intersect1d(list(trial.target.spans(each.node.name)), trial.window).astype(np.intp) for each in fields]
    for field, starts in zip(fields, wanted, strict=True):
        yield from _of_starts(trial, field, np.setdiff1d(starts, field.sure), rng, networks)
    records = len(trial.records)
    fitness = [
        np.isin(each.sure, own).sum() / (len(each.sure) + records) for each, own in zip(fields, wanted, strict=True)
    ]
    anchor = fields[int(np.argmax(fitness))]
    anchors = np.array(sorted(trial.source.spans(anchor.node.name)))
    match(
        fields, anchored(trial.source.scene.graph, trial.nodes, trial.reading, fields.index(anchor), anchors), networks
    )
    for field in fields:
        for asked in field.decisions[:5]:
            right, known = _answers(trial, field.node.name, anchor.node.name, asked)
            for at in rng.permutation(np.flatnonzero(known & (right != (asked.odds > 0))))[:2]:
                fault = Fault("", asked.decision, int(asked.origins[at]), int(asked.words[at]), bool(right[at]))
                yield _lesson(trial, asked, fault, float(asked.odds[at]), right, known, rng)


def _of_starts(
    trial: Trial, field: Starts, missed: Ints, rng: np.random.Generator, networks: Networks
) -> Iterator[Lesson]:
    right, known = trial.labels(field.node.name, field.sure)
    for answer, words in ((True, missed), (False, field.sure[known & ~right])):
        for word in rng.permutation(words)[:2].tolist():
            fault = Fault("", "start", word, word, answer)
            odds = field.odds_at(word)
            asked = field.widened([correction_of(field.scene.traits, fault, odds).sketch] * answer, networks)
            right, known = trial.labels(field.node.name, asked.words)
            yield _lesson(trial, asked, fault, odds, right, known & np.isin(asked.words, trial.window), rng)


def _answers(trial: Trial, name: str, anchor: str, asked: Decisions) -> tuple[Flags, Flags]:
    """The right answers, and which are known."""
    graph = trial.target.scene.graph
    steps = list(zip(asked.origins.tolist(), asked.words.tolist(), strict=True))
    if asked.decision == "link":
        links = {each[anchor][0]: each.get(name, (-1,))[0] for each in trial.target.records if anchor in each}
        wanted = np.array([links.get(origin, -2) for origin, _ in steps], np.intp)
        repeats = (wanted >= 0) & (graph.words.text[asked.words] == graph.words.text[wanted])
        return asked.words == wanted, (asked.words == wanted) | ((wanted > -2) & ~repeats)
    inside, onward = trial.target.steps(name)
    along = asked.decision == "along"
    right = np.array([step in (inside if along else onward) for step in steps], bool)
    return right, np.array([(start, word - 1 if along else start) in inside for start, word in steps], bool)


def _lesson(
    trial: Trial, asked: Decisions, fault: Fault, odds: float, right: Flags, known: Flags, rng: np.random.Generator
) -> Lesson:
    traits = trial.target.scene.traits
    values = [word for record in trial.target.records[:1] for span in record.values() for word in span]
    against, features, _ = correction_features(traits, asked, correction_of(traits, fault, odds, values))
    turned = right[against] == fault.answer
    fair = known[against] & ((asked.words[against] != fault.word) | (asked.origins[against] != fault.origin))
    # Decisions that resemble the corrected one are the hard ones, and are kept more often.
    interest = (
        np.exp(
            6 * features[:, : features.shape[1] // 3].mean(axis=1) + np.maximum(-np.abs(asked.odds[against]), -10) / 4
        )
        * fair
    )
    totals = np.bincount(turned, interest, 2) + 1e-9
    chances = np.minimum(interest / totals[turned.astype(np.intp)] * _KEPT, 1)
    kept = rng.random(len(chances)) < chances
    weights = 1 / chances[kept] / (len(trial.records) + 20)
    return Lesson("correct", features[kept].astype(np.float16), turned[kept].astype(np.float32), weights)
