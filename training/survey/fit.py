"""Fit the network that surveys pages: python -m training.survey.fit"""

import argparse
import sys
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from scipy.sparse import csc_array

from suchlike.arrays import Floats, changes
from suchlike.descent import Adam, random_layers
from suchlike.layout.survey.judge import OUTPUTS, STRIDES, WEIGHTS_FILE, judge, sources
from suchlike.network import Layers, Network, chance, save_networks
from training.survey.lessons import PAGES, Lesson, lesson

WIDTH, INNER = 40, 64
RATE, DECAY = 3e-3, 0.05
DROPOUT = 0.08  # real pages differ from generated ones, so no single feature may be relied on


def fit(lessons: list[Lesson], epochs: int) -> Layers:
    rng = np.random.default_rng(0)
    mean = np.mean([each.features.mean(axis=0, dtype=np.float32) for each in lessons[:200]], axis=0)
    rounds = [(6 * WIDTH, INNER), (INNER, WIDTH)] * len(STRIDES)
    layers = random_layers([(len(mean), 2 * INNER), (2 * INNER, WIDTH), *rounds, (WIDTH, INNER), (INNER, OUTPUTS)], rng)
    for weights, _ in layers[3::2]:
        weights *= 0.2
    longest = max(len(each.line) for each in lessons)
    masks = ((rng.random((2 * longest, len(mean))) >= DROPOUT) / (1 - DROPOUT)).astype(np.float32)
    adam = Adam(layers, epochs * len(lessons), RATE, DECAY)
    for epoch in range(1, epochs + 1):
        loss = 0.0
        for each in map(lessons.__getitem__, rng.permutation(len(lessons))):
            inputs = each.features.astype(np.float32) - mean
            inputs *= masks[rng.integers(longest) :][: len(inputs)]
            trace: list[Floats] = []
            error = chance(judge(layers, inputs, each.neighbours, each.line, trace)) - each.answers
            loss += float((error**2 * each.weights).sum()) / len(lessons)
            gradients = _gradients(layers, trace, error * each.weights / 1000, each)
            size = sum(float(np.vdot(gradient, gradient)) for gradient in gradients) ** 0.5
            adam.step([gradient / max(size, 1) for gradient in gradients])
        print(f"Epoch {epoch} of {epochs}: squared error {loss:.1f}", file=sys.stderr)
    layers[0] = (layers[0][0], layers[0][1] - mean @ layers[0][0])
    return layers


def _gradients(layers: Layers, trace: list[Floats], error: Floats, taught: Lesson) -> list[Floats]:
    gradients: list[Floats] = []

    def back(error: Floats) -> Floats:
        """Through the last pair of layers that is left."""
        for rectified in (False, True):
            outputs, inputs = trace.pop(), trace.pop()
            error = error * (outputs > 0) if rectified else error
            gradients[:0] = [inputs.T @ error, error.sum(axis=0)]
            error = error @ layers[len(trace) // 2][0].T if trace else error
        return error

    count, line = len(taught.line), np.cumsum(changes(taught.line)) - 1
    sizes = np.bincount(line).astype(np.float32)
    height, ones = count + len(sizes) + 1, np.ones(6 * count, np.float32)
    spoken = {
        stride: csc_array((ones, rows.ravel() % height, np.arange(6 * count + 1)), shape=(height, 6 * count))
        for stride, rows in sources(taught.neighbours, taught.line).items()
    }
    error = back(error)
    for stride in reversed(STRIDES):
        heard = np.asarray(spoken[stride] @ back(error).reshape(6 * count, -1))
        error = error + heard[:count] + (heard[count:-1] / sizes[:, None])[line]
    back(error)
    return gradients


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.survey.fit", description="Fit the survey's network.")
    parser.add_argument("--pages", type=int, default=24_000, help="how many to generate")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    with Pool() as pool:
        lessons = pool.map(lesson, range(arguments.pages // PAGES), chunksize=20)
    save_networks({"survey": Network(fit(lessons, arguments.epochs))}, arguments.output)


if __name__ == "__main__":
    main()
