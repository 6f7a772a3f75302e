"""Words of one language, from Faker and words.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from faker import Faker

POOL_SIZE = 500
ENGLISH = "en_US"


@cache
def _lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


@cache
def _pool(locale: str, provider: str) -> list[str]:
    """Faker is too slow to call for each cell, so values come from a fixed sample of it."""
    faker = _faker(locale)
    faker.seed_instance(provider)
    size = POOL_SIZE * (4 if provider == "word" else 1)
    drawn = [" ".join(str(faker.format(provider)).split()) for _ in range(size)]
    if Words(locale).cjk:
        return drawn
    return [text.encode("cp1252", "ignore").decode("cp1252") for text in drawn]


@dataclass(frozen=True)
class Words:
    locale: str

    @property
    def cjk(self) -> bool:
        return self.locale in ("ja_JP", "zh_CN")

    def options(self, key: str) -> list[str]:
        listed = _lists()[self.locale].get(key) or _lists()["shared"].get(key)
        return listed.split("|") if listed else []

    def stock(self, rng: Random, key: str) -> str:
        """A listed wording, or a made-up one where the language lists none."""
        options = self.options(key)
        return rng.choice(options) if options else self.phrase(rng, 1, 2).capitalize()

    def fake(self, rng: Random, provider: str) -> str:
        return rng.choice(_pool(self.locale, provider))

    def phrase(self, rng: Random, fewest: int, most: int) -> str:
        words = rng.choices(_pool(self.locale, "word"), k=rng.randint(fewest, most))
        small = self.options("small")
        for index in range(1, len(words) - 1, 2):
            if rng.random() < 0.45:
                words[index] = rng.choice(small)
        return ("" if self.cjk else " ").join(words)

    def title(self, rng: Random, fewest: int, most: int) -> str:
        small = self.options("small")
        first, *others = self.phrase(rng, fewest, most).split()
        return " ".join([first.capitalize(), *(word if word in small else word.capitalize() for word in others)])

    def sentence(self, rng: Random, most: int = 14) -> str:
        text = self.phrase(rng, 3, most).capitalize()
        if self.cjk:
            return text + "。"
        if rng.random() < 0.3:
            number, name = rng.randint(2, 2030), self.fake(rng, "last_name")
            tail = rng.choice([",", ",", f" {number}", f" ({number})", f" {name}", ":", ";"])
            text += f"{tail} {self.phrase(rng, 1, 5)}"
        return text + "."

    def prose(self, rng: Random, fewest: int, most: int) -> str:
        return ("" if self.cjk else " ").join(self.sentence(rng) for _ in range(rng.randint(fewest, most)))
