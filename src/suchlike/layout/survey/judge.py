"""The graph network that judges fragments. In each round, every fragment hears from its neighbours and its line."""

from functools import cache
from pathlib import Path

import numpy as np

from suchlike.arrays import Floats, Ints, changes
from suchlike.network import Layers, read_networks

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
ROLES = ("text", "table", "figure", "heading", "caption", "note", "furniture")
STRIDES = (1, 2, 4, 1, 8, 2, 1)  # how many neighbours away each round listens
# The outputs are log odds. After those of the roles: whether the neighbour on each side is in the same cell or
# paragraph, and in the same table; whether the cell spans columns, and rows; and whether it is a header.
ROLE, SAME_BLOCK, SAME_TABLE, SPANS, HEADER, OUTPUTS = slice(0, 7), slice(7, 11), slice(11, 15), slice(15, 17), 17, 18


def sources(neighbours: Ints, line: Ints) -> dict[int, Ints]:
    """For each stride, the rows of `heard` that each fragment listens to: itself, its four sides and its line."""
    own, sides = np.arange(len(line)), np.arange(4)
    lines = len(line) + np.cumsum(changes(line)) - 1
    found, stride = {}, 1
    while stride <= max(STRIDES):
        found[stride] = np.column_stack([own, neighbours, lines])
        further = neighbours[neighbours, sides]
        neighbours, stride = np.where((neighbours < 0) | (further < 0), neighbours, further), stride * 2
    return found


def heard(states: Floats, line: Ints) -> Floats:
    """The fragments' states, then each line's mean, and last the zeros that stand for no neighbour."""
    starts = np.flatnonzero(changes(line))
    means = np.add.reduceat(states, starts) / np.diff(starts, append=len(line))[:, None].astype(np.float32)
    return np.concatenate([states, means, np.zeros_like(states[:1])])


def judge(layers: Layers, features: Floats, neighbours: Ints, line: Ints, trace: list[Floats] | None = None) -> Floats:
    """`trace` collects each layer's input and output, for training."""

    def through(number: int, inputs: Floats, *, rectified: bool = True) -> Floats:
        outputs: Floats = inputs @ layers[number][0]
        outputs += layers[number][1]
        if rectified:
            np.maximum(outputs, 0, out=outputs)
        if trace is not None:
            trace.extend((inputs, outputs))
        return outputs

    rows = sources(neighbours, line)
    states = through(1, through(0, features), rectified=False)
    for number, stride in enumerate(STRIDES, 1):
        messages = heard(states, line).take(rows[stride], axis=0).reshape(len(line), -1)
        states = states + through(2 * number + 1, through(2 * number, messages), rectified=False)
    return through(-1, through(-2, states), rectified=False)


@cache
def shipped() -> Layers:
    return read_networks(WEIGHTS_FILE)["survey"].layers
