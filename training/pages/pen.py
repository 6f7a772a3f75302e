"""The random choices and the wording of one page."""

import re
from functools import cache
from html import unescape
from itertools import count
from pathlib import Path
from pydoc_data.topics import topics

from training.pages.ink import Tag
from training.pages.typeset import marked
from training.tables.made.vocabulary import Vocabulary, vocabulary
from training.tables.made.writer import Writer

_ELEMENT = re.compile(r"</?[a-z]+( [^<>]*=[^<>]*)?>")


@cache
def _vocabulary() -> Vocabulary:
    english = vocabulary("en")
    lines = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").splitlines()[1:]
    own = {name: options.split("|") for name, options in (line.split(" :: ") for line in lines)}
    return Vocabulary(english.words | own, english.sheets, english.lists)


@cache
def _sentences() -> list[str]:
    text = " ".join(" ".join(topics.values()).replace('"', "").replace("*", "").replace("--", "=").split())
    return sorted(set(re.findall(r"(?<=\. )[A-Z][a-z]* [A-Za-z0-9 ,;()’-]{20,220}\.(?= [A-Z])", text)))


def printable(html: str) -> str:
    if "<" in html or "&" in html:
        html = unescape(_ELEMENT.sub("", html.replace("<br>", "\n")))
    text = html if html.isascii() else html.encode("cp1252", "ignore").decode("cp1252")
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n")) or "-"


class Pen(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, {"en": 1})
        self.vocabulary = _vocabulary()
        self.ids = count()

    def tag(self, role: str) -> Tag:
        return Tag(role, next(self.ids))

    def pick(self, **weights: float) -> str:
        return self.weighted(weights)

    def spread(self, low: float, high: float) -> float:
        """Evenly on a logarithmic scale."""
        return float(low * (high / low) ** self.random())

    def say(self, kind: str) -> str:
        return printable(self.text(kind))

    def values(self, kind: str, count: int) -> list[str]:
        return [printable(value) for value in self.column(kind, count)]

    def series(self, count: int) -> list[str]:
        """Up to `count` steps of an axis, and at least two if as many are asked for."""
        if self.chance(0.5):
            return self.say("series").split("/")[:count]
        start, step = self.randint(1960, 2015), self.one(1, 1, 1, 1, -1, 2, 5)
        form = self.one("{0}", "{0}", "{0}", "{0}", "FY {0}", "{0}–{1:02}", "{0}/{1:02}")
        return [form.format(year, (year + 1) % 100) for year in range(start, start + count * step, step)]

    def sentence(self) -> str:
        if self.chance(0.55):
            return self.choice(_sentences())
        return self.say(self.one("claim", "claim", "claim", "claim", "rule", "sentence"))

    def clause(self, low: int, high: int) -> str:
        return " ".join(self.sentence().split()[: self.randint(low, high)]).rstrip(".,;")

    def prose(self, sentences: int, emphasis: float = 0) -> str:
        drawn = [self.sentence() for _ in range(sentences)]
        return " ".join(self._emphasised(text) if self.chance(emphasis) else text for text in drawn)

    def _emphasised(self, sentence: str) -> str:
        if self.chance(0.35):
            return sentence + marked("^", str(self.randint(1, 40)))
        words = sentence.split()
        start = self.randrange(len(words))
        end = start + self.length(1, 7)
        return " ".join([*words[:start], marked(self.choice("biiiulm"), " ".join(words[start:end])), *words[end:]])

    def bullet(self) -> str:
        return self.one("•", "•", "•", "–", "-", "o", "·", marked("z", self.choice("■●❖➢◆✓❑")))

    def markers(self, count: int) -> list[str]:
        if self.chance(0.55):
            return [self.bullet()] * count
        form = self.one("{}.", "{}.", "({})", "{})", "{}", f"{self.randint(1, 9)}.{{}}")
        start = self.one(1, 1, 1, self.randint(2, 90))
        numbers = [str(start + index) for index in range(count)]
        roman = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
        steps = self.one(numbers, numbers, numbers, list("abcdefghijkl"), list("ABCDEFGHIJ"), roman)
        return [form.format(steps[index % len(steps)]) for index in range(count)]
