"""One network's decisions in one trial, sampled and weighted."""

from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from training.trials import Trial

_PER_FIELD = 32  # decisions kept, about, from each field of a trial


class Lesson(NamedTuple):
    network: str
    features: Floats
    answers: Floats
    weights: Floats


def sample(
    trial: Trial, network: str, features: Floats, answers: Flags, interest: Floats, scale: float, counts: Ints | int = 1
) -> Lesson:
    """Keep the more interesting decisions more often, and weigh the kept ones so that the odds stay true."""
    keep = np.minimum(interest * _PER_FIELD / max(float(interest.sum()), 1e-6), 1)
    kept = np.random.default_rng(trial.seed + len(answers)).random(len(answers)) < keep
    weights = (counts / keep.clip(1e-9))[kept] / (scale + 3) ** 0.8
    return Lesson(network, features[kept].astype(np.float16), answers[kept].astype(np.float32), weights)


def rarity(answers: Flags) -> Floats:
    interest: Floats = np.where(answers, answers.sum() + 3, (~answers).sum() + 3) ** -0.75
    return interest
