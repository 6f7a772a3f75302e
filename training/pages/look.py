"""The look of a table: every choice is drawn apart from the others, unless the result could not be read."""

from dataclasses import dataclass

from training.pages.ink import BLACK, WHITE, Style
from training.pages.pen import Pen
from training.pages.theme import Theme, lightened

RULINGS = {
    # name: (weight, horizontals, verticals)
    "grid": (36, "top levels head rows bottom", "outer inner"),
    "open grid": (4, "top levels head rows bottom", "inner"),
    "inner grid": (1, "levels head rows", "inner"),
    "rows": (7, "top partial head rows bottom", ""),
    "framed rows": (2, "top partial head rows bottom", "outer"),
    "booktabs": (14, "top partial head bottom", ""),
    "head rule": (3, "partial head", ""),
    "columns": (6, "top levels head bottom", "outer inner"),
    "open columns": (3, "top levels head bottom", "inner"),
    "groups": (3, "top levels head groups bottom", "outer inner"),
    "open groups": (2, "top partial head groups bottom", ""),
    "some columns": (3, "top partial head bottom", "some"),
    "coarse grid": (2, "top levels head rows bottom", "outer some"),
    "boxed head": (1, "top levels head bottom", "head"),
    "ledger": (2, "partial head sums", ""),
    "frame": (2, "top bottom", "outer"),
    "underlined": (3, "words", ""),
    "shaded": (5, "", ""),
    "tiles": (4, "levels head rows", "inner"),
    "bare": (6, "", ""),
}
ENCLOSING = ("grid", "grid", "grid", "grid", "open grid", "rows", "framed rows", "tiles")


@dataclass
class Look:
    ruling: str
    horizontals: set[str]
    verticals: set[str]
    style: Style
    typed: bool
    """Set on a typewriter's grid, with rules of dashes."""
    leading: float
    pad: float
    """Ems on either side of a cell's text."""
    air: float
    """Ems between rows, beyond the leading."""
    parting: float
    """Ems more above a group of rows."""
    head_fill: int | None
    body_fill: str
    tint: int
    ink: int
    weight: float

    @property
    def boxed(self) -> bool:
        return "rows" in self.horizontals and "inner" in self.verticals


def choose_ruling(pen: Pen) -> str:
    return pen.weighted({name: ruling[0] for name, ruling in RULINGS.items()})


def choose_look(theme: Theme, pen: Pen, ruling: str, typed: bool) -> Look:
    horizontals, verticals = (set(names.split()) for names in RULINGS[ruling][1:])
    if "partial" in horizontals and pen.chance(0.25):
        horizontals ^= {"partial", pen.one("levels", "none")}
    if ruling != "bare" and pen.chance(0.4):
        horizontals.add(pen.one("totals", "sums"))
    if ruling in ("some columns", "frame") and pen.chance(0.5):
        horizontals.add("head")
        verticals.add("outer")
    style = pen.one(theme.body, theme.display, theme.display).scaled(pen.one(1, 1, pen.uniform(0.68, 0.95), 0.85))
    if pen.chance(0.15) and not theme.typewritten:
        style = style._replace(family="helvetica", stretch=pen.one(1, 0.82, 0.9))
    if typed:
        style = Style("courier", style.size)
    ruled = "rows" in horizontals
    tiles, shaded = ruling == "tiles", ruling in ("tiles", "shaded")
    fills = (theme.tint, theme.tint, 0xD9D9D9, 0xC0C0C0, theme.accent, theme.accent)
    head_fill = pen.choice(fills) if shaded or (ruling not in ("bare", "underlined") and pen.chance(0.33)) else None
    body_fill = pen.pick(none=3 if shaded else 78, zebra=8, stub=3 * ruled, all=2, sections=5, spots=2 * ruled)
    return Look(
        ruling,
        horizontals,
        verticals,
        style,
        typed,
        leading=pen.uniform(1.05, 1.3) if pen.chance(0.92) else pen.uniform(1.3, 1.7),
        pad=pen.one(1, 1, 2, 3) * 0.3 * (1 + bool(verticals)) if typed else pen.spread(0.2, 0.6 if verticals else 1.2),
        air=0 if typed or pen.chance(0.08 if ruled else 0.3) else pen.spread(0.1, 1.3 if ruled else 0.9),
        parting=0 if ruled or pen.chance(0.4) else pen.uniform(0.3, 1.2),
        head_fill=None if typed else head_fill,
        body_fill="none" if typed or ruling == "bare" else pen.one("all", "stripes") if tiles else body_fill,
        tint=lightened(theme.tint, pen.uniform(0, 0.4)),
        ink=WHITE if tiles else pen.weighted({BLACK: 70, theme.accent: 14, 0x808080: 8, 0xBFBFBF: 8}),
        weight=pen.uniform(0.7, 2) if tiles else pen.one(0.25, 0.4, 0.5, 0.5, 0.5, 0.75, 1),
    )
