"""What makes records of starts: the anchor, the links and the values' extents."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.records.anchor import anchor_features, anchored
from suchlike.records.costs import Networks
from suchlike.records.edits.extents import Judge, trace
from suchlike.records.edits.front import Claims
from suchlike.records.edits.links import Linker
from suchlike.records.edits.starts import Starts
from training.lessons.lesson import Lesson, rarity, sample
from training.trials import Trial

_TAUGHT = 10.0  # log odds with which the right answer is followed


def assembly(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    fields, records = trial.judged(networks), trial.records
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
        yield Lesson("anchor", features, answers, np.full(len(fields), 1 / len(fields)))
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
        yield sample(trial, "link", links.features, right, np.where(plain, 0.3, 1) * rarity(right) * known, len(row))


def _extents(trial: Trial, fields: list[Starts], claims: Claims) -> Iterator[Lesson]:
    for field in fields:
        spans = {start: span for start, span in trial.target.spans(field.node.name).items() if start in trial.window}
        if spans:
            lessons: list[Lesson] = []
            teachers = (_teacher(trial, network, field.node.name, len(spans), lessons) for network in ("along", "wrap"))
            trace(field, np.array(sorted(spans)), claims, *teachers)
            yield from lessons


def _teacher(trial: Trial, network: str, name: str, values: int, lessons: list[Lesson]) -> Judge:
    graph = trial.target.scene.graph
    inside, onward = trial.target.steps(name)
    right_steps = inside - onward if network == "along" else onward

    def judge(features: Floats, starts: Ints, words: Ints) -> Floats:
        steps = list(zip(starts.tolist(), words.tolist(), strict=True))
        right = np.array([step in right_steps for step in steps])
        reached = np.array([network == "wrap" or (start, word - 1) in inside for start, word in steps])
        telling = np.where(right & (graph.gap[words] < 0.5), 0.3, 1) if network == "along" else 1
        interest = np.zeros(len(right))
        interest[reached] = rarity(right[reached])
        lesson = sample(trial, network, features, right, interest * telling, values)
        lessons.append(lesson)
        return np.where(right, _TAUGHT, -_TAUGHT)

    return judge
