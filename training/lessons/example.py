"""What understands a typed example: its place, its page columns, its sliding fields, and the merit of each guess."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from suchlike.errors import ExampleError
from suchlike.layout.graph import Graph
from suchlike.layout.spelling import squeeze
from suchlike.read.document import Document
from suchlike.records.attempt import find_example
from suchlike.records.costs import Networks
from suchlike.records.finding.locate import location_features
from suchlike.records.finding.occurrences import Finder
from suchlike.records.flow import column_features
from suchlike.records.guesses import Guess, guesses
from suchlike.records.merit import merit_features
from suchlike.records.sliding import slide_features
from suchlike.records.template import stretches_of
from suchlike.records.values import Speller
from training.lessons.lesson import Lesson
from training.trials import Trial

_LONGEST = 100  # pages: finding the example in a longer document takes time and teaches nothing


def locations(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    scene, example = trial.source.scene, trial.example
    found, features = location_features(Finder(scene.graph, whole_words=True), example)
    if len(found) > 1:
        spans = {name: trial.source.spans(name) for name in example}
        answers = np.array([float(words[0] in spans[name]) for each in found for name, words in each.reading.items()])
        # Fields that every location places alike decide nothing.
        starts = np.array([[words[0] for words in each.reading.values()] for each in found])
        weights = np.tile(np.where((starts == starts[0]).all(axis=0), 0.1, 1), len(found))
        weights *= np.repeat(1 / np.arange(1, len(found) + 1), len(example))
        yield Lesson("locate", features.astype(np.float16), answers, weights)


def columns(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    graph = trial.source.scene.graph
    in_sheet = np.argsort(graph.sheet.words.drawn)[graph.words.drawn]
    reading = {name: in_sheet[list(span)].tolist() for name, span in trial.reading.items()}
    proposals, features = column_features(graph.sheet, graph.shifts, reading)
    if proposals:
        answers = np.array([float(len(each.columns) == len(graph.columns)) for each in proposals])
        yield Lesson("columns", features, answers, np.ones(len(answers)))


def slides(trial: Trial, _networks: Networks) -> Iterator[Lesson]:
    answers = np.array([float(trial.source.slides(name)) for name in trial.reading])
    features = slide_features(trial.source.scene.traits, trial.reading)
    yield Lesson("slide", features, answers, np.full(len(answers), len(answers) ** -0.5))


def merit(trial: Trial, networks: Networks) -> Iterator[Lesson]:
    """Learn from the typed example as the product does, and score each guess on the pages that it saw."""
    truth, source = trial.case.truths[0], trial.source.scene.graph
    document, example = Document("", truth.pages), trial.example
    pages = document.text_pages
    if len(pages) > _LONGEST:
        return
    try:
        made = list(guesses(pages, example, find_example(document, example, networks), networks))
    except ExampleError:
        return
    if len(made) > 1:
        scores = np.array([_score(guess, trial, source) for guess in made])
        if np.ptp(scores) > 0.02:
            weights = np.full(len(made), np.ptp(scores) ** 0.5 / len(made))
            yield Lesson("merit", merit_features(made), (scores > scores.max() - 0.01) * 1.0, weights)


def _score(guess: Guess, trial: Trial, source: Graph) -> float:
    graph = guess.fields[0].scene.graph
    speller, true_speller, seen = Speller(graph), Speller(source), {page.number for page in graph.words.pages}
    names = list(trial.reading)
    found = Counter(
        tuple(squeeze(speller.text(guess.matches.stretches(index).get(name, []))) for name in names)
        for index in range(len(guess.matches.anchors))
    )
    wanted = Counter(
        tuple(
            squeeze(true_speller.text(stretches_of(source, record[name]))) if name in record else "" for name in names
        )
        for record in trial.source.records
        if source.words.pages[source.words.page[max(span[0] for span in record.values())]].number in seen
    )
    return 2 * (found & wanted).total() / (found.total() + wanted.total() + 1)
