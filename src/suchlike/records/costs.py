"""The file of networks whose outputs are the edit costs."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from suchlike.network import Network

COSTS_FILE = Path(__file__).with_name("costs.npz")
NO_ODDS = -8.0  # the log odds of a word that is no candidate


Networks = Mapping[str, Network]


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
