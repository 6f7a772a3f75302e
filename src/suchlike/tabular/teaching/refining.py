"""A model, and some further tables, into a model that knows those too."""

import numpy as np

from suchlike.arrays import Floats, intern
from suchlike.attributes.lexicon import Lexicon
from suchlike.descent import Plan, fit
from suchlike.network import Network, chance
from suchlike.tabular.model import Model
from suchlike.tabular.teaching.fitting import FOLDS, Batch, Step, lessons_of, lexicons_of

_RATES = (1e-5, 3e-5, 1e-4, 3e-4, 1e-3)  # the first that mends the mistakes is used: each step up forgets more
_EPOCHS = 8
_TOLERATED = 0.1  # of the mistakes, which may be the labels' own
_SURE = 0.95  # the chance that is asked for a right answer


def refine(start: Model, batches: list[Batch], step: Step) -> tuple[Lexicon, dict[str, Network]]:
    lexicons = [_blended(start.lexicon, each) for each in lexicons_of(batches)]
    for batch in batches:
        batch.cells.weigh(lexicons[batch.fold])
    rng, networks = np.random.default_rng(0), dict[str, Network]()
    for number, (stage, network) in enumerate(start.networks.items()):
        step("refining networks", number, len(start.networks))
        earlier = {name: [each] * FOLDS for name, each in networks.items()}
        features, answers, weights, _ = lessons_of(stage, batches, earlier, rng)
        networks[stage] = _mended(network, features.astype(np.float32), answers, weights)
    return lexicons[-1], networks


def _mended(start: Network, features: Floats, answers: Floats, weights: Floats) -> Network:
    """Where the network is right and sure, it is taught its own answer, so that only its mistakes move it."""

    def mistakes(network: Network) -> float:
        return float(weights @ ((network(features) > 0) != answers))

    if not (before := mistakes(start)):
        return start
    chances = chance(start(features))
    targets = np.where(answers, np.maximum(chances, _SURE), np.minimum(chances, 1 - _SURE))
    for rate in _RATES:
        network = fit(features, targets, weights, Plan((), _EPOCHS, dropout=0, decay=0, rate=rate), start=start)
        if mistakes(network) <= _TOLERATED * before:
            break
    return network


def _blended(old: Lexicon, new: Lexicon) -> Lexicon:
    """A term that both have gets the mean of their weights, by how well each knows it."""
    terms: dict[str, int] = {}
    term = intern([*old.terms, *new.terms], terms)
    *shares, known = np.vstack([old.weights, new.weights]).T.astype(float)
    evidence = (known + 1e-6) / (1.001 - known)
    total = np.bincount(term, evidence)
    means = (np.bincount(term, each * evidence) / total for each in shares)
    return Lexicon(list(terms), np.column_stack([*means, total * 1.001 / (1 + total)]).clip(0, 1).astype(np.float32))
