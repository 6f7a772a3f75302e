"""The layout graph as shapes to draw over its pages."""

from typing import NamedTuple

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.graph import Graph
from suchlike.read.page import Page

_STEM = 5.0  # points to the left of a heading, where the edges to its lines run


class Layer(NamedTuple):
    name: str
    page: Ints  # for each shape, an index into the graph's pages
    points: Floats  # by shape, point and axis, in the reading frame
    closed: bool

    def path(self, index: int, page: Page) -> str:
        """The shapes on one page as it is displayed, in SVG's notation."""
        points = self.points[self.page == index]
        turned = page.displayed(np.tile(points.reshape(-1, 2), 2))
        shapes = turned[:, :2].reshape(points.shape).tolist()
        return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in shape) + "z" * self.closed for shape in shapes)


def layers(graph: Graph) -> list[Layer]:
    line, phrase = graph.lines.of, graph.phrases.of
    everything = np.arange(len(graph))
    return [
        _areas(graph, "words", everything, margin=0),
        _areas(graph, "phrases", phrase, margin=0.4),
        _areas(graph, "lines", line, margin=0.8),
        _areas(graph, "blocks", graph.block[phrase], margin=1.2),
        _areas(graph, "columns", graph.region, margin=3),
        _areas(graph, "furniture", np.where(graph.furniture[line], line, -1), margin=2),
        _adjacency(graph),
        _alignment(graph),
        _reading_order(graph),
        _superiority(graph),
    ]


def _bounds(graph: Graph, group: Ints) -> tuple[Ints, Floats]:
    """A word of each group, and the box round the group. Words of group -1 are left out."""
    words = np.argsort(group, kind="stable")[np.count_nonzero(group < 0) :]
    starts, boxes = np.unique(group[words], return_index=True)[1], graph.words.boxes[words]
    corners = [np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)]
    return words[starts], np.hstack(corners)


def _areas(graph: Graph, name: str, group: Ints, margin: float) -> Layer:
    heads, boxes = _bounds(graph, group)
    boxes = boxes + margin * np.array([-1, -1, 1, 1], np.float32)
    return Layer(name, graph.words.page[heads], boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]], closed=True)


def _edges(graph: Graph, name: str, starts: Ints, ends: Ints, *points: tuple[Floats, Floats]) -> Layer:
    """A path through `points` for each pair of words that exists and lies on one page."""
    page = graph.words.page
    drawn = (starts >= 0) & (page[starts] == page[ends])
    return Layer(name, page[ends][drawn], np.array(points).transpose(2, 0, 1)[drawn], closed=False)


def _middles(graph: Graph) -> Floats:
    middles: Floats = graph.words.boxes[:, [1, 3]].mean(axis=1)
    return middles


def _stacked(graph: Graph) -> tuple[Ints, Ints, Floats, Floats]:
    """For each phrase: the start of the one above it, its own start, and the sides of both their boxes."""
    heads, boxes = _bounds(graph, graph.phrases.of)
    above = graph.above[heads]
    above = np.where(graph.region[above] == graph.region[heads], above, -1)
    return above, heads, boxes[graph.phrases.of[above]].T, boxes.T


def _adjacency(graph: Graph) -> Layer:
    above, heads, upper, lower = _stacked(graph)
    x = (np.maximum(upper[0], lower[0]) + np.minimum(upper[2], lower[2])) / 2
    down = _edges(graph, "adjacency", above, heads, (x, upper[3] - 1), (x, lower[1] + 1))
    before, y = np.where(graph.lines.starts[heads], -1, heads - 1), _middles(graph)
    across = _edges(graph, "", before, heads, (graph.words.boxes[before, 2], y[before]), (lower[0], y[heads]))
    return down._replace(page=np.append(down.page, across.page), points=np.vstack([down.points, across.points]))


def _alignment(graph: Graph) -> Layer:
    above, heads, upper, lower = _stacked(graph)
    uppers, lowers = (np.array([box[0], box[2], (box[0] + box[2]) / 2]) for box in (upper, lower))
    x = np.choose(np.abs(uppers - lowers).round().argmin(axis=0), lowers)
    return _edges(graph, "alignment", np.where(graph.aligned, above, -1), heads, (x, upper[1]), (x, lower[3]))


def _reading_order(graph: Graph) -> Layer:
    earlier, later = graph.lines.first[:-1], graph.lines.first[1:]
    x, y = graph.words.boxes[:, 0] - 2, _middles(graph)
    return _edges(graph, "order", earlier, later, (x[earlier], y[earlier]), (x[later], y[later]))


def _superiority(graph: Graph) -> Layer:
    heads, x, y = graph.lines.first, graph.words.boxes[:, 0], _middles(graph)
    over = graph.superior[heads]
    stem = np.minimum(x[over], x[heads]) - _STEM - graph.em[over] / 2
    points = (x[over], y[over]), (stem, y[over]), (stem, y[heads]), (x[heads], y[heads])
    return _edges(graph, "superiority", over, heads, *points)
