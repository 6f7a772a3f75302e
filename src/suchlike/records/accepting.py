"""The record that a wrapper would find at a place where it finds none, if it were told that one starts there."""

from dataclasses import replace

import numpy as np

from suchlike.layout.traits import Traits
from suchlike.records import costs
from suchlike.records.correcting import Fault, correction_of
from suchlike.records.edits.starts import Scene, find_starts
from suchlike.records.match import match
from suchlike.records.passages import Passage
from suchlike.records.proposing.marking import Marked
from suchlike.records.template import Template


def record_at(passages: list[Passage], template: Template, marked: Marked) -> dict[str, str]:
    """The filled fields of the likeliest record to start in the marked text. There are none if none can start."""
    number = min(marked)
    passage = next(each for each in passages if number in each.pages)
    scene, networks = Scene(Traits(passage.graph)), costs.load()
    [anchor] = (each for each in find_starts(scene, template.nodes, networks) if each.node.name == template.anchor)
    word = max(_words(passage, marked), key=anchor.odds_at)
    fault = Fault(template.anchor, "start", word, word, True)
    told = [*anchor.node.corrections, correction_of(scene.traits, fault, anchor.odds_at(word))]
    nodes = [replace(node, corrections=told) if node.name == template.anchor else node for node in template.nodes]
    matches = match(find_starts(scene, nodes, networks), replace(template, nodes=nodes), networks)
    found = np.flatnonzero(matches.anchors == word).tolist()
    return {name: passage.speller.text(each) for at in found for name, each in matches.stretches(at).items()}


def _words(passage: Passage, marked: Marked) -> list[int]:
    """Those of the passage's graph that are marked."""
    words = passage.graph.words
    flags = np.concatenate([marked.get(page.number, np.zeros(len(page.texts), bool)) for page in words.pages])
    return list(np.flatnonzero(flags[words.drawn]).tolist())
