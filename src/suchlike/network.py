"""The small fitted networks that make the product's decisions."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from suchlike.arrays import Floats

Layers = list[tuple[Floats, Floats]]


@dataclass(frozen=True)
class Network:
    """Layers of rectified units. The output is the log of the odds that a decision is right."""

    layers: Layers

    def __call__(self, features: Floats) -> Floats:
        *hidden, (weights, bias) = self.layers
        units = features.T  # tables are held a column at a time
        for inner_weights, inner_bias in hidden:
            units = inner_weights.T @ units
            units += inner_bias[:, None]
            np.maximum(units, 0, out=units)
        odds: Floats = weights[:, 0] @ units + bias[0]
        return odds


def chance(odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances


def save_networks(networks: Mapping[str, Network], path: Path) -> None:
    arrays = {
        f"{name}.{depth}": np.vstack(layer).astype(np.float16)
        for name, network in networks.items()
        for depth, layer in enumerate(network.layers)
    }
    np.savez(path, allow_pickle=False, **arrays)


def read_networks(path: Path) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    with np.load(path) as arrays:
        for key in arrays:
            layer = arrays[key].astype(np.float32)
            networks.setdefault(key.partition(".")[0], Network([])).layers.append((layer[:-1], layer[-1]))
    return networks
