"""The file of networks whose outputs are the edit costs."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from suchlike.network import Network, read_networks

COSTS_FILE = Path(__file__).with_name("costs.npz")
NO_ODDS = -8.0  # the log odds of a word that is no candidate


Networks = Mapping[str, Network]


@cache
def load() -> Networks:
    return read_networks(COSTS_FILE)
