"""The small fitted networks whose outputs are the edit costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from suchlike.arrays import Floats

COSTS_FILE = Path(__file__).with_name("costs.npz")
NO_ODDS = -8.0  # the log odds of a word that is no candidate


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


Networks = Mapping[str, Network]


def chance(odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances


def save(networks: Networks, path: Path) -> None:
    arrays = {
        f"{name}.{depth}": np.vstack(layer).astype(np.float16)
        for name, network in networks.items()
        for depth, layer in enumerate(network.layers)
    }
    np.savez(path, allow_pickle=False, **arrays)


@cache
def load() -> Networks:
    return read(COSTS_FILE)


def read(path: Path) -> Networks:
    networks: dict[str, Network] = {}
    with np.load(path) as arrays:
        for key in sorted(arrays):
            layer = arrays[key].astype(np.float32)
            networks.setdefault(key.partition(".")[0], Network([])).layers.append((layer[:-1], layer[-1]))
    return networks
