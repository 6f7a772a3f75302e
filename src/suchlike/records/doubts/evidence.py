"""All the signs about each field of each record, as one table for the network."""

from typing import NamedTuple

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.records.doubts.record_signs import field_signs, record_signs
from suchlike.records.doubts.taken import Taken
from suchlike.records.doubts.value_signs import UNLIKE, value_signs
from suchlike.records.sketch import measure


class Evidence(NamedTuple):
    features: Floats  # a row for each field of each record, field by field
    reasons: list[str]
    reason_of: Ints  # for each feature an index into the reasons, or -1 if it only sets the scene


def gather(taken: Taken) -> Evidence:
    """Each sign, then how far it stands out in its column, then how common it is there. There must be a record."""
    of_values, of_fields = value_signs(taken), field_signs(taken)
    rows = [sign for signs in of_values.values() for sign in signs]
    padded = np.zeros((len(rows), len(taken.field) + 1), np.float32)
    padded[:, :-1] = rows
    valued = padded.take(taken.value_of.T, axis=1, mode="wrap")
    oddness = np.append(np.max(of_values[UNLIKE], axis=0), 0)[taken.value_of].sum(axis=1)
    of_records = record_signs(taken, oddness / taken.filled.sum(axis=1))

    groups = [*of_values.items(), *of_fields.items(), *of_records.items()]
    reason_of = np.repeat(np.arange(len(groups)), [len(signs) for _, signs in groups])
    count, scene = len(reason_of), _scene(taken)
    features = np.empty((3 * count + len(scene), *valued.shape[1:]), np.float32)
    signs, standing_out, common = features[:count], features[count : 2 * count], features[2 * count : 3 * count]
    signs[: len(valued)] = valued
    others = [sign.T for signs in (*of_fields.values(), *of_records.values()) for sign in signs]
    for row, sign in zip(signs[len(valued) :], others, strict=True):
        row[:] = sign
    means = signs.mean(axis=2, keepdims=True)
    np.divide(signs, signs + (4 * means + np.float32(0.1)), out=standing_out)
    common[:] = np.sqrt(means.clip(0))
    features[3 * count :] = scene[:, :, None]
    reason_of = np.concatenate([np.tile(reason_of, 3), np.full(len(scene), -1)])
    return Evidence(features.reshape(len(features), -1).T, [reason for reason, _ in groups], reason_of)


def _scene(taken: Taken) -> Floats:
    """What sort of field each is."""
    records, anchor = len(taken.matches.anchors), taken.nodes[taken.anchor]
    return np.array(
        [
            (
                node is anchor,
                node.line == anchor.line,
                count / max(filled, 1),
                measure(node.start, "numeric"),
                node.lines > 1,
                np.log(node.words) / 3,
                np.log(len(taken.nodes)) / 2,
                min(np.log(records), 5) / 4,
            )
            for node, count, filled in zip(taken.nodes, taken.counts, taken.filled.sum(axis=0), strict=True)
        ],
        np.float32,
    ).T
