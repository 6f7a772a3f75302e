"""The fields of a template, and rows of data for them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from training.reports.dice import Dice
from training.reports.oddities import odd_value
from training.reports.values import NUMBERS, PROSE, TEXTS, Maker, number_format, number_maker, text_maker
from training.reports.words import ENGLISH, Words

REPEATING = (*NUMBERS, "date", "time", "year", "city", "region", "company", "country", "job", "flag", "state")


@dataclass(eq=False)
class Field:
    kind: str
    name: str
    label: str
    make: Maker
    show: Callable[[int], str] | None = None
    typed: bool = True
    blank: float = 0
    """The share of records that lack it."""
    sticky: float = 0
    """The share of records that repeat the value above."""
    unless: "Field | None" = None
    """Filled only where that one is blank, as credit is to debit."""
    needs: "Field | None" = None
    """Filled only where that one is."""
    twin: "Field | None" = None
    """Often has the same value as that one, as a line's amount does its unit price."""

    @property
    def wraps(self) -> bool:
        return self.kind in TEXTS + PROSE


Row = dict[Field, str]


@dataclass
class Schema:
    """Makes fields whose names and labels differ from each other."""

    dice: Dice
    words: Words
    made: list[Field] = field(default_factory=list)

    def add(self, kind: str, *, blank: float = 0, untyped: float = 0) -> Field:
        """A new field. `blank` and `untyped` are the odds that it is optional, and that the user leaves it out."""
        dice = self.dice.at(f"field {len(self.made)}")
        show = number_format(kind, dice, self.dice, self.words) if kind in NUMBERS else None
        make = number_maker(kind, dice, show) if show else text_maker(kind, dice, self.dice, self.words)
        label = self._label(kind, dice.stream("label"))
        made = Field(kind, self._name(kind, label, dice), label, self._vary(kind, make, dice), show)
        made.typed = not dice.trait("untyped_field", untyped)
        if kind != "serial" and dice.trait("optional_field", blank):
            made.blank = dice.one("blank", [0.05, 0.1, 0.2, 0.4, 0.6, 0.85])
        if kind in REPEATING and dice.chance("sticky", 0.13):
            made.sticky = dice.between("stickiness", 0.3, 0.9)
        if self.made and self.made[-1].kind == kind != "serial" and dice.trait("equal_neighbours", 0.15):
            made.twin = self.made[-1]
        self.made.append(made)
        return made

    def _label(self, kind: str, rng: Random) -> str:
        taken = {other.label.lower() for other in self.made}
        label = self.words.stock(rng, kind)
        while label.lower() in taken:
            label = rng.choice([self.words.stock(rng, kind), self.words.title(rng, 1, 2)])
        return label.upper() if self.dice.chance("upper labels", 0.2) else label

    def _name(self, kind: str, label: str, dice: Dice) -> str:
        if not dice.chance("named as printed", self.dice.one("naming", [0.1, 0.4, 0.8])):
            label = dice.one("name", [kind, *Words(ENGLISH).options(kind)])
        plain = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode().lower()
        name = "_".join(re.findall("[a-z0-9]+", plain)) or kind
        return f"{name}_{len(self.made)}" if any(other.name == name for other in self.made) else name

    def _vary(self, kind: str, make: Maker, dice: Dice) -> Maker:
        """Adds what real data has and a format lacks: placeholders, footnote marks, strays of another kind."""
        shouts = kind not in ("email", "url") and (self.dice.trait("upper_case", 0.17) or dice.chance("upper", 0.04))
        measured = kind in (*NUMBERS, "date", "measure", "time")
        absent = dice.one("absent", [0.05, 0.15, 0.5]) if measured and self.dice.trait("placeholders", 0.15) else 0
        placeholder = self.dice.one("placeholder", self.words.options("placeholders"))
        marked = 0.08 if (measured or kind in TEXTS) and dice.trait("footnote_marks", 0.04) else 0
        stray = 0.1 if (measured or kind == "code") and dice.trait("mixed_kinds", 0.04) else 0
        wordy = kind in TEXTS + PROSE
        loose = not self.words.cjk and (wordy or measured or kind in ("code", "city", "year", "phone", "hours"))
        loose = loose and self.dice.trait("odd_values", 0.45) and dice.chance("odd", 0.7 if wordy else 0.25)
        odd = dice.between("oddness", 0.05, 0.5 if wordy else 0.15) * loose

        def varied(rng: Random, index: int) -> str:
            text, luck = make(rng, index), rng.random()
            if luck < absent:
                return placeholder
            if luck < absent + marked:
                text += rng.choice(["*", "*", "**"])
            elif luck < absent + marked + stray:
                text = self.words.title(rng, 1, 1)
            elif luck > 1 - odd:
                text = odd_value(rng, self.words, text, make(rng, index + 1), wordy=wordy)
            return text.upper() if shouts else text

        return varied


def make_rows(fields: Sequence[Field], rng: Random, count: int) -> list[Row]:
    """Rows of data, a few of which have every typed field."""
    full = set(rng.sample(range(count), min(count, 1 + count // 12, 3)))
    rows: list[Row] = []
    for index in range(count):
        row: Row = {}
        for each in fields:
            blank = bool(row.get(each.unless)) if each.unless else rng.random() < each.blank
            blank |= each.needs is not None and not row[each.needs]
            if blank and not (index in full and each.typed):
                row[each] = ""
            elif each.twin and row.get(each.twin) and rng.random() < 0.6:
                row[each] = row[each.twin]
            elif rows and rows[-1][each] and rng.random() < each.sticky:
                row[each] = rows[-1][each]
            else:
                row[each] = each.make(rng, index)
        rows.append(row)
    return rows
