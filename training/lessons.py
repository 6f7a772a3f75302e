"""What each network learns from a trial: the features of its decisions, with the right answers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.records.anchor import anchor_features, anchored
from suchlike.records.edits.extents import Judge, trace
from suchlike.records.edits.front import Claims
from suchlike.records.edits.glance import glance_features, shortlist
from suchlike.records.edits.links import Linker
from suchlike.records.edits.starts import Starts, support_of
from suchlike.records.finding.locate import location_features
from suchlike.records.finding.occurrences import Finder
from suchlike.records.flow import column_features
from suchlike.records.labels import keep_labels
from suchlike.records.network import Networks, chance
from suchlike.records.rivals import with_rivals
from suchlike.records.sketch import GLANCE, measure
from suchlike.records.template import stretches_of
from suchlike.records.values import Speller
from training.trials import Trial

_PER_FIELD = 32  # decisions kept, about, from each field of a trial
_REFINED = 0.75  # the share of trials whose nodes have only true labels, as a finished wrapper's do
_TOTALS = 4  # how many times a total counts: one among the records spoils every sum made from them
_TAUGHT = 10.0  # log odds with which the right answer is followed


class Lesson(NamedTuple):
    network: str
    features: Floats
    answers: Floats
    weights: Floats


def _sample(
    trial: Trial, network: str, features: Floats, answers: Flags, interest: Floats, scale: float, counts: Ints | int = 1
) -> Lesson:
    """Keep the more interesting decisions more often, and weigh the kept ones so that the odds stay true."""
    keep = np.minimum(interest * _PER_FIELD / max(float(interest.sum()), 1e-6), 1)
    kept = np.random.default_rng(trial.seed + len(answers)).random(len(answers)) < keep
    weights = trial.weight * (counts / keep.clip(1e-9))[kept] / (scale + 3) ** 0.8
    return Lesson(network, features[kept].astype(np.float16), answers[kept].astype(np.float32), weights)


def _surprise(answers: Flags, odds: Floats) -> Floats:
    surprise: Floats = np.sqrt(np.abs(answers - chance(odds))) + 0.02 + 0.1 * answers
    return surprise


def _rarity(answers: Flags) -> Floats:
    rarity: Floats = np.where(answers, answers.sum() + 3, (~answers).sum() + 3) ** -0.75
    return rarity


def _starts_lesson(trial: Trial, network: str, field: Starts, features: Floats) -> Lesson:
    right, known = trial.labels(field.node.name, field.words)
    totals = (field.scene.traits["says_total"][field.words] > measure(field.node.start, "says_total")) & ~right
    counts = np.where(totals, _TOTALS, 1)
    return _sample(trial, network, features, right, _surprise(right, field.odds) * known * counts, right.sum(), counts)


def glance(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    trial.nodes = trial.drafter.nodes()
    words = np.array(trial.window)
    for node in trial.nodes:
        right = np.isin(words, list(trial.target.spans(node.name)))
        outcomes = trial.target.scene.glance.outcomes(node.start)[words]
        outcomes, counts = np.unique(outcomes * 2 + right, return_counts=True)
        answers = outcomes % 2 == 1
        features = glance_features(outcomes // 2, node.start)
        interest = np.sqrt(counts) * (features[:, : len(GLANCE.pairs)].mean(axis=1) ** 2 + answers + 0.02)
        yield _sample(trial, "glance", features, answers, interest, right.sum(), counts)


def first(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    """The first round sees the example as drafted or as finished, and later steps go on from there."""
    trial.nodes = with_rivals(trial.source.scene, trial.drafter, trial.nodes, networks)
    if np.random.default_rng(trial.seed).random() < _REFINED:
        _keep_labels(trial)
    trial.candidates = []
    for node in trial.nodes:
        odds = trial.target.scene.glance.odds(node.start, networks)[trial.window.start : trial.window.stop]
        words = shortlist(odds)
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


def assembly(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    fields, records = trial.fields(), trial.records
    support = support_of(fields)
    for field in fields:
        field.judge(networks["second"](field.second_features(support)))
    if not records:
        return
    starts = np.array([[record.get(name, (-1,))[0] for name in trial.reading] for record in records])
    fitness = np.array(
        [
            2 * np.isin(each.sure, own).sum() / (len(each.sure) + len(own))
            for each, own in zip(fields, starts.T, strict=True)
        ]
    )
    if trial.target is trial.source:
        features = anchor_features(fields, trial.reading)
        answers = np.exp(20 * (fitness - fitness.max()))
        yield Lesson("anchor", features, answers, np.full(len(fields), trial.weight / len(fields)))
    if fitness.max() > 0.5:
        anchor = int(np.random.default_rng(trial.seed).choice(np.flatnonzero(fitness > fitness.max() - 0.01)))
        yield from _links(trial, fields, anchor, starts)
        yield from _extents(trial, fields, Claims(fields, starts, starts[starts[:, anchor] >= 0, anchor]))


def _links(trial: Trial, fields: list[Starts], anchor: int, starts: Ints) -> Iterator[Lesson]:
    anchors = np.array(sorted(trial.source.spans(fields[anchor].node.name)))
    template = anchored(trial.source.scene.graph, trial.nodes, trial.reading, anchor, anchors)
    for field, node in zip(fields, template.nodes, strict=True):
        field.node = node
    linker, texts = Linker(fields, fields[anchor]), trial.target.scene.graph.words.text
    once = Counter(starts[:, anchor].tolist())
    rows = {start: row for row, start in enumerate(starts[:, anchor].tolist()) if once[start] == 1}
    row = np.array([rows.get(start, -1) for start in fields[anchor].sure.tolist()])
    for field, own in zip(fields, starts.T, strict=True):
        if field is fields[anchor]:
            continue
        links = linker.links(field)
        wanted = own[row[links.record]]
        right = links.word == wanted
        # A heading that is printed again serves as well as the copy that was labelled.
        spans, repeats = trial.target.spans(field.node.name), np.zeros(len(right), bool)
        if len(spans) < 0.9 * (own >= 0).sum() or len(spans) < 0.9 * len(trial.target.records) <= (own >= 0).sum():
            for at in np.flatnonzero(~right & (wanted >= 0) & (texts[links.word] == texts[wanted])):
                span = list(spans[wanted[at]])
                repeats[at] = np.array_equal(texts[links.word[at] : links.word[at] + len(span)], texts[span])
        known = (row[links.record] >= 0) & ~repeats & ((wanted < 0) | (wanted >= trial.window.start))
        plain = links.features[:, 0] == right
        yield _sample(trial, "link", links.features, right, np.where(plain, 0.3, 1) * _rarity(right) * known, len(row))


def _extents(trial: Trial, fields: list[Starts], claims: Claims) -> Iterator[Lesson]:
    for field in fields:
        spans = {start: span for start, span in trial.target.spans(field.node.name).items() if start in trial.window}
        if spans:
            lessons: list[Lesson] = []
            teachers = (_teacher(trial, network, spans, lessons) for network in ("along", "wrap"))
            trace(field, np.array(sorted(spans)), claims, *teachers)
            yield from lessons


def _teacher(trial: Trial, network: str, spans: dict[int, tuple[int, ...]], lessons: list[Lesson]) -> Judge:
    graph = trial.target.scene.graph
    inside = {(start, word) for start, span in spans.items() for word in span}
    onward = {(start, first) for start, span in spans.items() for first, _ in stretches_of(graph, span)[1:]}
    right_steps = inside - onward if network == "along" else onward

    def judge(features: Floats, starts: Ints, words: Ints) -> Floats:
        steps = list(zip(starts.tolist(), words.tolist(), strict=True))
        right = np.array([step in right_steps for step in steps])
        reached = np.array([network == "wrap" or (start, word - 1) in inside for start, word in steps])
        telling = np.where(right & (graph.gap[words] < 0.5), 0.3, 1) if network == "along" else 1
        interest = np.zeros(len(right))
        interest[reached] = _rarity(right[reached])
        lesson = _sample(trial, network, features, right, interest * telling, len(spans))
        lessons.append(lesson)
        return np.where(right, _TAUGHT, -_TAUGHT)

    return judge


def locations(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    scene = trial.source.scene
    speller = Speller(scene.graph)
    example = {name: speller.text(stretches_of(scene.graph, span)) for name, span in trial.reading.items()}
    found, features = location_features(Finder(scene.graph, whole_words=True), example)
    if len(found) > 1:
        spans = {name: trial.source.spans(name) for name in example}
        answers = np.array([float(words[0] in spans[name]) for each in found for name, words in each.reading.items()])
        # Fields that every location places alike decide nothing.
        starts = np.array([[words[0] for words in each.reading.values()] for each in found])
        weights = np.tile(np.where((starts == starts[0]).all(axis=0), 0.1, 1), len(found))
        weights *= np.repeat(1 / np.arange(1, len(found) + 1), len(example))
        yield Lesson("locate", features.astype(np.float16), answers, trial.weight * weights)


def columns(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    graph = trial.source.scene.graph
    in_sheet = np.argsort(graph.sheet.words.drawn)[graph.words.drawn]
    reading = {name: in_sheet[list(span)].tolist() for name, span in trial.reading.items()}
    proposals, features = column_features(graph.sheet, graph.shifts, reading)
    if proposals:
        answers = np.array([float(len(each.columns) == len(graph.columns)) for each in proposals])
        yield Lesson("columns", features, answers, np.full(len(answers), trial.weight))
