"""The example's own counter-examples."""

from dataclasses import replace

import numpy as np

from suchlike.records.costs import Networks
from suchlike.records.edits.glance import FLOOR
from suchlike.records.edits.starts import Scene
from suchlike.records.sketch import START
from suchlike.records.template import Drafter, Node


def with_rivals(scene: Scene, drafter: Drafter, nodes: list[Node], networks: Networks) -> list[Node]:
    """Nothing between a field and the example's last line starts that field again: else it would be the one typed."""
    traits, graph = scene.traits, scene.graph
    stop = graph.lines.last[graph.lines.of[max(max(span) for span in drafter.reading.values())]] + 1
    rivalled = []
    for node in nodes:
        start = drafter.reading[node.name][0]
        words = np.arange(graph.lines.first[graph.lines.of[start]], stop)
        repeats = (traits["phrase_text"][words] == traits["phrase_text"][start]) & (
            traits["y"][words] != traits["y"][start]
        )
        odds = scene.glance.odds(node.start, networks)[words]
        known = (words != start) & ~repeats & (odds > FLOOR - 2) & (not node.slides)
        words, odds = words[known], odds[known] + 10 * START.match(traits, words[known], node.start).mean(axis=1)
        rivalled.append(replace(node, rival=drafter.sketch(START, int(words[odds.argmax()])) if len(words) else {}))
    return rivalled
