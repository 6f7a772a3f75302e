"""Finding a typed example on the page: which of the ways to read it is the one that the user meant."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from suchlike.arrays import Floats, Ints, median, table
from suchlike.layout.graph import Graph
from suchlike.layout.totals import say_total
from suchlike.layout.traits import damp
from suchlike.records.costs import Networks
from suchlike.records.finding.arrangement import Location, apart, arrange, disorder
from suchlike.records.finding.names import Names
from suchlike.records.finding.occurrences import Finder

_RANKED = 16


def locate(finder: Finder, example: Mapping[str, str], networks: Networks) -> list[Location]:
    """Ways to read the example, the likeliest first. There are none if a value does not occur."""
    locations, features = location_features(finder, example)
    if len(locations) < 2:
        return locations
    costs = np.logaddexp(0, -networks["locate"](features)).reshape(len(locations), -1).sum(axis=1)
    if finder.graph.words.pages[0].from_tree:
        # The network knows print, where a value is seldom a line of its own, and a heading is seldom a link's text too.
        costs += [each.cost for each in locations]
    ranked = (Location(cost, each.found) for cost, each in zip(costs.tolist(), locations, strict=True))
    return sorted(ranked, key=lambda location: location.cost)


def location_features(finder: Finder, example: Mapping[str, str]) -> tuple[list[Location], Floats]:
    """The cheapest arrangements, and a row of features for each field of each."""
    graph, names = finder.graph, Names(finder.graph)
    locations = arrange(names, {name: finder.find(value) for name, value in example.items()})[:_RANKED]
    if len(locations) < 2:
        return locations, np.zeros((0, 0))
    first, last = np.array([(at.words[0], at.words[-1]) for each in locations for at in each.found.values()]).T
    features = table(
        np.array([row for each in locations for row in _relations(names, each)]), _looks(graph, first, last)
    )
    by_field = features.reshape(len(locations), len(example), -1)
    dearer = np.repeat([each.cost - locations[0].cost for each in locations], len(example))
    relative = (by_field - by_field.mean(axis=0)).reshape(features.shape)
    return locations, table(features, relative, np.tanh(dearer / 3), np.tanh(dearer * 5), math.log(len(example)) / 2)


def _relations(names: Names, location: Location) -> Iterator[list[float]]:
    """For each field: its own cost, and how it lies among the others."""
    found = list(location.found.values())
    middle = sorted(each.line for each in found)[len(found) // 2]
    for place, (name, own) in enumerate(location.found.items()):
        others = found[:place] + found[place + 1 :]
        beside = [each.phrase - own.phrase for each in others if each.line == own.line]
        before, after = found[max(place - 1, 0)], found[min(place + 1, len(found) - 1)]
        beside_name, over_name = names.scores(name, own.words[0])
        yield [
            min(own.cost, 6) / 2,
            beside_name * all(each.words[-1] != own.words[0] - 1 for each in others),
            over_name,
            min((apart(own, each) for each in others), default=0) / 3,
            len(beside) / len(found),
            1 in beside,
            -1 in beside,
            own.line < middle,
            own.line > middle,
            math.log1p(abs(own.line - middle)) / 3,
            *(disorder(*pair) for pair in ((before, own), (own, after))),
            *(apart(own, each) / 3 for each in (before, after)),
            *(math.log1p(abs(own.phrase - each.phrase)) / 3 for each in (before, after)),
            *(each is not own and abs(own.x0 - each.x0) < 2 for each in (before, after)),
            sum(each.line < own.line for each in found[place:]) / len(found),
            sum(each.line > own.line for each in found[:place]) / len(found),
            place == 0,
            place == len(found) - 1,
            own.last_line > own.line,
        ]


def _looks(graph: Graph, first: Ints, last: Ints) -> Floats:
    line, phrase = graph.lines.of[first], graph.phrases.of[first]
    head, tail = graph.lines.first[line], graph.lines.last[line]
    colon = np.array([graph.words.spell(word - 1).endswith(":") for word in first.tolist()])
    return table(
        graph.phrases.starts[first],
        graph.phrase_end(last) == last,
        first == head,
        last >= tail,
        np.log1p(phrase - graph.phrases.of[head]) / 2,
        np.log1p(graph.phrases.of[tail] - phrase) / 2,
        np.log(graph.phrases.last[phrase] - graph.phrases.first[phrase] + 1) / 2,
        np.log1p(np.abs(last - first)).clip(0, 4) / 2,
        colon,
        np.tanh(np.log(graph.em[first] / median(graph.em)) * 3),
        np.array([style.bold for style in graph.words.styles])[graph.words.style[first]],
        graph.numeric[first],
        graph.furniture[line],
        say_total(graph)[line],
        graph.block[phrase] == phrase,
        graph.aligned[phrase],
        damp(graph.drop(graph.line_start(line - 1), first)) / 2,
    )
