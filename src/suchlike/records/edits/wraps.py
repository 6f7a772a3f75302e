"""The evidence that a value wraps onto a later line."""

import numpy as np

from suchlike.arrays import Floats, Ints, median, numbered, table
from suchlike.layout.graph import Graph
from suchlike.layout.traits import MILESTONES, damp
from suchlike.records.edits.front import ENDING, HEAD, TAIL, Front
from suchlike.records.sketch import EDGE, Comparison, measure

_WRAP_OPTIONS = 5
_COLONS = MILESTONES.index("colons")
_AFTER = Comparison(self="text form style")
_LINE = (
    *("starts_line", "starts_block", "furniture", "says_total", "line_recurs", "numeric_share", "line_gap"),
    *("next_line_gap", "gap_below", "aligned"),
)


def wrap_options(graph: Graph, first: Ints, last: Ints) -> Ints:
    """For each stretch, the different words on later lines at which it may go on, or -1."""
    under = graph.under(first, last)
    options = np.column_stack(
        [
            graph.phrase_start(under),
            under,
            graph.phrase_start(graph.under(first, last, past_furniture=True)),
            graph.drawn_next[last],
            np.where(last == graph.lines.last[graph.lines.of[last]], graph.line_start(graph.lines.of[last] + 1), -1),
        ]
    )
    repeated = np.triu(options[:, :, None] == options[:, None, :], 1).any(axis=1)
    return np.where(repeated | (graph.lines.of[options] <= graph.lines.of[last, None]), -1, options)


def wrap_features(front: Front, value: Ints, last: Ints, word: Ints, kind: Ints) -> Floats:
    traits, graph, node, claims = front.traits, front.graph, front.node, front.claims
    first, em, x0, x1 = front.first[value], graph.em[last], graph.x0, graph.x1
    line, next_line = graph.lines.of[last], graph.lines.of[word]
    tail, head = graph.phrase_end(word), graph.phrase_start(first)
    drop, rules = damp(graph.drop(last, word)), graph.rules_between(word, last)
    right = traits.relations["right"][last]
    neighbour = np.where(graph.lines.of[right] == line, x0[right], np.inf)
    # A line wraps only if the next word would not have fitted on it.
    needed = x1[last] + em / 4 + x1[word] - x0[word]
    reaches = np.sort(front.reaches)
    overflow = np.tanh((needed - reaches[int(0.97 * (len(reaches) - 1) + 0.5)]) / em / 3)
    sameness = [traits[name][word] == traits[name][last] for name in ("style", "size", "bold", "kind")]
    look = (np.rint(drop * 8) * 2 + sameness[0]) * 2 + (rules > 0) + np.rint((x0[word] - x0[first]) / 4) * 1000
    group = numbered(look.astype(np.int64))
    size = np.bincount(group)
    drawn_next = graph.drawn_next[last] == word
    claimed = claims.after(word)
    ahead = graph.lines.of[np.minimum(claimed, len(graph) - 1)] - next_line + 99 * (claimed == len(graph))
    edges = EDGE.read(traits, word)
    return table(
        kind[:, None] == np.arange(_WRAP_OPTIONS),
        *(EDGE.likeness(edges, EDGE.expect(traits, sketch)) for sketch in (node.beneath, node.wrap)),
        _AFTER.match(traits, word, node.after),
        ENDING.match(traits, last, node.end),
        traits.of(last, TAIL),
        traits.of(word, (*HEAD, *_LINE)),
        traits["colon"][tail],
        traits.milestones[tail, _COLONS] > traits.milestones[word, _COLONS],
        front.in_brackets(value, last),
        traits.depth[tail + 1] < traits.depth[word],
        front.novel(word),
        front.novel(tail),
        np.tanh((graph.drop(word, claims.next_anchor(word)) - graph.drop(last, word).clip(-9, 9)) / 2),
        *sameness,
        traits["style"][word] == traits["style"][front.start[value]],
        drop,
        np.tanh((drop - damp(np.array([1.2]))) * 4),
        np.tanh((drop - front.drop[value]) * 6) * (front.line > 0),
        np.tanh((drop - traits["gap_above"][first]) * 6),
        np.tanh((drop - traits["gap_below"][word]) * 6),
        np.tanh((drop - measure(node.beneath, "line_gap")) * 6),
        np.tanh((drop - measure(node.wrap, "line_gap")) * 6) * (node.lines > 1),
        *(np.tanh((x0[word] - x0[other]) / em) for other in (first, head, traits.relations["line_start"][last])),
        1 / (1 + np.abs(x0[word] - x0[first])),
        1 / (1 + np.abs(x1[tail] - x1[last])),
        1 / (1 + np.abs(x0[word] + x1[tail] - x0[first] - x1[last])),
        rules.clip(0, 2),
        traits["rule_above"][front.start[value]],
        drawn_next,
        graph.block[graph.phrases.of[word]] == graph.block[graph.phrases.of[last]],
        graph.region[word] != graph.region[last],
        graph.region[word] > graph.region[last] + len(graph.columns),
        np.log(next_line - line).clip(0, 3),
        last == graph.phrase_end(last),
        last == graph.lines.last[line],
        claims.after(last) <= graph.lines.last[line],
        claims.after(last) < word,
        claims.by_line[next_line].clip(0, 2),
        (claims.records[next_line] - claims.records[line]).clip(0, 2),
        claims.records[next_line] > claims.records[next_line - 1],
        claims.records[line] > claims.records[line - 1],
        claimed <= tail,
        np.log1p(ahead).clip(0, 3),
        ahead + 1 == node.lines_to_next,
        claims.chances[word],
        claims.line_chances[next_line],
        front.own[word],
        np.tanh(np.log(traits["phrases_in_line"][word] / traits["phrases_in_line"][last])),
        np.log(traits["phrases_in_line"][word]),
        overflow,
        np.tanh((needed - reaches[-1]) / em / 3),
        np.tanh((needed - neighbour) / em / 3),
        np.tanh((needed - x1[tail]) / em / 3),
        np.tanh((needed - claims.margin) / em / 3),
        np.tanh((x1[tail] - reaches[-1]) / em / 3),
        np.tanh((x1[tail] - neighbour) / em),
        np.tanh((x1[last] - median(reaches)) / em / 3),
        np.tanh(np.log((front.words[value] + last - first + 1) / node.words)),
        size[group] / len(front.start),
        np.bincount(group, overflow)[group] / size[group],
        np.bincount(group, drawn_next)[group] / size[group],
        np.bincount(group, traits["lower"][word])[group] / size[group],
        front.share(traits["text"][word], value),
        front.share(traits["phrase_text"][word], value),
        front.share(traits["form"][word], value),
        len(front.start) / front.values,
        *front.example(),
    )
