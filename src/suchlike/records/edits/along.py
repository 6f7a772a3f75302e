"""The evidence that a value goes on to the next word of its line."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, changes, table
from suchlike.layout.traits import damp
from suchlike.records.edits.front import ENDING, FORM, HEAD, STYLE, TAIL, TEXT, Front
from suchlike.records.sketch import EDGE, measure

_NEXT = ("numeric", "lower", "glued", "starts_phrase", "starts_style", "length", "continued")


def along_features(front: Front, value: Ints, word: Ints) -> Floats:
    traits, graph, node = front.traits, front.graph, front.node
    first, before, em = front.first[value], word - 1, graph.em[word]
    ending, following = ENDING.match(traits, before, node.end), EDGE.match(traits, word, node.after)
    taken = front.words[value] + word - first
    claimed, line_last = front.claims.after(before), graph.lines.last[graph.lines.of[word]]
    opening = changes(value)
    opens, group = np.flatnonzero(opening), opening.cumsum() - 1

    def elsewhere(flags: Flags) -> Floats:
        """Whether an earlier step of the same value has a flag, and whether a later one has."""
        running = flags.cumsum()
        earlier: Ints = running - flags - (running - flags)[opens][group]
        return table(earlier > 0, np.bincount(group, flags)[group] - earlier - flags > 0)

    place, novel = graph.x0[word] / 2, front.novel(word)
    return table(
        ending,
        following,
        traits.of(before, TAIL),
        traits.of(word, HEAD),
        traits.of(word + 1, _NEXT),
        novel,
        front.novel(before),
        elsewhere(novel),
        front.in_brackets(value, before),
        traits["brackets"][word].clip(-1, 1),
        traits["marks"][word] % 2,
        traits["style"][word] == traits["style"][first],
        traits["bold"][word] == traits["bold"][first],
        traits["kind"][word] == traits["kind"][before],
        np.tanh(np.log(em / graph.em[first]) * 5),
        np.tanh((graph.gap[word] - node.widest_gap) * 2),
        np.tanh(damp(graph.gap[word]) - measure(node.after, "gap")),
        np.tanh((graph.x0[word] - measure(node.after, "x0")) / em) * (node.words_to_line_end > 0),
        np.tanh((graph.x0[word] - measure(node.end, "x1")) / em / 3),
        taken == node.words,
        np.tanh(np.log(taken / node.words)),
        word == first + 1,
        (graph.phrases.of[before] - graph.phrases.of[first]).clip(0, 2),
        line_last - before == node.words_to_line_end,
        (claimed <= line_last) & (claimed - before == node.words_to_next),
        claimed <= line_last,
        graph.phrases.of[np.minimum(claimed, line_last)] == graph.phrases.of[word],
        np.log1p(np.minimum(claimed, line_last + 1) - word) / 2,
        front.claims.chances[word],
        front.own[word],
        elsewhere(following[:, TEXT] > 0.5),
        elsewhere((following[:, FORM] > 0.5) & (ending[:, 1] > 0.5)),
        elsewhere((following[:, STYLE] > 0.5) & (traits["starts_style"][word] > 0)),
        elsewhere(graph.phrases.starts[word]),
        np.maximum(front.share(place, value), front.share(place + 0.5, value)),
        front.share(graph.x1[graph.phrase_end(word)] / 2, value),
        front.share(traits["text"][word], value),
        front.share(traits["text"][before], value),
        front.share(traits["form"][word].astype(np.int64) * 64 + word - first, value),
        front.share(traits["final"][before].astype(np.int64) * 16 + graph.kind[word], value),
        front.share(traits["style"][word], value),
        _inked(front, (graph.x1[before] + graph.x0[word]) / 2, word),
        *front.example(),
    )


def _inked(front: Front, x: Floats, words: Ints) -> Floats:
    """The share of the values whose words cover each x: next to none do in the gap between two columns."""
    graph, all_words = front.graph, np.concatenate([front.first, words])
    opened, closed = (np.searchsorted(np.sort(edges[all_words]), x) for edges in (graph.x0, graph.x1))
    return np.asarray(np.sqrt(np.maximum(opened - closed, 0) / len(front.first)))
