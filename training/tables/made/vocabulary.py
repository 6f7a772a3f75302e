"""The word lists under `words/`, whose format is described in `common.txt`, and Faker's."""

from dataclasses import dataclass, field
from functools import cache
from html import escape
from pathlib import Path

from faker import Faker

LOCALES = {
    locale[:2]: locale
    for locale in ("en_US", "ja_JP", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_BE", "pt_BR", "pl_PL", "ru_RU", "zh_CN")
} | {"ko": "ko_KR"}
# Faker is too slow to call for every cell, so each of its kinds is drawn this many times, once.
POOL_SIZE = 600


@dataclass(frozen=True)
class Line:
    kind: str
    labels: list[str]


@dataclass(frozen=True)
class Topic:
    titles: list[str]
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Vocabulary:
    words: dict[str, list[str]]
    sheets: list[Topic]
    lists: list[Topic]

    @property
    def comparable(self) -> list[Topic]:
        return [topic for topic in self.sheets if any(topic is other for other in self.lists)]


@cache
def vocabulary(language: str) -> Vocabulary:
    found = Vocabulary({} if language == "common" else dict(vocabulary("common").words), [], [])
    topic = None
    for line in (Path(__file__).parent / "words" / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("# "):
            continue
        left, right = line.split(" :: ")
        if left in ("[sheet]", "[list]", "[both]"):
            topic = Topic(right.split("|"))
            if left != "[list]":
                found.sheets.append(topic)
            if left != "[sheet]":
                found.lists.append(topic)
        elif topic:
            topic.lines.append(Line(left, right.split("|")))
        else:
            found.words[left] = right.split("|")
    return found


@cache
def faker_for(language: str) -> Faker:
    return Faker(LOCALES[language])


@cache
def faked(language: str, provider: str) -> list[str]:
    faker = faker_for(language)
    faker.seed_instance(provider)
    return [escape(str(faker.format(provider)), quote=False).replace("\n", "<br>") for _ in range(POOL_SIZE)]
