"""The choices that make a template."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Dice:
    """Answers depend on the seed and the question alone, so a sibling that asks in another order gets the same.

    `trait` and `pick` note their answers in `traits`; the other methods are for details not worth listing.
    """

    seed: str
    traits: set[str] = field(default_factory=set)

    def at(self, scope: object) -> "Dice":
        return Dice(f"{self.seed}/{scope}", self.traits)

    def stream(self, key: str) -> Random:
        return Random(f"{self.seed}:{key}")

    def between(self, key: str, low: float = 0, high: float = 1) -> float:
        digest = blake2b(f"{self.seed}:{key}".encode(), digest_size=4).digest()
        return low + (high - low) * int.from_bytes(digest) / 2**32

    def whole(self, key: str, low: int, high: int) -> int:
        return int(self.between(key, low, high + 1))

    def one(self, key: str, options: Sequence[T]) -> T:
        return options[self.whole(key, 0, len(options) - 1)]

    def chance(self, key: str, odds: float) -> bool:
        return self.between(key) < odds

    def trait(self, key: str, odds: float) -> bool:
        if drawn := self.chance(key, odds):
            self.traits.add(key)
        return drawn

    def pick(self, key: str, /, **weights: int) -> str:
        drawn = self.one(key, [option for option, weight in weights.items() for _ in range(weight)])
        if drawn != "none":
            self.traits.add(f"{key}={drawn}")
        return drawn
