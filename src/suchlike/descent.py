"""Fitting one network by gradient descent: Adam, with weight decay and dropped inputs."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Floats
from suchlike.network import Layers, Network, chance

_MOMENTUM, _SMOOTHING = 0.9, 0.99
_FEWEST_STEPS = 300  # however few the decisions are
_HEAVIEST = 50  # times the mean weight: no single decision may steer a step


class Plan(NamedTuple):
    widths: tuple[int, ...]
    epochs: int
    dropout: float
    decay: float = 0.05
    batch: int = 512
    rate: float = 3e-3


class Adam:
    """Changes the layers in place, at a rate that rises quickly and then falls to nothing at the last step."""

    def __init__(self, layers: Layers, steps: int, rate: float, decay: float) -> None:
        self._parameters = [each for layer in layers for each in layer]
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self._parameters]
        self._done, self._steps, self._rate, self._decay = 0, steps, rate, decay

    def step(self, gradients: list[Floats]) -> None:
        self._done = step = self._done + 1
        rate = self._rate * min(step / 50, 1) * (1 - step / self._steps)
        for parameter, gradient, (velocity, scale) in zip(self._parameters, gradients, self._moments, strict=True):
            velocity += (1 - _MOMENTUM) * (gradient - velocity)
            scale += (1 - _SMOOTHING) * (gradient * gradient - scale)
            parameter *= 1 - rate * self._decay * (parameter.ndim > 1)
            parameter -= rate * velocity / (np.sqrt(scale / (1 - _SMOOTHING**step)) + 1e-7)
            # Units that have died decay towards subnormal numbers, on which arithmetic crawls.
            if step % 64 == 0:
                for array in (parameter, velocity, scale):
                    array[np.abs(array) < 1e-20] = 0


def random_layers(sizes: Iterable[tuple[int, int]], rng: np.random.Generator) -> Layers:
    return [(rng.normal(0, (1.5 / n) ** 0.5, (n, m)).astype(np.float32), np.zeros(m, np.float32)) for n, m in sizes]


def fit(
    features: Floats, answers: Floats, weights: Floats, plan: Plan, seed: int = 0, start: Network | None = None
) -> Network:
    """From random weights, or onward from those of `start`, whose widths then take the place of the plan's."""
    rng = np.random.default_rng(seed)
    weights = np.minimum(weights / weights.mean(), _HEAVIEST).astype(np.float32)
    answers = answers.astype(np.float32)
    mean = features[:: len(features) // 50_000 + 1].mean(axis=0, dtype=np.float32)
    sizes = pairwise((features.shape[1], *plan.widths, 1))
    layers = random_layers(sizes, rng)
    if start:
        layers = [(matrix.astype(np.float32), bias.astype(np.float32)) for matrix, bias in start.layers]
        layers[0] = (layers[0][0], layers[0][1] + mean @ layers[0][0])
    masks = ((rng.random((plan.batch * 16, len(mean))) >= plan.dropout) / (1 - plan.dropout)).astype(np.float32)
    per_epoch = len(answers) // plan.batch + 1
    batches = [
        batch
        for _ in range(max(plan.epochs, _FEWEST_STEPS // per_epoch))
        for batch in np.array_split(rng.permutation(len(answers)), per_epoch)
    ]
    adam = Adam(layers, len(batches), plan.rate, plan.decay)
    for batch in batches:
        inputs = features[batch].astype(np.float32)
        inputs -= mean
        inputs *= masks[rng.integers(len(masks) - plan.batch) :][: len(batch)]
        gradients = _gradients(layers, inputs, answers[batch], weights[batch] / len(batch))
        adam.step(gradients)
    layers[0] = (layers[0][0], layers[0][1] - mean @ layers[0][0])
    return Network(layers)


def averaged(members: list[Network]) -> Network:
    """One wider network whose output is the mean of some that have the same shape."""
    first, *inner, last = zip(*(member.layers for member in members), strict=True)
    layers = [(np.hstack([matrix for matrix, _ in first]), np.concatenate([bias for _, bias in first]))]
    for layer in inner:
        blocks = [[matrix * (row == column) for column in range(len(layer))] for row, (matrix, _) in enumerate(layer)]
        layers.append((np.block(blocks), np.concatenate([bias for _, bias in layer])))
    layers.append((np.vstack([matrix for matrix, _ in last]) / len(last), np.mean([bias for _, bias in last], axis=0)))
    return Network(layers)


def _gradients(layers: Layers, inputs: Floats, answers: Floats, weights: Floats) -> list[Floats]:
    """Of the weighted cross-entropy, for each layer's weights and bias."""
    outputs = [inputs]
    for matrix, bias in layers[:-1]:
        outputs.append(np.maximum(outputs[-1] @ matrix + bias, 0))
    error = (chance(outputs[-1] @ layers[-1][0] + layers[-1][1]) - answers[:, None]) * weights[:, None]
    gradients: list[Floats] = []
    for depth in reversed(range(len(layers))):
        gradients[:0] = [outputs[depth].T @ error, error.sum(axis=0)]
        if depth:
            error = (error @ layers[depth][0].T) * (outputs[depth] > 0)
    return gradients
