"""The small fitted networks that make the product's decisions."""

from dataclasses import dataclass

import numpy as np

from suchlike.arrays import Floats


@dataclass(frozen=True)
class Network:
    """Layers of rectified units. The output is the log of the odds that a decision is right."""

    layers: list[tuple[Floats, Floats]]

    def __call__(self, features: Floats) -> Floats:
        *hidden, (weights, bias) = self.layers
        for inner_weights, inner_bias in hidden:
            features = features @ inner_weights
            features += inner_bias
            np.maximum(features, 0, out=features)
        odds: Floats = (features @ weights + bias)[:, 0]
        return odds


def chance(odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances
