"""Kinds of value. The dice fix a field's format; each record's value comes from the data's own random stream."""

import re
import string
from collections.abc import Callable
from datetime import date, timedelta
from random import Random

from training.reports.dice import Dice
from training.reports.words import Words

Maker = Callable[[Random, int], str]
"""Makes the value of the record with the given index."""

NUMBERS = ("count", "amount", "decimal", "percent")
TEXTS = ("person", "people", "company", "street", "address", "job", "category", "term", "title", "list", "country")
PROSE = ("sentence", "paragraph")
FAKED = {"company": "company", "street": "street_address", "city": "city", "address": "address", "job": "job"}
FAKED |= {"country": "country", "postcode": "postcode", "email": "company_email", "url": "url"}


def number_format(kind: str, dice: Dice, house: Dice, words: Words) -> Callable[[int], str]:
    """Prints a whole number of the smallest unit. `house` holds the habits shared by a document's fields."""
    thousands, point = tuple(words.options("separators")[0])
    marks = str.maketrans({",": thousands if house.chance("grouped", 0.8) else "", ".": point})
    places = {
        "count": 0,
        "amount": 0 if words.cjk else house.one("cents", [2, 2, 2, 0]),
        "decimal": dice.one("places", [1, 1, 2, 2, 3, 4]),
        "percent": house.whole("percent places", 0, 2),
    }[kind]
    frames = {"amount": words.options("money"), "percent": ["{}%", "{}%", "{} %", "{}"]}.get(kind, ["{}"])
    frame, negative = house.one(kind, frames), house.one("negative", ["-{}", "-{}", "({})", "({})", "{}-"])

    def show(units: int) -> str:
        text = frame.format(f"{abs(units) / 10**places:,.{places}f}".translate(marks))
        return negative.format(text) if units < 0 else text

    return show


def units_of(text: str) -> int:
    """Undoes `number_format`, for totals."""
    first = re.search(r"\d(?:[\d.,]|\s(?=\d))*", text)
    units = int(re.sub(r"\D", "", first.group())) if first else 0
    return -units if "-" in text or "(" in text else units


def number_maker(kind: str, dice: Dice, show: Callable[[int], str]) -> Maker:
    # A percentage has up to two digits more than it takes to print its smallest unit.
    digits = len(re.sub(r"\D", "", show(1))) + 1
    low, high = {"count": (0.7, 5.5), "amount": (3.3, 8), "decimal": (2, 5), "percent": (digits, digits)}[kind]
    top, spread = dice.between("magnitude", low, high), dice.between("spread", 0.5, 3)
    zeros = dice.between("zero share", 0.1, 0.8) if dice.trait("zeros", 0.18) else 0
    negatives = 0.2 if kind != "count" and dice.trait("negatives", 0.2) else 0

    def make(rng: Random, _: int) -> str:
        units = 0 if rng.random() < zeros else int(10 ** (top - spread * rng.random()))
        return show(-units if rng.random() < negatives else units)

    return make


def _fill(rng: Random, pattern: str) -> str:
    alphabets = {"#": string.digits, "?": string.ascii_uppercase}
    return "".join(rng.choice(alphabets[mark]) if mark in alphabets else mark for mark in pattern)


def _date(dice: Dice, house: Dice, words: Words) -> Maker:
    pattern, rising = house.one("dates", words.options("dates")), dice.chance("rising", 0.4)
    start = date(house.whole("year", 1998, 2025), 1, 1) + timedelta(dice.whole("start", 0, 300))

    def make(rng: Random, index: int) -> str:
        day = start + timedelta(index + rng.randint(0, 1) if rising else rng.randint(0, 900))
        month, weekday = words.options("months")[day.month - 1], words.options("days")[day.weekday()]
        return pattern.format(
            y=day.year, yy=day.year % 100, m=day.month, d=day.day, month=month, mon=month[:3], day=weekday
        )

    return make


def _time(house: Dice, span: bool) -> Maker:
    pattern = house.one(
        "times",
        ["{H:02}:{M:02}", "{h}:{M:02} {P}M", "{h}:{M:02}{p}m", "{H:02}:{M:02}", "{h}:{M:02} {p}.m.", "{H}.{M:02}"],
    )
    dash = house.one("dash", ["-", " - ", "–", " – "])

    def show(minutes: int) -> str:
        hour, half = minutes // 60, "ap"[minutes >= 720]
        return pattern.format(H=hour, h=(hour - 1) % 12 + 1, M=minutes % 60, p=half, P=half.upper())

    def make(rng: Random, index: int) -> str:
        start = 480 + index % 14 * 45 + rng.choice([0, 0, 15, 30])
        return show(start) + (dash + show(start + rng.choice([15, 30, 45])) if span else "")

    return make


def _person(dice: Dice, words: Words) -> Maker:
    patterns = ["{f} {l}", "{f} {l}", "{l}, {f}", "{l}, {f} {i}.", "{L} {f}", "{i}. {l}", "{f} {i}. {l}", "{l} {i}"]
    pattern = "{l} {f}" if words.cjk else dice.one("name", patterns)

    def make(rng: Random, _: int) -> str:
        first, last = words.fake(rng, "first_name"), words.fake(rng, "last_name")
        if not words.cjk and rng.random() < 0.1:
            last += rng.choice("- ") + words.fake(rng, "last_name")
        return pattern.format(f=first, l=last, L=last.upper(), i=_fill(rng, "?"))

    return make


def _enumeration(options: list[str]) -> Maker:
    weights = [1 / rank for rank in range(1, len(options) + 1)]
    return lambda rng, _: rng.choices(options, weights)[0]


def _title(dice: Dice, words: Words) -> Maker:
    most, headline = dice.one("most", [3, 4, 5, 7, 11]), dice.chance("headline", 0.6)

    def make(rng: Random, _: int) -> str:
        longest = most * (2 if rng.random() < 0.08 else 1)
        text = words.title(rng, 2, longest) if headline else words.phrase(rng, 2, longest).capitalize()
        if rng.random() < 0.15:
            text += _fill(rng, rng.choice([" 20##", " (???)", " - ?#", " ##", " ###??", " #/#", ", ??"]))
        return text

    return make


def _bulleted(dice: Dice, words: Words) -> Maker:
    bullet = dice.one("bullet", ["- ", "{}. ", *([] if words.cjk else ["• "] * 3)])
    led = dice.one("led", [0, 0.5, 1])

    def make(rng: Random, _: int) -> str:
        items = [bullet.format(at + 1) + words.sentence(rng, 9).rstrip(".") for at in range(rng.randint(0, 4))]
        return "\n".join([words.sentence(rng)] * (not items or rng.random() < led) + items)

    return make


def text_maker(kind: str, dice: Dice, house: Dice, words: Words) -> Maker:
    fixed = dice.stream("options")
    match kind:
        case "serial":
            start = dice.one("start", [1, 1, 1, 1, 14, 101, 2501])
            pattern = dice.one("serial", ["{}", "{}", "{}", "{:03}", "3.{}", "A{}"])
            return lambda _, index: pattern.format(start + index)
        case "code":
            patterns = fixed.sample(words.options("codes"), 3 if dice.trait("mixed_codes", 0.15) else 1)
            return lambda rng, _: _fill(rng, rng.choice(patterns))
        case "phone":
            return lambda rng, _: _fill(rng, house.one("phone", words.options("phones")))
        case "date":
            return _date(dice, house, words)
        case "time" | "hours":
            return _time(house, span=kind == "hours")
        case "year":
            return lambda rng, _: str(rng.randint(1975, 2025))
        case "pages":
            return lambda rng, _: f"{(first := rng.randint(1, 600))}–{first + rng.randint(1, 40)}"
        case "measure":
            units, space = fixed.sample(words.options("units"), fixed.randint(1, 3)), fixed.choice(["", " ", " "])
            return lambda rng, _: f"{rng.choice([1, 2, 5, 25, 100]) * rng.randint(1, 9)}{space}{rng.choice(units)}"
        case "person":
            return _person(dice, words)
        case "people":
            person, comma = _person(dice, words), dice.one("comma", [", ", ", ", "; "])
            return lambda rng, _: comma.join(person(rng, 0) for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6])))
        case "region":
            return lambda rng, _: Words("en_US").fake(rng, "state_abbr")
        case "locality":
            pattern = "{0}, {1} {2}" if words.locale == "en_US" else "{2} {0}"
            parts = [text_maker(part, dice, house, words) for part in ("city", "region", "postcode")]
            return lambda rng, _: pattern.format(*(part(rng, 0) for part in parts))
        case "address" if dice.trait("address_on_lines", 0.5):
            lines = [text_maker(part, dice, house, words) for part in ("street", "locality")]
            return lambda rng, _: "\n".join(part(rng, 0) for part in lines)
        case "street" if not words.cjk and dice.trait("second_address_line", 0.3):
            seconds = ["\nSuite ###", "\nPO Box ####", "\nUnit #?", "\nBuilding ?, Room ##", *[""] * 8]
            return lambda rng, _: words.fake(rng, "street_address") + _fill(rng, rng.choice(seconds))
        case "url" if not words.cjk and dice.trait("long_urls", 0.4):
            return lambda rng, _: words.fake(rng, "url") + words.phrase(rng, 1, 4).replace(" ", rng.choice("/_"))
        case "mark":
            return lambda _, __: house.one("mark", ["X", "x", "Y", "*", "Yes", "1"])
        case "flag":
            return _enumeration(words.stock(fixed, "flags").split(","))
        case "state" if words.options("states"):
            return _enumeration(words.stock(fixed, "states").split(","))
        case "state" | "category":
            return _enumeration(
                [words.title(fixed, 1, 1 if kind == "state" else 3) for _ in range(fixed.randint(3, 9))]
            )
        case "division":
            name = words.stock(fixed, "division")
            return lambda _, index: f"{name} {index + 1}"
        case "term":
            return lambda rng, _: words.title(rng, 1, 3)
        case "identifier":
            joiner = dice.one("joiner", "_._-")
            return lambda rng, _: words.phrase(rng, 1, 2).replace(" ", joiner)
        case "title":
            return _title(dice, words)
        case "list":
            return lambda rng, _: ", ".join(words.phrase(rng, 1, 2) for _ in range(rng.randint(1, 7)))
        case "sentence":
            return lambda rng, _: words.prose(rng, 1, rng.choice([1, 1, 2]))
        case "paragraph" if dice.trait("bulleted_values", 0.15):
            return _bulleted(dice, words)
        case "paragraph":
            most, counts = dice.one("most", [2, 3, 5, 8]), [1, 1, 2, 3] if dice.trait("paragraphs", 0.2) else [1]
            return lambda rng, _: "\n".join(words.prose(rng, 1, most) for _ in range(rng.choice(counts)))
    return lambda rng, _: words.fake(rng, FAKED[kind])
