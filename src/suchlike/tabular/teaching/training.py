"""Tables, with labels or without, into a model."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from suchlike.attributes.words import words_of
from suchlike.errors import ModelError
from suchlike.tabular.model import Model, shipped
from suchlike.tabular.teaching import weak
from suchlike.tabular.teaching.fitting import Batch, Step, batches_of, fit_model
from suchlike.tabular.teaching.refining import refine
from suchlike.tabular.teaching.samples import Given, Sample, read_samples, shuffled, warn
from suchlike.tabular.teaching.weights import weights_of

FEWEST = 5  # tables of each kind, without which nothing can be learned from nothing
ENOUGH = 1000  # tables; with fewer, a fresh model is far behind the shipped one
_FEWEST_SITES = 10  # with fewer, folds of whole sites would leave each other almost no words to weigh


class Trained(NamedTuple):
    model: Model
    samples: list[Sample]  # those that it learned from, with the labels that they were given or got


def silent(_name: str, _done: int, _total: int) -> None:
    """A `Step` that shows nothing."""


def train(
    tables: Given | Iterable[Given],
    *,
    fresh: bool = False,
    start: Model | str | os.PathLike[str] | None = None,
    progress: Step | None = None,
) -> Model:
    """A model that has learned some tables: labelled JSON Lines, plain pages, folders of them, or dictionaries.

    It refines the shipped model, or `start`, unless it is to be `fresh`. `progress` is called with the name of a step,
    the parts done and the parts in all.

    >>> train("labelled.jsonl").save("model.json")
    """
    return teach(read_samples(tables), starting_point(start, fresh=fresh), progress or silent).model


def starting_point(start: Model | str | os.PathLike[str] | None, *, fresh: bool) -> Model | None:
    if fresh and start is not None:
        raise ValueError("a fresh model has no start")
    return None if fresh else Model.load(start) if isinstance(start, str | os.PathLike) else start or shipped()


def teach(samples: Sequence[Sample], start: Model | None, step: Step) -> Trained:
    """Tables without labels get those of a first model where it is confident, which is self-training."""
    if not samples:
        raise ModelError("There are no tables to learn from. Give labelled JSON Lines, or pages that have tables.")
    known, unknown = _by_label(samples)
    if unknown and start is None:  # a trained model reads markup better than the rules do, and they would spoil it
        step("reading markup", 0, 1)
        known, unknown = _by_label([*known, *weak.by_markup(unknown)])
    if unknown:
        first = _fitted(lessons(known, step), start, step) if known or start is None else start
        step("labelling tables", 0, 1)
        known += _by_label(weak.by_model(unknown, first))[0]
    batches = lessons(known, step)
    model = _fitted(batches, start, step)
    step("weighing words", 0, 1)
    weights, threshold = weights_of(batches, cache(words_of))
    taught = _with_text(batches)
    if start is None and len(taught) < ENOUGH:
        warn(f"{len(taught):,} tables are few for a fresh model. Refining the shipped one is likely to do better.")
    return Trained(Model.of(weights, threshold, model.lexicon, model.networks), taught)


def lessons(samples: Sequence[Sample], step: Step) -> list[Batch]:
    """A public table stands for a site of its own if it names none, or if sites are few."""
    few = len({each.site for each in samples}) < _FEWEST_SITES
    parted = [replace(each, site=each.digest) if each.public and (few or not each.site) else each for each in samples]
    if not (batches := batches_of(sorted(shuffled(parted), key=lambda each: each.labels), step)):
        raise ModelError("No table has both text and a label, given or surely guessed. Label some that have text.")
    return batches


def lack_of(samples: Sequence[Sample]) -> str | None:
    """Why nothing can be learned from these tables alone, if that is so."""
    counts = {
        "layout tables": sum(each.kind == "layout" for each in samples),
        "tables with attribute rows": sum(bool(each.attribute_rows) for each in samples),
        "tables with attribute columns": sum(bool(each.attribute_cols) for each in samples),
    }
    lacking = " and ".join(f"{FEWEST} {name} (it has {count})" for name, count in counts.items() if count < FEWEST)
    return f"a fresh model needs {lacking}" if lacking else None


def _fitted(batches: list[Batch], start: Model | None, step: Step) -> Model:
    """Without the paper's weights."""
    if start is None and (lack := lack_of(_with_text(batches))):
        raise ModelError(f"Too few tables: {lack}. Add some, or leave out --fresh to refine the shipped model.")
    return Model.of({}, 0, *(fit_model(batches, step) if start is None else refine(start, batches, step)))


def _by_label(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    return [each for each in samples if each.kind], [each for each in samples if not each.kind]


def _with_text(batches: list[Batch]) -> list[Sample]:
    return [each for batch in batches for each in compress(batch.samples, batch.cells.rows.count)]
