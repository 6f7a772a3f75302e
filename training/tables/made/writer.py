"""The random choices and the text of one table."""

import re
from collections.abc import Callable, Mapping
from random import Random
from typing import TypeVar

from training.tables.made.vocabulary import Topic, faked, vocabulary

T = TypeVar("T")
SLOT = re.compile(r"\{([^{}]+)\}")
RANGE = re.compile(r"(\d+)-(\d+)")


class Writer(Random):
    def __init__(self, seed: int, languages: Mapping[str, float]) -> None:
        super().__init__(seed)
        self.language = self.weighted(languages)
        self.vocabulary = vocabulary(self.language)
        self.japanese = self.language == "ja"

    def chance(self, odds: float) -> bool:
        return self.random() < odds

    def one(self, *options: T) -> T:
        return self.choice(options)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def length(self, low: int, high: int) -> int:
        """Mostly short, with a long tail."""
        return low + int((high - low + 1) * self.random() ** 2.2)

    def options(self, kind: str) -> list[str]:
        return self.vocabulary.words.get(kind) or kind.split(";")

    def text(self, kind: str) -> str:
        return self.fill(self.choice(self.options(kind)))

    def fill(self, pattern: str) -> str:
        return SLOT.sub(lambda slot: self._slot(slot[1]), pattern)

    def _slot(self, name: str) -> str:
        if name.startswith("@"):
            return self.choice(faked(self.language, name[1:]))
        if name.startswith("^"):
            text = self._slot(name[1:])
            return text[:1].upper() + text[1:]
        if bounds := RANGE.fullmatch(name):
            return str(self.randint(int(bounds[1]), int(bounds[2]))).zfill(len(bounds[1]))
        return self.fill(self.choice(self.vocabulary.words[name]))

    def column(self, kind: str, count: int) -> list[str]:
        """Values of one kind, which like a real column's mostly share a format."""
        if kind == "rank":
            suffix = self.one("", "", "", "位" if self.japanese else ".")
            return [f"{number + 1}{suffix}" for number in range(count)]
        options = self.options(kind)
        if re.search(r"\{\d", pattern := self.choice(options)) and self.chance(0.85):
            return [self.fill(pattern) for _ in range(count)]
        drawn = self.sample(options, count) if count <= len(options) > 8 else self.choices(options, k=count)
        return [self.fill(pattern) for pattern in drawn]

    def attributes(self, topic: Topic, count: int, *, named: bool) -> list[tuple[str, str]]:
        """Up to `count` labels with their kinds of value; the entity's name comes first if `named`."""
        first, *lines = topic.lines
        # Labels on one line are often synonyms, so every line gets a turn before any gets a second.
        drawn = [
            (turn + self.random(), position, label, line.kind)
            for position, line in enumerate(lines)
            for turn, label in enumerate(self.sample(line.labels, (len(line.labels) + 2) // 3))
        ]
        chosen = sorted(drawn)[: count - named]
        if self.chance(0.65):
            chosen.sort(key=lambda item: item[1])
        name = [(self.choice(first.labels), first.kind)] if named else []
        return name + [(label, kind) for _, _, label, kind in chosen]

    def link(self, html: str) -> str:
        return f'<a href="{self.text("href")}">{html}</a>'

    def linker(self, odds: float) -> Callable[[str], str]:
        return self.link if self.chance(odds) else str

    def image(self, width: int, height: int) -> str:
        size = f' width="{width}" height="{height}"' if self.chance(0.7) else ""
        return f'<img src="{self.text("src")}"{size}{self.text("alt")}>'

    def icon(self) -> str:
        side = self.randint(6, 24)
        return self.image(side, side)

    def picture(self) -> str:
        return self.image(self.randint(50, 160), self.randint(45, 110))

    def button(self) -> str:
        text = self.text("button")
        return self.one(
            f'<input type="submit" value="{text}">',
            f'<input type="submit" name="go" value="{text}">',
            f"<button>{text}</button>",
            f'<input type="image" src="go.gif" alt="{text}">',
        )

    def select(self, kind: str) -> str:
        options = "".join(f"<option>{text}</option>" for text in self.column(kind, self.length(2, 12)))
        return f'<select name="{self.text("slug")}">{options}</select>'
