"""Columns of numbers, as statisticians and accountants print them."""

from dataclasses import dataclass

from training.pages.pen import Pen
from training.pages.typeset import marked


@dataclass(frozen=True)
class Notation:
    thousands: str
    point: str
    negative: str
    missing: str
    holes: float
    """The share of values that are missing."""
    footnotes: float

    def write(self, value: float, places: int) -> str:
        text = f"{abs(value):,.{places}f}"
        if self.thousands != ",":
            text = text.replace(",", "_").replace(".", self.point).replace("_", self.thousands)
        return self.negative.format(text) if value < 0 else text


@dataclass(frozen=True)
class Quantity:
    form: str
    """With places for the value {0}, its error {1}, and its lower and upper bounds {2} and {3}."""
    digits: float
    spread: float
    places: int
    negatives: float


def choose_notation(pen: Pen) -> Notation:
    thousands, point = pen.weighted({(",", "."): 58, ("\xa0", "."): 12, ("\xa0", ","): 9, (".", ","): 7, ("", "."): 14})
    missing = "" if pen.chance(0.35) else pen.say("missing")
    holes = pen.one(0, 0, 0, 0.03, 0.1, 0.2, 0.4)
    return Notation(
        thousands, point, pen.one("-{}", "-{}", "–{}", "({})"), missing, holes, pen.one(0, 0, 0, 0.03, 0.15)
    )


def choose_quantity(pen: Pen, head: str = "") -> Quantity:
    kind = pen.pick(count=30, small=12, share=22, decimal=14, money=8, pair=7, interval=5, bracketed=2)
    if "CI" in head:
        kind = "interval"
    elif head in ("(%)", "(SD)"):
        kind = "bracketed"
    elif "%" in head or "ercent" in head:
        kind = "share"
    forms, digits, places = {
        "count": (["{0}"], pen.uniform(2.5, 7.3), 0),
        "small": (["{0}"], pen.uniform(1, 2.5), 0),
        "share": (["{0}", "{0}", "{0}", "{0}%", "{0}%", "{0}\xa0%"], 2, pen.one(0, 1, 1, 1, 2)),
        "decimal": (["{0}"], pen.uniform(0, 3.5), pen.one(1, 2, 2, 3, 4)),
        "money": (["${0}", "${0}", "£{0}", "{0}\xa0€", "$\xa0{0}", "{0}"], pen.uniform(2, 6.5), pen.one(0, 2)),
        "pair": (["{0}\xa0({1})", "{0}\xa0({1}%)", "{0}\xa0±\xa0{1}", "{0}\n({1})", "{1}/{0}"], 2, pen.one(0, 1, 2)),
        "interval": (["{2}-{3}", "({2}–{3})", "{0}\xa0({2}–{3})", "[{2},\xa0{3}]", "{2}\xa0to\xa0{3}"], 2, 1),
        "bracketed": (["({0})"], 1.8, pen.one(1, 2)),
    }[kind]
    form = pen.choice(forms)
    negatives = pen.one(0, 0, 0, 0.1, 0.4) if form in ("{0}", "{0}%") else 0
    return Quantity(form, digits, min(pen.uniform(0.3, 3), max(digits, 1)), places, negatives)


def number(pen: Pen, quantity: Quantity, notation: Notation) -> str:
    if notation.holes and pen.random() < notation.holes:
        return notation.missing
    value = 10 ** (quantity.digits - quantity.spread * pen.random())
    if quantity.negatives and pen.random() < quantity.negatives:
        value = -value
    values = [value] if quantity.form.count("{") == 1 else [value, value * pen.random() / 3, value * 0.8, value * 1.2]
    text = quantity.form.format(*[notation.write(each, quantity.places) for each in values])
    if notation.footnotes and pen.random() < notation.footnotes:
        text += pen.one("*", "**", marked("^", pen.choice("abc123")), marked("^", pen.choice("abc†")))
    return text
