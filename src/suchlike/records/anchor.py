"""Choosing the anchor: the field whose matches are the records, one for one."""

from dataclasses import replace

import numpy as np

from suchlike.arrays import Floats, Ints, among, changes, median, table
from suchlike.layout.graph import Graph
from suchlike.records.edits.starts import Starts
from suchlike.records.sketch import measure
from suchlike.records.template import Node, Reading, Template


def anchor_features(fields: list[Starts], reading: Reading) -> Floats:
    traits, graph = fields[0].scene.traits, fields[0].scene.graph
    sure = [each.sure for each in fields]
    counts = np.array([len(words) + 0.5 for words in sure])
    varied = np.array([_changes_of_value(each) + 0.5 for each in fields])
    lines = [graph.lines.of[words] - each.node.line for each, words in zip(fields, sure, strict=True)]
    # together[f, g]: the share of f's matches that have one of g where the example has it.
    together = np.array([[among(mine, theirs).sum() for theirs in lines] for mine in lines]) / counts[:, None]
    offsets = np.array([each.node.line for each in fields])
    starts = np.array([reading[each.node.name][0] for each in fields])
    passed = np.array(
        [((words > start) & (words < starts.max())).sum() for words, start in zip(sure, starts, strict=True)]
    )
    chances = [each.chances for each in fields]
    doubt = np.array([np.minimum(each, 1 - each).sum() for each in chances]) / counts
    return table(
        np.log(counts / counts.max()).clip(-3, 0),
        np.tanh(np.log(counts / counts.max()) * 10),
        np.tanh(np.log(counts / median(counts)) * 3),
        np.log(varied / varied.max()).clip(-3, 0),
        np.log(counts / varied.max()).clip(-2, 2),
        np.tanh(np.log(counts / counts[starts.argmax()]) * 3),
        np.tanh(np.log(counts / counts[starts.argmin()]) * 3),
        varied / counts,
        np.log(counts) / 4,
        np.mean(np.abs(counts[:, None] - counts) <= 0.02 * counts, axis=1),
        np.sqrt(doubt),
        np.sqrt(doubt) - np.sqrt(doubt.min()),
        together.mean(axis=1),
        together.mean(axis=0),
        together.min(axis=0),
        np.array([len(set(each.tolist())) for each in lines]) / counts,
        np.array([traits["furniture"][words].sum() for words in sure]) / counts,
        np.array([each.node.place for each in fields]) / len(fields),
        np.mean(offsets[:, None] == offsets, axis=1),
        offsets == offsets.max(),
        offsets == 0,
        np.log1p(offsets.max() - offsets) / 3,
        passed > 0,
        np.array([(each.node.lines > 1, each.node.slides) for each in fields]),
        np.array([[measure(each.node.start, name) for name in ("numeric", "starts_phrase")] for each in fields]),
    )


def _changes_of_value(field: Starts) -> int:
    """How often a match's phrase differs from the one before. A header that repeats on each page counts once."""
    graph, words = field.scene.graph, field.sure
    running = np.cumsum(np.append(0, (graph.words.text.astype(np.int64) + 1) ** 2))
    return int(changes(running[graph.phrase_end(words) + 1] - running[words]).sum())


def anchored(graph: Graph, nodes: list[Node], reading: Reading, anchor: int, anchors: Ints) -> Template:
    lines, own = graph.lines.of[anchors], graph.lines.of[reading[nodes[anchor].name][0]]
    placed = []
    for node in nodes:
        line = graph.lines.of[reading[node.name][0]]
        between = (lines >= min(line, own)) & (lines <= max(line, own)) & (lines != own)
        placed.append(replace(node, records_between=int(between.sum())))
    return Template(placed, nodes[anchor].name)
