"""What holds for a whole page: paper, type, colours and habits of setting."""

from dataclasses import dataclass
from typing import NamedTuple

from training.pages.ink import BLACK, Style
from training.pages.pen import Pen

ACCENTS = (0x1F497D, 0x4F81BD, 0x003366, 0x990000, 0x006633, 0x5F3B8C, 0xC55A11, 0x007C91, 0x404040, 0x666666, BLACK)


def lightened(colour: int, share: float) -> int:
    return int.from_bytes(bytes(round(part + (255 - part) * share) for part in colour.to_bytes(3)))


class Rank(NamedTuple):
    """The look of one rank of heading."""

    style: Style
    capitals: bool
    align: str
    trim: str
    tab: float
    """Ems from its number to its words; 0 for a mere space."""
    numbered: bool


@dataclass(frozen=True)
class Theme:
    pen: Pen
    paper: tuple[int, int]
    columns: int
    body: Style
    display: Style
    """The body's size in the face of headings, captions and charts."""
    leading: float
    align: str
    indent: float
    gap: float
    """Between paragraphs."""
    hyphenate: bool
    emphasis: float
    """The share of sentences with an inline style."""
    accent: int
    tint: int
    ranks: list[Rank]

    @property
    def em(self) -> float:
        return self.body.size

    @property
    def typewritten(self) -> bool:
        return self.body.family == "courier"


def _face(pen: Pen, size: float, typewriter: float) -> Style:
    family = pen.pick(helvetica=50, times=48, courier=typewriter)
    stretch = pen.one(1, 1, 1, 1, 0.82, 0.9, 0.92, 1.07, 1.14)
    return Style(family, size, stretch=min(stretch, 1) if family == "courier" else stretch)


def _rank(pen: Pen, style: Style, accent: int, scale: float, numbered: bool) -> Rank:
    bold, italic = pen.chance(0.78), pen.chance(0.16)
    plain = not bold and not italic and scale < 1.15
    capitals = pen.chance(0.55 if plain else 0.17)
    underline = (plain and not capitals) or pen.chance(0.05)
    style = style.scaled(scale)._replace(bold=bold, italic=italic, underline=underline)
    return Rank(
        style._replace(colour=accent if pen.chance(0.35) else BLACK),
        capitals,
        pen.pick(left=86, centre=13, right=1),
        pen.pick(none=82, rule=8, above=2, band=4, dark=3, box=1),
        pen.one(0, pen.uniform(1.5, 5)),
        numbered and pen.chance(0.85),
    )


def choose_theme(pen: Pen) -> Theme:
    short, long = pen.weighted({(612, 792): 47, (595, 842): 47, (499, 709): 3, (420, 595): 2, (612, 1008): 1})
    columns = pen.weighted({1: 68, 2: 25, 3: 7 * (short > 500)})
    size = pen.one(9, 10, 10, 10.5, 11, 11, 12, 12) if columns == 1 else pen.one(8, 8.5, 9, 9.5, 10, 10, 11)
    body = _face(pen, round(size * (short / 600) ** 0.5, 1), 7 * (columns == 1))
    body = body._replace(colour=pen.weighted({BLACK: 85, 0x231F20: 10, 0x444444: 5}))
    display = body if body.family == "courier" or pen.chance(0.6) else _face(pen, body.size, 0)
    accent, numbered = pen.choice(ACCENTS), pen.chance(0.45)
    indent = pen.uniform(1, 3.3 if columns == 1 else 1.6) * size * pen.chance(0.3)
    scales = [pen.uniform(1.15, 1.9), pen.uniform(1, 1.35), pen.one(1, 1, 1.1)]
    return Theme(
        pen,
        (long, short) if pen.chance(0.1) else (short, long),
        columns,
        body,
        display,
        leading=pen.uniform(1.4, 2.3) if columns == 1 and pen.chance(0.17) else pen.uniform(1.08, 1.4),
        align=pen.one("left", "justify"),
        indent=indent,
        gap=0 if indent and pen.chance(0.5) else pen.uniform(0.4, 1.4) * size,
        hyphenate=pen.chance(0.3),
        emphasis=pen.one(0, 0.04, 0.1, 0.3),
        accent=accent,
        tint=lightened(pen.one(accent, accent, BLACK, 0xE0B000), pen.uniform(0.7, 0.93)),
        ranks=[_rank(pen, display, accent, 1 if body.family == "courier" else scale, numbered) for scale in scales],
    )
