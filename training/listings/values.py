"""The fields that a listing may have, and values for them."""

from collections.abc import Callable
from random import Random

_SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wen mar tor lin ost".split()  # noqa: SIM905
ORIGIN = "https://shop.example"


def word(random: Random) -> str:
    return "".join(random.choices(_SYLLABLES, k=random.randint(2, 4)))


def words(random: Random, least: int, most: int) -> str:
    return " ".join(word(random) for _ in range(random.randint(least, most)))


def sentence(random: Random) -> str:
    return words(random, 5, 18).capitalize() + "."


def title(random: Random) -> str:
    return random.choice(["", "", "", "", "The ", "10 "]) + words(random, 1, 6).title()


# A value is a list of parts, which a page sets as paragraphs, lines or elements of their own.
FIELDS: dict[str, Callable[[Random], list[str]]] = {
    "author": lambda random: [words(random, 2, 3).title()],
    "city": lambda random: [words(random, 1, 2).title()],
    "price": lambda random: [f"${random.lognormvariate(4, 1.5):,.2f}"],
    "date": lambda random: [f"{random.randint(1, 28)} {random.choice(['May', 'June', 'July'])} 2021"],
    "code": lambda random: [f"{word(random)[:2].upper()}-{random.randint(1, 9999)}"],
    "votes": lambda random: [str(int(random.lognormvariate(4, 1.5)))],
    "status": lambda random: [random.choice(["In stock", "Sold out", "Ships soon"])],
    "summary": lambda random: [sentence(random) for _ in range(random.choice([1, 1, 2, 3]))],
    "address": lambda random: [f"{random.randint(1, 99)} {word(random).title()} Road", word(random).title()],
    "tags": lambda random: [word(random) for _ in range(random.randint(1, 4))],
}
