"""A template's paper, type and colours, and the state shared while one document is drafted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from training.reports.dice import Dice
from training.reports.fields import Field, Row, Schema, make_rows
from training.reports.ink import BLACK, Block, Style, Text
from training.reports.pdf import measure
from training.reports.typeset import Setting, Span, typeset
from training.reports.words import Words

SAMPLE_ROWS = 16
HABITS = {
    "nudged_cells": 0.5,
    "shifted_blocks": 0.4,
    "shifted_lines": 0.4,
    "uneven_gaps": 0.6,
    "pasted_cells": 0.45,
    "pasted_lines": 0.4,
    "highlighted_cells": 0.15,
    "realigned_cells": 0.35,
    "sunken_cells": 0.25,
    "double_spaces": 0.55,
    "stray_breaks": 0.35,
    "inline_styles": 0.45,
    "respelled_labels": 0.5,
}
"""The odds that an untidy document has each habit."""
OTHER_FACE = {"helvetica": "times", "times": "helvetica", "vera": "times"}


@dataclass(frozen=True)
class Theme:
    paper: tuple[float, float]
    margin: float
    body: Style
    leading: float
    accent: str
    tint: str
    printer: bool
    """A line printer: one fixed-width face on a grid, and no graphics."""
    plain: bool
    """One style for everything."""

    @property
    def width(self) -> float:
        return self.paper[0] - 2 * self.margin

    @property
    def em(self) -> float:
        return self.body.size

    def style(self, look: str) -> Style:
        """The body style, changed by any of the words bold, italic, small, large, huge, accent, mono and other."""
        if self.plain:
            return self.body
        looks = look.split()
        scale = next((by for name, by in (("small", 0.86), ("large", 1.2), ("huge", 1.55)) if name in looks), 1)
        colour = self.accent if "accent" in looks else BLACK
        family = OTHER_FACE.get(self.body.family, self.body.family) if "other" in looks else self.body.family
        family = "courier" if "mono" in looks and family in OTHER_FACE else family
        return Style(family, round(self.em * scale, 1), "bold" in looks, "italic" in looks, colour)

    def lines(self, count: float) -> float:
        return (round(count) if self.printer else count) * self.em * self.leading

    def gap(self, count: float) -> Block:
        return Block(self.lines(count))

    def set(self, spans: Sequence[Span], width: float, setting: Setting) -> Block:
        return typeset(spans, width, setting, self.leading, rigid=self.printer)

    def write(self, text: str, width: float, look: str = "", align: str = "left") -> Block:
        return self.set([Span(text, self.style(look), label=True)], width, Setting(align))

    def clip(self, text: str, width: float) -> str:
        """As many of its words as fit on one line."""
        while " " in text and measure(text, self.body) > width:
            text = text.rpartition(" ")[0]
        return text

    def rule(self, width: float, mark: str = "-") -> Block:
        if self.printer:
            dashes = mark * int(width / measure(mark, self.body))
            return Block(self.lines(1), [Text(0, self.em * (0.28 + self.leading / 2), dashes, self.body, label=True)])
        block = self.gap(0.3)
        block.rule(block.height / 2, width)
        return block


def choose_theme(dice: Dice, words: Words, *, wide: bool, ems: float) -> Theme:
    """`wide` says that the content suits landscape paper. The type is made small enough for `ems` to fit across."""
    printer = not words.cjk and dice.trait("line_printer", 0.11)
    family = words.locale if words.cjk else "courier" if printer else ""
    family = family or dice.pick("font", helvetica=10, times=6, vera=3, courier=1)
    short, long = dice.one("paper", [(612, 792), (595, 842)])
    sizes = [6, 7, 7.5, 8, 8, 8.5, 9, 9, 10, 10, 11] if wide else [7, 8, 9, 9, 9.5, 10, 10, 11, 12]
    paper = (long, short) if dice.trait("landscape", 0.3 if wide else 0.06) else (short, long)
    margin = dice.between("margin", 24, 72)
    size = dice.one("size", sizes) * (0.9 if family in ("courier", "vera") else 1)
    return Theme(
        paper=paper,
        margin=margin,
        body=Style(family, max(6, min(size, int((paper[0] - 2 * margin) / ems * 10) / 10))),
        leading=dice.between("leading", 1.08, 1.35),
        accent=dice.one("accent", words.options("accents")),
        tint=dice.one("tint", words.options("tints")),
        printer=printer,
        plain=printer or dice.trait("single_style", 0.14),
    )


def choose_habits(dice: Dice, theme: Theme) -> dict[str, float]:
    """How often the document's maker slips in each way."""
    if theme.printer or not dice.trait("untidy", 0.42):
        return {}
    return {name: 0.03 * 10 ** dice.between(f"{name} rate") for name, odds in HABITS.items() if dice.trait(name, odds)}


@dataclass(frozen=True)
class Draft:
    dice: Dice
    rng: Random
    """The data's random stream, which a sibling does not share."""
    words: Words
    theme: Theme
    schema: Schema
    nominal: Theme
    """The theme before any drift. Choices of fields go by it, so that a sibling has the same ones."""
    drift: Dice | None
    habits: dict[str, float]

    def slips(self, habit: str) -> bool:
        return habit in self.habits and self.rng.random() < self.habits[habit]

    def apart(self, scope: str) -> "Draft":
        """A draft for material with choices and fields of its own."""
        dice = replace(self.dice.at(scope), traits=set())
        return replace(self, dice=dice, schema=Schema(dice, self.words), drift=None)

    def sample(self, fields: Sequence[Field]) -> list[Row]:
        """Rows to fit column widths to: the same for a sibling, unless it has drifted."""
        return make_rows(fields, (self.drift or self.dice).stream("sample"), SAMPLE_ROWS)

    def wording(self, key: str, use: str = "") -> str:
        """The template's fixed choice from a word list."""
        return self.words.stock(self.dice.stream(key + use), key)
