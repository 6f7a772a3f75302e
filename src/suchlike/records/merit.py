"""How well each guess explains the document. Returning the example is necessary, but not enough."""

import numpy as np

from suchlike.arrays import Floats, among, changes, table
from suchlike.records.costs import Networks
from suchlike.records.guesses import Guess
from suchlike.records.search import DELETED


def best_first(guesses: list[Guess], networks: Networks) -> list[Guess]:
    if len(guesses) < 2:
        return guesses
    return [guesses[index] for index in np.argsort(-networks["merit"](merit_features(guesses)), kind="stable")]


def merit_features(guesses: list[Guess]) -> Floats:
    """Each guess's measures, and how they stand to those of the likeliest guess and of all."""
    own = np.array([_measures(guess) for guess in guesses])
    relative = (np.tanh(3 * (own - other)) for other in (own[0], own.max(axis=0), own.min(axis=0)))
    return table(own, *relative, np.arange(len(own)) == 0)


def _measures(guess: Guess) -> list[float]:
    graph, matches = guess.fields[0].scene.graph, guess.matches
    records, filled = len(matches.anchors) + 0.1, matches.starts != DELETED
    words = whole = regular = values = unused = unsure = 0.0
    for field, extents in zip(guess.fields, matches.extents, strict=True):
        spans = [(each[0][0], each[-1][1]) for each in extents.stretches.values()]
        first, last = np.array(spans, np.intp).reshape(-1, 2).T
        values += len(first)
        words += sum(stop - start + 1 for each in extents.stretches.values() for start, stop in each)
        whole += np.sum(graph.phrases.starts[first] & (graph.phrase_end(last) == last))
        regular += np.bincount(graph.kind[first], minlength=1).max()
        unused += (~among(field.sure, first)).sum()
        unsure += float(np.minimum(field.chances, 1 - field.chances).sum())
    texts = np.where(filled, graph.words.text[matches.starts], -1)
    # A record that only repeats some values of the one before, as a running header does, is no new record.
    novel = filled & np.column_stack([changes(column) for column in texts.T])
    return [
        *(min(each, 6) / 3 for each in guess.priors),
        len(guess.frame.columns) > 1,
        bool(guess.drafter.sliding),
        bool(guess.missed),
        len(guess.missed) / len(guess.fields),
        float(np.log(records + 1)) / 2,
        float(np.log1p(values)) / 2,
        float(np.log1p(words)) / 2,
        filled.sum() / records / len(guess.fields),
        filled.all(axis=1).sum() / records,
        filled.sum(axis=0).min() / records,
        np.sum(filled.mean(axis=1) <= 0.5) / records,
        float(np.sqrt(matches.costs.sum() / records / len(guess.fields))),
        np.sum(matches.margins.min(axis=1) < 1) / records,
        sum(margin < 1 for each in matches.extents for margin in each.margins.values()) / records,
        novel.any(axis=1).sum() / records,
        whole / (values + 1),
        regular / (values + 1),
        unused / (unused + values + 1),
        float(np.sqrt(unsure / (values + 1))),
    ]
