"""The kinds of document, and how common each is."""

from collections.abc import Callable
from dataclasses import dataclass

from training.reports import abreast, banded, entries, flowing, forms, tables
from training.reports.design import Design
from training.reports.dice import Dice
from training.reports.pages import MOST_PAGES
from training.reports.theme import Draft


@dataclass(frozen=True)
class Family:
    weight: int
    design: Callable[[Draft, float], Design]
    columns: tuple[int, ...]
    """Equally likely numbers of columns on the page."""
    least_ems: float
    """The narrowest column it can be set in."""
    most_records: int
    least_depths: int = 0
    """Levels of heading."""


COMMON = {
    "table": Family(36, tables.table, (1,) * 26 + (2, 2, 3, 4), 19, 110),
    "results": Family(8, tables.results, (1, 1, 1, 1, 1, 2, 2, 3, 4, 5), 17, 110, 1),
    "roster": Family(3, tables.roster, (1, 2, 3, 3, 4, 5), 13, 110, 1),
    "banded": Family(8, banded.banded, (1,), 40, 40),
    "stacked": Family(4, banded.stacked, (1,), 44, 26),
    "invoice": Family(4, banded.invoice, (1,), 44, 30),
    "form": Family(10, forms.form, (1,) * 7 + (2,), 24, 20),
    "sheet": Family(4, forms.sheet, (1,), 30, MOST_PAGES - 2),
    "cards": Family(7, entries.cards, (1, 1, 1, 2, 2, 3, 4), 17, 50),
    "articles": Family(7, entries.articles, (1,) * 7 + (2, 2, 3), 20, 20),
    "runin": Family(6, entries.run_in, (1,) * 7 + (2, 2, 3), 20, 40),
    "menu": Family(3, entries.menu, (1, 1, 1, 1, 2), 24, 60),
    "agenda": Family(4, entries.agenda, (1,) * 7 + (2,), 34, 30),
    "catalogue": Family(7, flowing.catalogue, (1,) * 7 + (2, 2, 3), 20, 22),
    "manual": Family(5, flowing.manual, (1,), 34, 18, 1),
    "narrative": Family(5, flowing.narrative, (1,) * 9 + (2,), 26, 7),
}
RARE = {
    "crosstab": Family(9, abreast.crosstab, (1,), 40, 26),
    "comparison": Family(5, abreast.comparison, (1,), 40, 24),
    "runon": Family(3, abreast.run_on, (1, 1, 1, 2), 22, 70),
    "footed": Family(5, tables.footed, (1,), 30, 90, 1),
    "merged": Family(5, tables.merged, (1,), 30, 90),
    "spilling": Family(2, tables.spilling, (1,), 30, 80),
}
FAMILIES = COMMON | RARE
_RARE_SHARE = 0.16


def family_of(seed: int) -> str:
    dice = Dice(str(seed))
    families = RARE if dice.chance("rare", _RARE_SHARE) else COMMON
    return dice.pick("family", **{name: each.weight for name, each in families.items()})
