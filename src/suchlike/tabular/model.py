"""A trained model for tables, and its file."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import Literal, Self

import msgspec
import numpy as np

from suchlike.attributes.lexicon import UNKNOWN, Lexicon
from suchlike.errors import ModelError
from suchlike.files import replacing
from suchlike.network import Network
from suchlike.tabular.stages import INPUTS

SHIPPED = Path(__file__).with_name("model.json")
VERSION = 1


class _Header(msgspec.Struct):
    format: Literal["suchlike-model"]
    version: int


class _Layer(msgspec.Struct):
    units: int
    weights: bytes  # little-endian half floats: a row for each input, and then the biases


class _File(_Header):
    segmenter: Literal["tinysegmenter"]
    threshold: float
    words: list[tuple[float, str]]
    terms: str
    term_weights: bytes
    networks: dict[str, list[_Layer]]


@dataclass(frozen=True, repr=False)
class Model:
    """Word weights and a threshold for the paper's methods, and a lexicon and networks for the learned one."""

    grouped_words: list[tuple[float, str]]  # a weight, and the words that have it
    threshold: float
    lexicon: Lexicon
    networks: dict[str, Network]

    @classmethod
    def of(cls, weights: dict[str, float], threshold: float, lexicon: Lexicon, networks: dict[str, Network]) -> Self:
        ranked = groupby(sorted((round(weight, 4), word) for word, weight in weights.items()), lambda pair: pair[0])
        grouped = [(weight, " ".join(word for _, word in group)) for weight, group in ranked]
        return cls(grouped, threshold, lexicon, networks)

    @cached_property
    def weights(self) -> dict[str, float]:
        """The share of each word's uses that were in attributes. Words that were in none are left out."""
        return {word: weight for weight, words in self.grouped_words for word in words.split()}

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            data = Path(path).read_bytes().removeprefix(b"\xef\xbb\xbf")
            if (version := msgspec.json.decode(data, type=_Header).version) > VERSION:
                raise ModelError(f"{path} is a model of version {version}. Upgrade suchlike to use it.")
            file = msgspec.json.decode(data, type=_File)
            terms = file.terms.split(" ") if file.terms else []
            weights = np.frombuffer(file.term_weights, np.uint8).reshape(len(terms), len(UNKNOWN)) / np.float32(255)
            networks = {name: _network(file.networks[name], inputs) for name, inputs in INPUTS.items()}
        except OSError as error:
            raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from None
        except (ValueError, KeyError, msgspec.DecodeError) as error:
            raise ModelError(f"{path} is not a model, or is damaged ({error}). Train it again.") from None
        return cls(file.words, file.threshold, Lexicon(terms, weights), networks)

    def save(self, path: str | os.PathLike[str]) -> None:
        networks = {
            name: [_Layer(len(layer[1]), np.vstack(layer).astype("<f2").tobytes()) for layer in network.layers]
            for name, network in self.networks.items()
        }
        terms, weights = " ".join(self.lexicon.terms), np.rint(self.lexicon.weights * 255).astype(np.uint8).tobytes()
        file = _File(
            "suchlike-model", VERSION, "tinysegmenter", self.threshold, self.grouped_words, terms, weights, networks
        )
        with replacing(Path(path)) as output:
            output.write(msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n")

    def __repr__(self) -> str:
        return f"<Model of {len(self.lexicon.terms):,} terms>"


def _network(stored: list[_Layer], inputs: int) -> Network:
    layers = []
    for layer in stored:
        weights = np.frombuffer(layer.weights, "<f2").reshape(inputs + 1, layer.units).astype(np.float32)
        layers.append((weights[:-1], weights[-1]))
        inputs = weights.shape[1]
    if inputs != 1 or not all(np.isfinite(part).all() for layer in layers for part in layer):
        raise ValueError("a network gives no answer")
    return Network(layers)


@cache
def shipped() -> Model:
    return Model.load(SHIPPED)
