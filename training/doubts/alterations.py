"""A table's pages as another issue might print them: with two columns swapped, one renamed, or one more."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from suchlike.arrays import Flags, Floats
from suchlike.layout.graph import Graph
from suchlike.read.page import Page
from training.cases import Case

_PER_WORD = ("boxes", "baselines", "style", "run", "spaced", "upright")
_NEW_HEADING = "Other"


def alterations(case: Case, rng: np.random.Generator) -> Iterator[tuple[str, list[Page]]]:
    """None unless the records are rows of three cells or more, under headings and without rules between them."""
    labelled = case.labelled[0]
    graph = labelled.scene.graph
    starts = np.sort([span[0] for span in max(labelled.records, key=len).values()])
    starts = starts[graph.lines.of[starts] == graph.lines.of[starts[-1]]]
    heading = int(labelled.scene.traits.relations["table_header"][starts[0]])
    if len(starts) < 3 or heading < 0 or len(graph.columns) > 1 or graph.ruled.any() or graph.shifts.any():
        return
    at = int(rng.integers(len(starts) - 2))
    edges = [_gutter(graph, labelled.records, int(word), heading) for word in starts[at : at + 3]]
    if np.isnan(edges).any() or not (np.diff(edges) > 0).all():
        return
    label = graph.line_labels[graph.lines.of[heading]]
    headings = np.array([each == label for each in graph.line_labels])[graph.lines.of]
    for kind in ("swapped", "renamed", "inserted"):
        yield kind, [_altered(graph, index, headings, edges, kind) for index in range(len(graph.words.pages))]


def _gutter(graph: Graph, records: list[dict[str, tuple[int, ...]]], word: int, heading: int) -> float:
    """The nearest place left of a word at which no value and no heading is printed."""
    values = [each for record in records for span in record.values() for each in span]
    words = np.flatnonzero(np.isin(graph.lines.of, graph.lines.of[[heading, *values]]))
    words = words[
        graph.lines.first[graph.lines.of[words]] != graph.phrase_start(graph.lines.last[graph.lines.of[words]])
    ]
    x0, x1 = graph.x0[graph.phrase_start(words)], graph.x1[graph.phrase_end(words)]
    places = np.arange(graph.x0[word] - 1, 0, -1)
    free = places[~((places[:, None] > x0) & (places[:, None] < x1)).any(axis=1)]
    return float(free[0]) if len(free) else np.nan


def _altered(graph: Graph, index: int, headings: Flags, edges: list[float], kind: str) -> Page:
    words = np.flatnonzero(graph.words.page == index)
    words = words[np.argsort(graph.words.drawn[words])]
    left, middle, right = edges
    x0, x1 = graph.x0[graph.phrases.first], graph.x1[graph.phrases.last]
    crossing = graph.lines.of[graph.phrases.first[((x0[:, None] < edges) & (x1[:, None] > edges)).any(axis=1)]]
    x = np.where(np.isin(graph.lines.of[words], crossing), -1, graph.x0[words])
    first, second = (x >= left) & (x < middle), (x >= middle) & (x < right)
    shifts: Floats = np.zeros(len(words))
    renamed = first & headings[words] & (kind == "renamed")
    if kind == "swapped":
        shifts = first * (right - middle) - second * (middle - left)
    elif kind == "inserted":
        shifts = np.append((x >= left) * (middle - left), np.zeros(first.sum()))
        renamed, words = np.append(renamed, headings[words[first]]), np.append(words, words[first])
    page, altered = graph.words.pages[index], graph.words.take(words)
    altered.boxes[:, ::2] += shifts[:, None]
    order = np.lexsort((altered.boxes[:, 0], graph.lines.of[words])) if kind != "renamed" else np.arange(len(words))
    texts = [_NEW_HEADING if renamed[at] else altered.spell(at) for at in order.tolist()]
    arrays = {name: getattr(altered, name)[order] for name in _PER_WORD}
    return replace(page, width=page.width + middle - left, texts=texts, styles=altered.styles, **arrays)
