"""Whether the example's records share their lines, as the cells of a cross-table or the columns of a comparison do.

A field of such records slides: it may stand anywhere across the page.
"""

from itertools import compress

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, among, distinct, table
from suchlike.layout.graph import Graph
from suchlike.layout.traits import Traits
from suchlike.records.costs import Networks
from suchlike.records.finding.names import Names
from suchlike.records.template import Reading

_WITH_LIKELIEST = 2.5  # log odds within which a doubtful field slides if the likeliest one does
_REACH = 3.0  # how much dearer sliding may be: sliding fields return any example, so they need grounds
_RARER = 1.5  # log odds: a tenth of the generated reports have such records, and far fewer real documents
_AROUND = 60  # words on each side of a value in which a list that is run on shows itself


def slide_choices(traits: Traits, reading: Reading, networks: Networks) -> list[tuple[float, frozenset[str]]]:
    """No field sliding, and the likeliest ones, each with how much dearer it is than the other."""
    fixed = [(0.0, frozenset[str]())]
    if traits.graph.words.pages[0].from_tree:
        return fixed
    odds = networks["slide"](slide_features(traits, reading))
    best = float(odds.max())
    slides = odds > min(best - _WITH_LIKELIEST, 0)
    best -= _RARER
    if best < -_REACH or not _grounded(traits.graph, starts := np.array([at[0] for at in reading.values()]), slides):
        return fixed
    # A field in the same column as a sliding one needs less evidence of its own.
    slides |= _overlap(traits.graph, starts, starts[slides]).any(axis=1) & (odds > best - _WITH_LIKELIEST)
    sliding = frozenset(compress(reading, slides))
    return sorted([(max(best, 0), frozenset[str]()), (max(-best, 0), sliding)], key=lambda choice: choice[0])


def _grounded(graph: Graph, starts: Ints, slides: Flags) -> bool:
    """Whether two of the fields stand one over the other, or run on with no fixed field on their lines.

    Else the example is some columns of an ordinary row, however alike the other columns look.
    """
    own, lines = np.sort(starts[slides]), graph.lines.of[starts]
    if (_overlap(graph, own, own) & (graph.lines.of[own, None] != graph.lines.of[own])).any():
        return True
    runs_on = (np.diff(graph.phrases.of[own]) <= np.diff(graph.lines.of[own])).any()
    return bool(runs_on and not among(lines[~slides], lines[slides]).any())


def _overlap(graph: Graph, ones: Ints, others: Ints) -> Flags:
    """For each pair of words: whether their phrases would touch, within an em, if they were on one line."""
    left, right = graph.x0[ones] - graph.em[ones], graph.x1[graph.phrase_end(ones)] + graph.em[ones]
    overlap: Flags = (left[:, None] < graph.x1[graph.phrase_end(others)]) & (graph.x0[others] < right[:, None])
    return overlap


def slide_features(traits: Traits, reading: Reading) -> Floats:
    """A row for each field: its own evidence, and that of the example as a whole."""
    graph, names = traits.graph, Names(traits.graph)
    typed = np.zeros(len(graph) + 1, bool)
    typed[[word for span in reading.values() for word in span]] = True
    starts, ends = np.array([(span[0], span[-1]) for span in reading.values()]).T
    peers = [_peers(traits, typed, word) for word in starts.tolist()]
    own = table(
        np.array([_in_row(traits, typed, word, each) for word, each in zip(starts.tolist(), peers, strict=True)]),
        np.array([_stacked(traits, starts, peers, at) for at in range(len(starts))]),
        np.array([_run_on(traits, typed, *span) for span in zip(starts.tolist(), ends.tolist(), strict=True)]),
        np.array(
            [(*names.scores(name, span[0]), names.at_line_start(name, span[0])) for name, span in reading.items()]
        ),
        typed[graph.header[starts]],
        among(starts, graph.header[starts]),
        graph.phrase_end(ends) == ends,
        traits.of(starts, ("numeric", "bold", "starts_line", "starts_phrase", "ruled", "like_above", "furniture")),
    )
    whole = [*own.mean(axis=0), *own.max(axis=0), np.log(len(starts)) / 2, len(graph.columns) > 1]
    return table(own, np.array([whole]))


def _heads(traits: Traits, word: int) -> Ints:
    """The first word of each phrase on a word's line."""
    graph, line = traits.graph, traits.graph.lines.of[word]
    first, last = graph.phrases.of[[graph.lines.first[line], graph.lines.last[line]]]
    return graph.phrases.first[first : last + 1]


def _peers(traits: Traits, typed: Flags, word: int) -> Ints:
    """The untyped phrases of a value's line that are printed as it is."""
    graph, heads = traits.graph, _heads(traits, word)
    free = ~np.array([typed[head : end + 1].any() for head, end in zip(heads, graph.phrase_end(heads), strict=True)])
    alike = (traits["style"][heads] == traits["style"][word]) & (graph.numeric[heads] == graph.numeric[word])
    peers: Ints = heads[free & alike & (traits["colon"][graph.phrase_end(heads)] == 0)]
    return peers


def _in_row(traits: Traits, typed: Flags, word: int, peers: Ints) -> list[float]:
    graph, heads = traits.graph, _heads(traits, word)
    row = np.sort(np.append(peers, word))
    edges = graph.x0[row], graph.x1[graph.phrase_end(row)]
    steps = np.diff([*edges, sum(edges) / 2], axis=1)
    return [
        float(np.log1p(len(peers))),
        len(peers) / len(heads),
        float(np.log1p(typed[heads].sum())),
        float(np.tanh((len(heads) - len(row)) / 3)),
        bool((peers < word).any()),
        bool((peers > word).any()),
        *(np.sum(traits[name][peers] == traits[name][word]) / (len(peers) + 0.5) for name in ("form", "phrase_kinds")),
        1 / (1 + np.ptp(steps, axis=1).min() / graph.em[word]) if len(peers) > 1 else 0,
        typed[heads[0]],
        traits["style"][heads[0]] == traits["style"][word],
        graph.numeric[heads[0]] == graph.numeric[word],
        np.sum(traits["form"][graph.below[row]] == traits["form"][row]) / len(row),
    ]


def _stacked(traits: Traits, starts: Ints, peers: list[Ints], at: int) -> list[float]:
    """The other typed values straight over or under one, and whether their peers stand likewise."""
    graph, word = traits.graph, starts[at]
    steps = graph.lines.of[starts] - graph.lines.of[word]
    partners = np.flatnonzero(_overlap(graph, starts[at : at + 1], starts)[0] & (steps != 0))
    paired = [int(_overlap(graph, peers[at], peers[each]).any(axis=1).sum()) for each in partners]
    if not paired:
        return [0.0] * 8
    best = partners[np.argmax(paired)]
    return [
        1,
        len(partners) / len(starts),
        float(np.log1p(max(paired))),
        max(paired) / (len(peers[at]) + 0.5),
        np.count_nonzero(paired) / len(starts),
        steps[best] > 0,
        float(np.log(abs(steps[best]))) / 2,
        traits["style"][starts[best]] == traits["style"][word],
    ]


def _run_on(traits: Traits, typed: Flags, start: int, end: int) -> list[float]:
    """How often the marks round a value's start, and round its end, recur inside the phrases nearby."""
    graph = traits.graph
    near = np.arange(max(start - _AROUND, 1), min(end + _AROUND, len(graph) - 1))
    near = near[~typed[near]]
    features = []
    for word, step in ((start, -1), (end, 1)):
        same = (traits["form"][near] == traits["form"][word]) & (traits["style"][near] == traits["style"][word])
        for name in ("final", "kind"):
            same &= traits[name][near + step] == traits[name][word + step]
        inside = near[same & (graph.phrases.of[near + step] == graph.phrases.of[near])]
        features += [
            float(np.log1p(len(inside))) / 2,
            float(np.log1p(np.sum(graph.lines.of[inside] == graph.lines.of[word]))),
            float(np.log1p(len(inside) - len(distinct(graph.lines.of[inside])))) / 2,
            max(traits["punctuation"][word + step], traits["comma"][word + step], 0),
        ]
    return features
