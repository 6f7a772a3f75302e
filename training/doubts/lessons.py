"""What one attempt's records teach: which of their values are wrong, and which free lines were records."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern
from suchlike.layout.cuts import cut
from suchlike.layout.spelling import squeeze
from suchlike.layout.words import Words
from suchlike.records.doubts.evidence import gather
from suchlike.records.doubts.taken import Taken
from suchlike.records.doubts.unclaimed import line_features
from suchlike.records.passages import take_passages
from suchlike.records.values import Speller
from training.doubts.attempts import Attempt
from training.truth import Truth

_KEPT = 150  # right records of a passage, and as many wrong ones: more of one document teach nothing new
_SAME_PLACE = 1.0  # points


class Marked(NamedTuple):
    """A sample of a passage's records, and its free lines, with the right answers."""

    features: Floats  # by field, record and feature
    wrong: Flags  # by field and record
    stands_for: Floats  # how many records each is in the sample for
    line_features: Floats
    line_pages: Ints
    missed: Flags


def mark(attempt: Attempt, rng: np.random.Generator) -> Iterator[Marked]:
    frame, template = attempt.wrapper.frame, attempt.wrapper.template
    for truth in attempt.case.truths:
        for _, taken in take_passages([page for page in truth.pages if page.texts], frame, template):
            if len(taken.matches.anchors):
                yield marked(taken, truth, attempt.wrapper.fields, rng)


def marked(taken: Taken, truth: Truth, fields: list[str], rng: np.random.Generator) -> Marked:
    wrong = _wrong(taken, truth, fields)
    bad = wrong.any(axis=0)
    sample = np.concatenate([rng.permutation(np.flatnonzero(each))[:_KEPT] for each in (bad, ~bad)])
    stands_for = np.maximum(np.where(bad, bad.sum(), (~bad).sum()) / _KEPT, 1)
    features = gather(taken).features.reshape(*wrong.shape, -1)[:, sample].astype(np.float16)
    lines, of_lines = line_features(taken)
    pages = taken.graph.words.page[taken.graph.lines.first[lines]]
    missed = np.isin(lines, _record_lines(taken, truth))
    return Marked(features, wrong[:, sample], stands_for[sample], of_lines.astype(np.float16), pages, missed)


def _wrong(taken: Taken, truth: Truth, fields: list[str]) -> Flags:
    """Where each record differs from the nearest right one. If most of it does, the fault is put on its anchor."""
    matches, speller, texts = taken.matches, Speller(taken.graph), {"": 0}
    right = np.array([intern((squeeze(row[name]) for name in fields), texts) for row in truth.rows])
    wrong = np.zeros((len(matches.names), len(matches.anchors)), bool)
    columns = [fields.index(name) for name in matches.names]
    for index in range(len(matches.anchors)):
        stretches = matches.stretches(index)
        own = intern((squeeze(speller.text(stretches.get(name, []))) for name in fields), texts)
        differs = right != own
        nearest = differs[(differs.sum(axis=1) + differs[:, columns[taken.anchor]] / 2).argmin()]
        wrong[:, index] = nearest[columns]
        if nearest.any() and (not nearest[columns].any() or nearest.sum() > max(len(fields) / 2, 1)):
            wrong[:, index] = np.arange(len(columns)) == taken.anchor
    return wrong


def _record_lines(taken: Taken, truth: Truth) -> Ints:
    """The lines on which the right records' anchors start."""
    words, graph, name = cut(Words.of(truth.pages), truth.cuts), taken.graph, taken.nodes[taken.anchor].name
    starts = [record[name][0] for record in truth.records if record and name in record]

    def places(each: Words) -> Ints:
        numbers = np.array([page.number for page in each.pages])[each.page]
        x, y = np.rint(np.array([each.boxes[:, 0], each.baselines]) / _SAME_PLACE).astype(np.int64)
        keys: Ints = (numbers * 10**5 + y) * 10**5 + x
        return keys

    return graph.lines.of[np.isin(places(graph.words), places(words)[starts])]
