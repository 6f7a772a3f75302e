"""What the glance and the two rounds learn: which words start a field."""

from collections.abc import Iterator

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.network import chance
from suchlike.records.costs import Networks
from suchlike.records.edits.glance import glance_features, shortlist
from suchlike.records.edits.starts import Starts, support_of
from suchlike.records.labels import keep_labels
from suchlike.records.rivals import with_rivals
from suchlike.records.sketch import GLANCE, measure
from suchlike.records.template import stretches_of
from training.lessons.lesson import Lesson, sample
from training.trials import Trial

_REFINED = 0.75  # the share of trials whose nodes have only true labels, as a finished wrapper's do
_TOTALS = 4  # how many times a total counts: one among the records spoils every sum made from them


def glance(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    trial.nodes = trial.drafter.nodes()
    words = np.array(trial.window)
    for node in trial.nodes:
        right = np.isin(words, list(trial.target.spans(node.name)))
        outcomes = trial.target.scene.glance.outcomes(node.look)[words]
        outcomes, counts = np.unique(outcomes * 2 + right, return_counts=True)
        answers = outcomes % 2 == 1
        features = glance_features(outcomes // 2, node.look)
        interest = np.sqrt(counts) * (features[:, : len(GLANCE.pairs)].mean(axis=1) ** 2 + answers + 0.02)
        yield sample(trial, "glance", features, answers, interest, right.sum(), counts)


def first(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    """The first round sees the example as drafted or as finished, and later steps go on from there."""
    trial.nodes = with_rivals(trial.source.scene, trial.drafter, trial.nodes, networks)
    if np.random.default_rng(trial.seed).random() < _REFINED:
        _keep_labels(trial)
    trial.candidates = []
    for node in trial.nodes:
        odds = trial.target.scene.glance.odds(node.look, networks)[trial.window.start : trial.window.stop]
        words = shortlist(odds, int(np.ptp(trial.target.scene.graph.lines.of[trial.window])) + 1, node)
        trial.candidates.append((words + trial.window.start, odds[words]))
    for field in trial.fields():
        yield _starts_lesson(trial, "first", field, field.first_features())


def _keep_labels(trial: Trial) -> None:
    scene = trial.source.scene
    values = [[stretches_of(scene.graph, span) for span in trial.source.spans(name).values()] for name in trial.reading]
    trial.nodes = keep_labels(scene.traits, trial.nodes, values)


def second(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    fields = trial.fields()
    for field in fields:
        field.judge(networks["first"](field.first_features()))
    trial.candidates = [(field.words, field.odds) for field in fields]
    support = support_of(fields)
    for field in fields:
        yield _starts_lesson(trial, "second", field, field.second_features(support))


def _starts_lesson(trial: Trial, network: str, field: Starts, features: Floats) -> Lesson:
    right, known = trial.labels(field.node.name, field.words)
    totals = (field.scene.traits["says_total"][field.words] > measure(field.node.start, "says_total")) & ~right
    counts = np.where(totals, _TOTALS, 1)
    return sample(trial, network, features, right, _surprise(right, field.odds) * known * counts, right.sum(), counts)


def _surprise(answers: Flags, odds: Floats) -> Floats:
    surprise: Floats = np.sqrt(np.abs(answers - chance(odds))) + 0.02 + 0.1 * answers
    return surprise
