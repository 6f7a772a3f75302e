"""The documented commands that fit the costs and score them."""

import subprocess
import sys

import pytest

from suchlike.network import read_networks
from suchlike.records import costs


def run(module, *arguments):
    command = [sys.executable, "-m", f"training.{module}", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="fitting forks its workers")
def test_a_small_fit_gives_networks_of_the_shipped_shapes_that_find_records(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    cases, cache, fitted = tmp_path / "cases", tmp_path / "cache", tmp_path / "costs.npz"
    run("reports", cases, "--count", 30)
    run("fit", f"{cases}:2", "--cache", cache, "-o", fitted)

    def shapes(path):
        return {name: [matrix.shape for matrix, _ in each.layers] for name, each in read_networks(path).items()}

    assert shapes(fitted) == shapes(costs.COSTS_FILE)
    summary = run("evaluate", cases, "--cache", cache, "--costs", fitted).splitlines()[-1]
    assert float(summary.split()[1].rstrip(",")) > 0.5
